import { useState, type ReactNode } from 'react';
import type { Message } from '../../core/run/kem/scheme';
import { FlipButtons } from '../parts/FlipButtons';
import { IndexBox } from '../parts/IndexBox';
import { onTheWire, toggleFlip } from './messages';
import type { PanelProps } from './useExchange';

/** Flips one exact bit, from the keyboard too: a message, a byte, and that byte's eight bits. */
export function BitPicker(props: PanelProps): ReactNode {
  const [message, setMessage] = useState<Message>('ct');
  const bytes = onTheWire(props, message);

  return (
    <div className="row bit-picker">
      <select
        aria-label="Message to tamper with"
        value={message}
        onChange={(event) => setMessage(event.target.value as Message)}
      >
        <option value="ct">Capsule</option>
        <option value="pk">Public key</option>
      </select>
      <IndexBox unit="byte" count={props.scheme.bytes[message]}>
        {(index) => (
          <div className="byte-bits" role="group" aria-label={`The bits of byte ${index}`}>
            <FlipButtons
              bytes={bytes}
              first={8 * index}
              count={8}
              flipped={props.state.flips[message]}
              onFlip={(bit) => toggleFlip(props, message, bit)}
            />
          </div>
        )}
      </IndexBox>
    </div>
  );
}
