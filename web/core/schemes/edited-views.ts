/** The views were written for the shipped code. This says what a design's edits do to them. */
import { isDesign } from '../run/catalogue';
import { isWholeOperation, type RecordedRun, type Recording } from '../run/history/recording';
import { lackedProbes } from '../run/walk/painter';
import { entryFits } from '../run/walk/view-entry';
import { PAINTERS, paintersOf } from './scene';
import { VIEW_ENTRIES, VIEW_NAMES, type ViewName } from './view-entries';

/** Whether it is a whole operation of a design that has edits. */
export function isOfEditedDesign(run: Recording): run is RecordedRun {
  if (!isWholeOperation(run)) return false;
  const { image } = run.firmware;
  return isDesign(image) && image.design.edited.length > 0;
}

function describeLoss(run: RecordedRun, view: ViewName): string {
  const painter = PAINTERS[view];
  const lacked = painter ? lackedProbes(painter, run) : [];
  const cause =
    lacked.length > 0
      ? `removed or changed probes that it reads (${lacked.join(', ')})`
      : 'changed the functions or the steps that it follows';
  return `There is no ${VIEW_ENTRIES[view].label} view, as the edits have ${cause}.`;
}

/** Undefined unless there are edits. */
export function describeEditedViews(run: Recording): string | undefined {
  if (!isOfEditedDesign(run)) return undefined;
  const offered = paintersOf(run).map(({ view }) => view);
  const lost = VIEW_NAMES.filter(
    (view) =>
      PAINTERS[view] &&
      !offered.includes(view) &&
      entryFits(VIEW_ENTRIES[view], run.firmware.image, run.result.op),
  );
  const modelled = offered.some((view) => PAINTERS[view]?.probes);
  return [
    run.result.matchesHost && "This run's answer matches the host build's.",
    ...lost.map((view) => describeLoss(run, view)),
    modelled &&
      'Where a view says “Chip ≠ model”, the edited code or its probes depart from the usual steps.',
  ]
    .filter(Boolean)
    .join(' ');
}
