/** Chooses the view that fits a moment, and computes it. */
import {
  isWholeOperation,
  macIndexAt,
  type RecordedRun,
  type Recording,
} from '../history/recording';
import { clamp } from '../numbers';
import { canShow, type ViewChoice, type ViewName } from './choices';
import type { CompareData } from './compare';
import { karatsubaOnChip, type KaratsubaData } from './karatsuba';
import { limbsOnChip, type LimbsData } from './limbs';
import { nttOnChip, transformsOf, type NttData } from './ntt';
import { phasesOnChip, type PhasesData } from './phases';
import { protocolOnChip, type ProtocolData } from './protocol';
import { tripleMacOnChip, type TripleMacData } from './triple-mac';

export type Picture =
  | { readonly view: 'protocol'; readonly data: ProtocolData }
  | { readonly view: 'phases'; readonly data: PhasesData }
  | { readonly view: 'limbs'; readonly data: LimbsData }
  | { readonly view: 'triplemac'; readonly data: TripleMacData }
  | { readonly view: 'karatsuba'; readonly data: KaratsubaData }
  | { readonly view: 'ntt'; readonly data: NttData }
  | { readonly view: 'compare'; readonly data: CompareData };

export interface Scene {
  readonly picture: Picture;
  readonly sentence: string;
  /** The MAC that is running, counted from 0. */
  readonly macIndex: number | undefined;
}

interface Painter {
  readonly view: ViewName;
  /** Whether what it shows is running. Auto takes the first that is, and so does the sentence. */
  readonly active: (run: RecordedRun, cycle: number) => boolean;
  readonly paint: (run: RecordedRun, cycle: number) => Picture;
}

/** A view of a MAC that is asked for between MACs shows the last one, or else the first, at rest. */
function macPainter(
  view: ViewName,
  paint: (run: RecordedRun, macIndex: number, cycle: number) => Picture,
): Painter {
  return {
    view,
    active: (run, cycle) => macIndexAt(run, cycle) !== undefined,
    paint(run, cycle) {
      const index = Math.max(
        0,
        run.macs.findLastIndex(({ startCycle }) => startCycle <= cycle),
      );
      const { startCycle, endCycle } = run.macs[index];
      return paint(run, index, clamp(cycle, startCycle, endCycle));
    },
  };
}

const PHASES: Painter = {
  view: 'phases',
  active: () => true,
  paint: (...at) => ({ view: 'phases', data: phasesOnChip(...at) }),
};

/** Auto never gets past `PHASES`, which fits every run. */
const PAINTERS: readonly Painter[] = [
  macPainter('triplemac', (...at) => ({ view: 'triplemac', data: tripleMacOnChip(...at) })),
  macPainter('karatsuba', (...at) => ({ view: 'karatsuba', data: karatsubaOnChip(...at) })),
  {
    view: 'ntt',
    active: (run, cycle) =>
      transformsOf(run).some(({ start, end }) => start <= cycle && cycle <= end),
    paint: (run, cycle) =>
      transformsOf(run).length > 0
        ? { view: 'ntt', data: nttOnChip(run, cycle) }
        : PHASES.paint(run, cycle),
  },
  {
    view: 'protocol',
    active: () => true,
    paint: (...at) => ({ view: 'protocol', data: protocolOnChip(...at) }),
  },
  PHASES,
  macPainter('limbs', (...at) => ({ view: 'limbs', data: limbsOnChip(...at) })),
];

export function sceneOnChip(run: Recording, cycle: number, view: ViewChoice): Scene {
  if (!isWholeOperation(run)) {
    const data = phasesOnChip(run, cycle);
    return { picture: { view: 'phases', data }, sentence: data.sentence, macIndex: undefined };
  }
  const fitting = PAINTERS.filter((painter) => canShow(painter.view, run));
  const auto = fitting.find(({ active }) => active(run, cycle)) ?? PHASES;
  const chosen = fitting.find((painter) => painter.view === view) ?? auto;
  const picture = chosen.paint(run, cycle);
  const narrator = chosen.active(run, cycle) ? picture : auto.paint(run, cycle);
  return { picture, sentence: narrator.data.sentence, macIndex: macIndexAt(run, cycle) };
}
