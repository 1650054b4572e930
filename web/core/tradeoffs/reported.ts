/** Figures that others report. They are shown beside ours, never as measured and never on a front. */
import type { OperationName } from '../kem/operations';
import { PAPER_CITATION, PAPER_IMAGES } from '../kem/paper';
import { sum } from '../numbers';
import { workloadOperations, type Workload } from './design';

type ByOperation = Readonly<Partial<Record<OperationName, number>>>;

export interface Reported {
  readonly label: string;
  /** The nearest of our schemes, with which it is shown. */
  readonly scheme?: string;
  readonly platform: 'AVR' | 'Cortex-M4';
  readonly source: string;
  readonly cycles: ByOperation;
  readonly ramBytes: ByOperation;
  readonly flashBytes?: number;
  /** Why we think that it cannot be reproduced. */
  readonly doubt?: string;
}

export const SOURCES = [
  `The ThreeBears paper: ${PAPER_CITATION}`,
  'Botros, Kannwischer and Schwabe, “Memory-Efficient High-Speed Implementation of Kyber on Cortex-M4”, AFRICACRYPT 2019',
  'The RLizard paper: Jeon, Hwang, Lee and Lee, “Improving the Performance of RLizard on Memory-Constraint IoT Devices with 8-Bit ATmega MCU”, Electronics 9(9):1549, 2020',
] as const;

function kem(keygen: number, encaps: number, decaps: number): ByOperation {
  return { keygen, encaps, decaps };
}

/** Table 3 counts one scalar multiplication as an encapsulation, and one as a decapsulation. */
function curve25519(version: string, cycles: number, ram: number, flashBytes: number): Reported {
  const each = (value: number): ByOperation => ({ encaps: value, decaps: value, x25519: value });
  return {
    label: `Curve25519 ${version}, one multiplication`,
    scheme: 'x25519',
    platform: 'AVR',
    source: 'Düll et al., in the ThreeBears paper’s Table 3',
    cycles: each(cycles),
    ramBytes: each(ram),
    flashBytes,
  };
}

function table4(label: string, by: string, ramBytes: ByOperation, scheme?: string): Reported {
  const source = `${by}, in the ThreeBears paper’s Table 4`;
  return { label, scheme, platform: 'Cortex-M4', source, cycles: {}, ramBytes };
}

export const REPORTED: readonly Reported[] = [
  ...PAPER_IMAGES.map(({ label, security, reported }): Reported => ({
    label,
    scheme: security === 'CCA' ? 'babybear' : 'babybear-ephem',
    platform: 'AVR',
    source: 'The ThreeBears paper, Tables 1 to 3',
    ...reported,
  })),
  {
    label: 'NTRU Prime',
    platform: 'AVR',
    source: 'Cheng et al., in the ThreeBears paper’s Table 3',
    cycles: { encaps: 8_160_665, decaps: 15_602_748 },
    ramBytes: {},
    flashBytes: 11_478,
  },
  curve25519('ME', 14_146_844, 510, 9912),
  curve25519('HS', 13_900_397, 494, 17_710),
  {
    label: 'RLizard',
    scheme: 'rlizard',
    platform: 'AVR',
    source: 'The RLizard paper, Table 5',
    cycles: kem(1_980_000, 1_978_000, 6_339_000),
    ramBytes: kem(6248, 6576, 6462),
    doubt:
      'Its RAM is plausible, but its cycles are not. Encapsulation updates 262,144 coefficients at 14 cycles or more each, which is 3.67 million before any hashing, yet 1.98 million are reported: the same as for key generation, which has half the products. Our key generation also spends 51 Keccak permutations on expanding its coins, which is no part of RLizard.',
  },
  table4('ThreeBears CCA, low RAM', 'Hamburg', kem(2288, 2352, 3024), 'babybear'),
  table4('ThreeBears CCA', 'pqm4', kem(3076, 2964, 5092), 'babybear'),
  table4('NewHope CCA', 'pqm4', kem(3876, 5044, 5044)),
  table4('Round5 CCA', 'pqm4', kem(4148, 4596, 5220)),
  table4('Kyber', 'pqm4', kem(2388, 2476, 2492), 'ml-kem-512'),
  table4('NTRU', 'pqm4', kem(11_848, 6864, 5144)),
  table4('Saber', 'pqm4', kem(9652, 11_388, 12_132)),
  table4('ThreeBears CPA, low RAM', 'Hamburg', kem(2288, 2352, 2080), 'babybear-ephem'),
  table4('ThreeBears CPA', 'pqm4', kem(3076, 2980, 2420), 'babybear-ephem'),
  table4('NewHope CPA', 'pqm4', kem(3836, 4940, 3200)),
  table4('Round5 CPA', 'pqm4', kem(4052, 4500, 2308)),
  {
    label: 'Kyber-512, round 2',
    scheme: 'ml-kem-512',
    platform: 'Cortex-M4',
    source: 'Botros, Kannwischer and Schwabe',
    cycles: kem(499_000, 634_000, 597_000),
    ramBytes: kem(3136, 2720, 2744),
  },
  {
    label: 'ML-KEM-512',
    scheme: 'ml-kem-512',
    platform: 'Cortex-M4',
    source: 'pqm4, its m4fstack build',
    cycles: kem(392_000, 393_000, 430_000),
    ramBytes: kem(2300, 2348, 2332),
  },
];

export function standingOf({ doubt }: Reported): string {
  return doubt ? 'reported, not reproduced' : 'reported';
}

/** What of a report can stand beside our figures. Another processor's cycles and code cannot. */
export function comparable(
  report: Reported,
  workload: Workload,
): { cycles?: number; ram?: number; flash?: number } {
  const all = (figures: ByOperation): number[] | undefined => {
    const values = workloadOperations(workload).map((op) => figures[op]);
    return values.every((value) => value !== undefined) ? values : undefined;
  };
  const [cycles, rams] = [all(report.cycles), all(report.ramBytes)];
  const ram = rams && Math.max(...rams);
  if (report.platform !== 'AVR') return { ram };
  return { cycles: cycles && sum(cycles), ram, flash: report.flashBytes };
}
