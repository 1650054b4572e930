import { kemFigures, type Reported } from '../../run/kem/family';

export const RLIZARD_CITATION =
  'The RLizard paper: Jeon, Hwang, Lee and Lee, “Improving the Performance of RLizard on Memory-Constraint IoT Devices with 8-Bit ATmega MCU”, Electronics 9(9):1549, 2020';

export const RLIZARD_REPORTED: readonly Reported[] = [
  {
    label: 'RLizard',
    scheme: 'rlizard',
    platform: 'AVR',
    source: 'The RLizard paper, Table 5',
    cycles: kemFigures(1_980_000, 1_978_000, 6_339_000),
    ramBytes: kemFigures(6248, 6576, 6462),
    doubt:
      'Its RAM is plausible, but its cycles are not. Encapsulation updates 262,144 coefficients at 14 cycles or more each, which is 3.67 million before any hashing, yet 1.98 million are reported: the same as for key generation, which has half the products. Our key generation also spends 51 Keccak permutations on expanding its coins, which is no part of RLizard.',
  },
];
