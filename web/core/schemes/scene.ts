/** Every painter, and the choice among them at a moment of a run. */
import { oncePer } from '../base/memo';
import { isWholeOperation, type RecordedRun, type Recording } from '../run/history/recording';
import { canPaint, type Painter, type PairPainter } from '../run/walk/painter';
import { KECCAK_PAINTERS } from './keccak/views/painters';
import { ML_KEM_PAINTERS } from './ml-kem/views/painters';
import { ML_KEM_TELLERS } from './ml-kem/views/protocol/tellers';
import { protocolPainter } from './protocol/painter';
import { BEARS_TELLERS } from './threebears/views/protocol/tellers';
import { BEARS_PAINTERS, BEARS_PAIR_PAINTERS } from './threebears/views/painters';
import type { ViewData } from '../run/walk/walk';
import { VIEW_ENTRIES, type ViewChoice, type ViewName } from './view-entries';
import { phasesOnChip, type PhasesData } from '../run/views/phases';

const OF_ONE_RUN = {
  ...BEARS_PAINTERS,
  ...ML_KEM_PAINTERS,
  ...KECCAK_PAINTERS,
  // It is active all through an operation, so it comes last.
  protocol: protocolPainter(VIEW_ENTRIES.protocol, [...BEARS_TELLERS, ...ML_KEM_TELLERS]),
};
const OF_TWO_RUNS = { ...BEARS_PAIR_PAINTERS };

export const PAINTERS: Readonly<Partial<Record<ViewName, Painter>>> = OF_ONE_RUN;
export const PAIR_PAINTERS: Readonly<Partial<Record<ViewName, PairPainter>>> = OF_TWO_RUNS;

type DataOfViews = { phases: PhasesData } & {
  [View in keyof typeof OF_ONE_RUN]: ReturnType<(typeof OF_ONE_RUN)[View]['paint']>;
} & { [View in keyof typeof OF_TWO_RUNS]: ReturnType<(typeof OF_TWO_RUNS)[View]> };

export type DataOf<View extends ViewName> = DataOfViews[View];
export type Picture = {
  [View in ViewName]: { readonly view: View; readonly data: DataOf<View> };
}[ViewName];

export interface StageScene {
  readonly picture: Picture;
  readonly sentence: string;
  /** Whether the sentence says more of each instruction than its opcode does. */
  readonly tellsInstructions: boolean;
}

/** `data` must come from the painter of that name. */
export function sceneOf(view: ViewName, data: ViewData, tellsInstructions: boolean): StageScene {
  return { picture: { view, data } as Picture, sentence: data.sentence, tellsInstructions };
}

export interface Offered extends Painter {
  readonly view: ViewName;
}

/** The painters that understand a run, which has to be a whole operation if there are any. */
export const paintersOf = oncePer((run: Recording): readonly Offered[] =>
  Object.entries(OF_ONE_RUN)
    .map(([view, painter]) => ({ ...painter, view: view as ViewName }))
    .filter((painter) => canPaint(painter, run)),
);

function isActive({ episodes }: Painter, run: RecordedRun, cycle: number): boolean {
  return episodes?.(run).some(({ start, end }) => start <= cycle && cycle <= end) ?? true;
}

/** Auto takes the first view that is active, or else Phases. It also speaks for a view at rest. */
export function sceneOnChip(run: Recording, cycle: number, view: ViewChoice): StageScene {
  const phases = (): StageScene => sceneOf('phases', phasesOnChip(run, cycle), false);
  if (view === 'phases' || !isWholeOperation(run)) return phases();
  const active = paintersOf(run).filter((painter) => isActive(painter, run, cycle));
  const tells = active.some(({ tellsInstructions }) => tellsInstructions);
  const paint = (painter: Offered | undefined): StageScene =>
    painter ? sceneOf(painter.view, painter.paint(run, cycle), tells) : phases();
  const auto =
    active.find(({ innermost }) => innermost) ?? active.find(({ onlyIfChosen }) => !onlyIfChosen);
  const chosen = paintersOf(run).find((painter) => painter.view === view);
  if (!chosen || active.includes(chosen)) return paint(chosen ?? auto);
  return { ...paint(chosen), sentence: paint(auto).sentence };
}
