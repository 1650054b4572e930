import type { ReactNode } from 'react';
import { VIEW_ENTRIES } from '../../core/schemes/view-entries';
import type { Frame, Outline } from '../../worker/services/debugger';
import { useViewPart } from '../present/views';
import type { Transport } from './useTransport';
import { nextEpisodeStart } from './view-choice';

interface NarrationProps {
  readonly frame: Frame;
  readonly outline: Outline;
  readonly transport: Transport;
  readonly drawerOpen: boolean;
}

/** The one sentence that says what the current step does. */
export function Narration({ frame, outline, transport, drawerOpen }: NarrationProps): ReactNode {
  const stoppedBy = transport.reasonForStopAt(frame.position);
  const tellsInstruction =
    transport.grain === 'instruction' && (drawerOpen || !frame.tellsInstructions);
  const { view } = frame.picture;
  const next = nextEpisodeStart(outline, view, frame.position);
  const key = useViewPart('key', 'stage drawer');
  return (
    <div className="narration spread">
      <p {...key} data-testid="sentence" aria-live={transport.playing ? 'off' : 'polite'}>
        {stoppedBy && <strong className="bad">{stoppedBy} </strong>}
        {tellsInstruction && frame.machine ? frame.machine.sentence : frame.sentence}
      </p>
      {transport.searching && <span className="muted">Looking for a breakpoint…</span>}
      {next !== undefined && (
        <button className="button" onClick={() => transport.seek(next)}>
          No {VIEW_ENTRIES[view].episode} is running: go to the next
        </button>
      )}
    </div>
  );
}
