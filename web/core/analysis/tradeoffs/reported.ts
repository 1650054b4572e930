/** All the figures that others report, and what of them can stand beside ours. */
import { FAMILIES } from '../../schemes/schemes';
import { sum } from '../../base/numbers';
import { fromTable4, kemFigures, type FigureOf, type Reported } from '../../run/kem/family';
import { workloadOperations, type Workload } from './design';

export const SOURCES = FAMILIES.flatMap(({ citation }) => citation ?? []);

/** Of schemes that we have no image of. */
const UNBUILT: readonly Reported[] = [
  {
    label: 'NTRU Prime',
    platform: 'AVR',
    source: 'Cheng et al., in the ThreeBears paper’s Table 3',
    cycles: { encaps: 8_160_665, decaps: 15_602_748 },
    ramBytes: {},
    flashBytes: 11_478,
  },
  fromTable4('NewHope CCA', 'pqm4', kemFigures(3876, 5044, 5044)),
  fromTable4('Round5 CCA', 'pqm4', kemFigures(4148, 4596, 5220)),
  fromTable4('NTRU', 'pqm4', kemFigures(11_848, 6864, 5144)),
  fromTable4('Saber', 'pqm4', kemFigures(9652, 11_388, 12_132)),
  fromTable4('NewHope CPA', 'pqm4', kemFigures(3836, 4940, 3200)),
  fromTable4('Round5 CPA', 'pqm4', kemFigures(4052, 4500, 2308)),
];

export const REPORTED: readonly Reported[] = [
  ...FAMILIES.flatMap(({ reported = [] }) => reported),
  ...UNBUILT,
];

export function standingOf({ doubt }: Reported): string {
  return doubt ? 'reported, not reproduced' : 'reported';
}

/** What of a report can stand beside our figures. Another processor's cycles and code cannot. */
export function comparable(
  report: Reported,
  workload: Workload,
): { cycles?: number; ram?: number; flash?: number } {
  const all = (figures: FigureOf): number[] | undefined => {
    const values = workloadOperations(workload).map((op) => figures[op]);
    return values.every((value) => value !== undefined) ? values : undefined;
  };
  const [cycles, rams] = [all(report.cycles), all(report.ramBytes)];
  const ram = rams && Math.max(...rams);
  if (report.platform !== 'AVR') return { ram };
  return { cycles: cycles && sum(cycles), ram, flash: report.flashBytes };
}
