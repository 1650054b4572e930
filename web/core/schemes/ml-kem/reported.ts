import { fromTable4, kemFigures, type Reported } from '../../run/kem/family';

export const ML_KEM_CITATION =
  'Botros, Kannwischer and Schwabe, “Memory-Efficient High-Speed Implementation of Kyber on Cortex-M4”, AFRICACRYPT 2019';

export const ML_KEM_REPORTED: readonly Reported[] = [
  fromTable4('Kyber', 'pqm4', kemFigures(2388, 2476, 2492), 'ml-kem-512'),
  {
    label: 'Kyber-512, round 2',
    scheme: 'ml-kem-512',
    platform: 'Cortex-M4',
    source: 'Botros, Kannwischer and Schwabe',
    cycles: kemFigures(499_000, 634_000, 597_000),
    ramBytes: kemFigures(3136, 2720, 2744),
  },
  {
    label: 'ML-KEM-512',
    scheme: 'ml-kem-512',
    platform: 'Cortex-M4',
    source: 'pqm4, its m4fstack build',
    cycles: kemFigures(392_000, 393_000, 430_000),
    ramBytes: kemFigures(2300, 2348, 2332),
  },
];
