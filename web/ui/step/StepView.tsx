import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { OPERATION_LABELS } from '../../core/run/kem/operations';
import { describeTampering } from '../../core/run/kem/tampering';
import { VIEW_ENTRIES, type ViewName } from '../../core/schemes/view-entries';
import type { Outline } from '../../worker/services/debugger';
import { imageCaveats } from '../present/caveats';
import { View } from '../present/View';
import type { StepState } from './step-link';

const ROOM = { width: 1240, height: 580 };
/** Presenter mode leaves out the algorithms' listings and the buttons. */
const SLIDE_ROOM = { width: 1104, height: 606 };
/** Wide enough for the registers to stand beside the code. */
const MACHINE_SLIDE_ROOM = { width: 1180, height: 540 };

interface StepViewProps {
  readonly run: StepState;
  readonly outline?: Outline;
  readonly shows: ViewName | 'machine';
  readonly children: ReactNode;
}

function programCaveats({ run: { origin, image, op }, shows }: StepViewProps): string[] {
  if (op === 'toy') return ['This is a toy model with small numbers, and no chip runs it.'];
  if (!image) return [`This is ${printable(origin.name)}, on a simulated chip.`];
  if (shows !== 'machine' && VIEW_ENTRIES[shows].pair)
    return ['ME and HS are our code for the paper’s two designs, each on a simulated chip.'];
  const what = op ? [`${OPERATION_LABELS[op]}.`] : [];
  return [...what, ...imageCaveats(image, op)];
}

function caveatsOf(props: StepViewProps): string[] {
  const { run, outline, shows } = props;
  return [
    ...programCaveats(props),
    ...(shows === 'machine' ? [] : (VIEW_ENTRIES[shows].caveats ?? [])),
    run.op === 'toy' && run.misprint ? 'It follows the paper’s misprint, on purpose.' : undefined,
    run.inputs ? undefined : describeTampering(run, run.op),
    outline?.tamperedEnd,
    outline?.note,
    outline?.problem,
  ].filter((caveat) => caveat !== undefined);
}

/** Declares the stage or the machine drawer as a view. */
export function StepView(props: StepViewProps): ReactNode {
  const { shows, children } = props;
  const own =
    shows === 'machine'
      ? { id: 'drawer', title: 'The machine', slideRoom: MACHINE_SLIDE_ROOM }
      : { id: 'stage', title: VIEW_ENTRIES[shows].label, slideRoom: SLIDE_ROOM };
  return (
    <View {...own} caveats={caveatsOf(props)} room={ROOM} fills>
      {children}
    </View>
  );
}
