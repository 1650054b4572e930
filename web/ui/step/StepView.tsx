import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { VIEW_ENTRIES, type ViewName } from '../../core/schemes/view-entries';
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
  readonly shows: ViewName | 'machine';
  readonly children: ReactNode;
}

function caveatsOf({ run: { origin, image, op }, shows }: StepViewProps): string[] {
  if (op === 'toy') return ['This is a toy model with small numbers, and no chip runs it.'];
  if (!image) return [`This is ${printable(origin.name)}, on a simulated chip.`];
  // A view of two images names them itself.
  return shows !== 'machine' && VIEW_ENTRIES[shows].pair ? [] : imageCaveats(image, op);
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
