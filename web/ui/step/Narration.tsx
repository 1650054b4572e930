import type { ReactNode } from 'react';
import type { Frame, Outline } from '../../worker/services/debugger';
import { useViewPart } from '../present/views';
import type { Transport } from './useTransport';
import { MAC_VIEWS, nextMacStart, nextNttStart } from './view-choice';

interface NarrationProps {
  readonly frame: Frame;
  readonly outline: Outline;
  readonly transport: Transport;
  readonly drawerOpen: boolean;
}

/** The one sentence that says what the current step does. */
export function Narration({ frame, outline, transport, drawerOpen }: NarrationProps): ReactNode {
  const stoppedBy = transport.reasonForStopAt(frame.position);
  const outsideMac = frame.macIndex === undefined;
  // Inside a MAC the view follows each instruction itself, and says more than the opcode does.
  const tellsInstruction =
    transport.grain === 'instruction' &&
    (drawerOpen || outsideMac || frame.picture.view === 'phases');
  const viewAtRest = outsideMac && MAC_VIEWS.includes(frame.picture.view);
  const nextMac = nextMacStart(outline, frame.position);
  const nextNtt = frame.picture.view === 'ntt' ? nextNttStart(outline, frame.position) : undefined;
  const key = useViewPart('key', 'stage drawer');
  return (
    <div className="narration">
      <p {...key} data-testid="sentence" aria-live={transport.playing ? 'off' : 'polite'}>
        {stoppedBy && <strong className="bad">{stoppedBy} </strong>}
        {tellsInstruction && frame.machine ? frame.machine.sentence : frame.sentence}
      </p>
      {viewAtRest && nextMac !== undefined && (
        <button className="button" onClick={() => transport.seek(nextMac)}>
          No MAC is running: go to the next
        </button>
      )}
      {nextNtt !== undefined && (
        <button className="button" onClick={() => transport.seek(nextNtt)}>
          No NTT is running: go to the next
        </button>
      )}
    </div>
  );
}
