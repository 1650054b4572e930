import { useState, type ReactNode } from 'react';
import { readNumber } from '../../core/base/typed-number';
import type { Message } from '../../core/run/kem/scheme';
import { reading, TextBox } from '../parts/Field';
import { FieldError } from '../parts/FieldError';
import { FlipButtons } from '../parts/FlipButtons';
import { onTheWire, toggleFlip } from './messages';
import type { PanelProps } from './useExchange';

/** Flips one exact bit, from the keyboard too: a message, a byte, and that byte's eight bits. */
export function BitPicker(props: PanelProps): ReactNode {
  const [message, setMessage] = useState<Message>('ct');
  const [typed, setTyped] = useState('0');
  const length = props.scheme.bytes[message];
  const { value: index, error } = reading(typed, (text) =>
    readNumber(text, { min: 0, max: length - 1 }),
  );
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
      <label className="row">
        byte
        <TextBox
          inputMode="numeric"
          text={typed}
          aria-invalid={index === undefined}
          onChange={setTyped}
        />
      </label>
      {index === undefined ? (
        <FieldError error={error} />
      ) : (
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
    </div>
  );
}
