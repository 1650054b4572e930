/** Flipping bits of the key or capsule on its way to the operation on show. */
import { useState, type ReactNode } from 'react';
import { ROLES } from '../../../core/base/keys/read-bytes';
import { MAX_FLIPS } from '../../../core/run/kem/exchange';
import type { Field } from '../../../core/run/kem/scheme';
import { NO_FLIPS } from '../../../core/run/kem/seed';
import { fieldOfBit } from '../../../core/run/kem/wire';
import type { Wire } from '../../../core/schemes/protocol/data';
import { FlipButtons } from '../../parts/FlipButtons';
import { Term } from '../../parts/Hint';
import { IndexBox } from '../../parts/IndexBox';
import { Select } from '../../parts/Select';
import { toggled } from '../../parts/toggled';
import type { Flipping } from '../view-props';

export interface Tampering extends Required<Flipping> {
  readonly wire: Wire;
}

interface UnitBitsProps extends Tampering {
  readonly field: Field;
  /** Which of the field's digits, nibbles, coefficients or bytes. */
  readonly index: number;
}

export function UnitBits({ wire, flips, onFlipsChange, field, index }: UnitBitsProps): ReactNode {
  const { message, bytes } = wire;
  const { name, bits } = field.unit;
  const flipped = flips[message];
  return (
    <span className="unit-bits" role="group" aria-label={`The bits of ${name} ${index}`}>
      <FlipButtons
        bytes={bytes}
        first={8 * field.start + index * bits}
        count={bits}
        flipped={flipped}
        isFull={flipped.length >= MAX_FLIPS}
        onFlip={(bit) => onFlipsChange({ ...flips, [message]: toggled(flipped, bit) })}
      />
    </span>
  );
}

export function FlipBar(props: Tampering): ReactNode {
  const { wire, flips, onFlipsChange } = props;
  const { message, suggested } = wire;
  const fields = wire.fields[message];
  // It opens on the last bit that was flipped, since a flip makes the view anew.
  const last = flips[message].at(-1) ?? 8 * fields[fields.length - 1].start;
  const home = fieldOfBit(fields, last);
  const [label, setLabel] = useState(home.label);
  const field = fields.find((other) => other.label === label) ?? home;
  const offered = suggested?.flips.filter((flip) => flip.message === message) ?? [];
  return (
    <div className="card flip-bar row" role="group" aria-label="Flip bits" data-screen-only>
      <strong>In the {ROLES[message]}:</strong>
      <Select
        label="Part to tamper with"
        options={fields.map((other) => other.label)}
        labelOf={String}
        value={field.label}
        onChange={setLabel}
      />
      <IndexBox
        unit={field.unit.name}
        count={(8 * field.bytes) / field.unit.bits}
        initial={Math.floor((last - 8 * home.start) / home.unit.bits)}
      >
        {(index) => <UnitBits {...props} field={field} index={index} />}
      </IndexBox>
      {suggested && offered.length > 0 && (
        <span className="row">
          <Term means={suggested.means}>{suggested.title}</Term>
          {offered.map(({ label: text, name, bits }) => (
            <button
              key={text}
              className="button"
              aria-label={name}
              onClick={() => onFlipsChange({ ...NO_FLIPS, [message]: bits })}
            >
              {text}
            </button>
          ))}
        </span>
      )}
      {flips[message].length >= MAX_FLIPS && <span>The limit is {MAX_FLIPS} flips.</span>}
      <button
        className="button push"
        disabled={flips.pk.length + flips.ct.length === 0}
        onClick={() => onFlipsChange(NO_FLIPS)}
      >
        Undo flips
      </button>
    </div>
  );
}
