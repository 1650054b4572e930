/** Chooses the view that fits a moment, and computes it. */
import { macIndexAt, type RecordedRun } from '../history/recording';
import type { ViewChoice } from '../links/step-link';
import type { CompareData } from './compare';
import { karatsubaOnChip, type KaratsubaData } from './karatsuba';
import { limbsOnChip, type LimbsData } from './limbs';
import { protocolOnChip, type ProtocolData } from './protocol';
import { tripleMacOnChip, type TripleMacData } from './triple-mac';

export type Picture =
  | { readonly view: 'protocol'; readonly data: ProtocolData }
  | { readonly view: 'limbs'; readonly data: LimbsData }
  | { readonly view: 'triplemac'; readonly data: TripleMacData }
  | { readonly view: 'karatsuba'; readonly data: KaratsubaData }
  | { readonly view: 'compare'; readonly data: CompareData };

export interface Scene {
  /** Undefined if the image has no probes that a view could read. */
  readonly picture: Picture | undefined;
  readonly sentence: string;
  /** The MAC that is running, counted from 0. */
  readonly macIndex: number | undefined;
}

function kernelPicture(run: RecordedRun, macIndex: number, cycle: number): Picture | undefined {
  if (run.events.named('column').length > 0)
    return { view: 'triplemac', data: tripleMacOnChip(run, macIndex, cycle) };
  if (run.events.named('node').length > 0)
    return { view: 'karatsuba', data: karatsubaOnChip(run, macIndex, cycle) };
  return undefined;
}

function protocolPicture(run: RecordedRun, cycle: number): Picture | undefined {
  return run.result.op === 'mac'
    ? undefined
    : { view: 'protocol', data: protocolOnChip(run, cycle) };
}

/** A view of a MAC that is asked for between MACs shows the last one, or else the first, at rest. */
function macPicture(run: RecordedRun, cycle: number, view: ViewChoice): Picture | undefined {
  if (run.macs.length === 0) return undefined;
  const index = Math.max(
    0,
    run.macs.findLastIndex(({ startCycle }) => startCycle <= cycle),
  );
  const within = Math.max(run.macs[index].startCycle, Math.min(cycle, run.macs[index].endCycle));
  return view === 'limbs'
    ? { view, data: limbsOnChip(run, index, within) }
    : kernelPicture(run, index, within);
}

export function sceneOnChip(run: RecordedRun, cycle: number, view: ViewChoice): Scene {
  const macIndex = macIndexAt(run, cycle);
  const inMac = macIndex !== undefined;
  const wantsProtocol = view === 'protocol' || (view === 'auto' && !inMac);
  const picture = wantsProtocol
    ? (protocolPicture(run, cycle) ?? macPicture(run, cycle, view))
    : (macPicture(run, cycle, view) ?? protocolPicture(run, cycle));
  const narrator = inMac || picture?.view === 'protocol' ? picture : protocolPicture(run, cycle);
  return { picture, sentence: narrator?.data.sentence ?? '', macIndex };
}
