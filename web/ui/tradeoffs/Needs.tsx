import type { ReactNode } from 'react';
import { capitalised } from '../../core/base/format';
import { chipNamed, CHIPS, sramBytes } from '../../core/program/chips';
import type { Point } from '../../core/analysis/tradeoffs/comparison';
import {
  DEFAULT_CONDITIONS,
  QUANTITIES,
  type Conditions,
  type Quantity,
} from '../../core/analysis/tradeoffs/conditions';
import type { Editable } from '../links/useLinkedState';
import { ClockPicker } from '../parts/ClockPicker';
import { Field, numeric } from '../parts/Field';
import { Term } from '../parts/Hint';
import { useUnapplied } from '../parts/unapplied';
import { Answer } from './Answer';
import { GetCode } from './GetCode';
import type { TradeoffsState } from './tradeoffs-link';

interface FieldProps extends Editable<TradeoffsState> {
  readonly quantity: Quantity;
  readonly label: string;
}

function QuantityField({ quantity, label, state: { conditions }, update }: FieldProps): ReactNode {
  const { about, unit } = QUANTITIES[quantity];
  const fallback = DEFAULT_CONDITIONS[quantity];
  const { parse, format, inputMode } = numeric(QUANTITIES[quantity]);
  return (
    <Field
      name={capitalised(about)}
      className="figure"
      aria-label={`${label}: ${about}, in ${unit}`}
      placeholder={String(fallback ?? 'any')}
      inputMode={inputMode}
      value={conditions[quantity]}
      parse={(text) => (text.trim() === '' ? fallback : parse(text))}
      format={(value) => (value === undefined ? '' : format(value))}
      onChange={(value) => update({ conditions: { ...conditions, [quantity]: value } }, 'replace')}
    >
      {(box) => (
        <label className="trade-field muted small">
          {box}
          {label}
        </label>
      )}
    </Field>
  );
}

/** A sensor that encapsulates to a server's key. */
const EXAMPLE = {
  conditions: {
    ...DEFAULT_CONDITIONS,
    chip: chipNamed('atmega128'),
    appRamBytes: 1024,
    timeLimitMs: 1000,
  },
  workload: 'encaps',
  size: 'buffers',
} as const;

/** The user's chip, application and supply, and how many images suit them. */
export function Needs(
  props: Editable<TradeoffsState> & { readonly points: readonly Point[] },
): ReactNode {
  const { state, update, points } = props;
  const { conditions, workload } = state;
  const change = (part: Partial<Conditions>): void =>
    update({ conditions: { ...conditions, ...part } });
  const chips = new Set([...CHIPS, ...(conditions.chip ? [conditions.chip] : [])]);
  const untouched =
    useUnapplied().length === 0 &&
    JSON.stringify(conditions) === JSON.stringify(DEFAULT_CONDITIONS);
  return (
    <section className="card trade-needs column" aria-label="Will it fit?">
      <div className="row">
        <h2>
          <Term of="fit">Will it fit?</Term>
        </h2>
        <button
          className="button push small"
          onClick={() => update(untouched ? EXAMPLE : { conditions: DEFAULT_CONDITIONS })}
        >
          {untouched ? 'Try an example' : 'Reset'}
        </button>
      </div>
      <h3>My chip</h3>
      <div className="row">
        <select
          aria-label="Chip"
          value={conditions.chip?.name ?? ''}
          onChange={({ target: { value } }) =>
            change({ chip: value ? chipNamed(value) : undefined })
          }
        >
          <option value="">Each image’s own</option>
          {[...chips].map((chip) => (
            <option key={chip.name} value={chip.name}>
              {chip.label}, {sramBytes(chip) / 1024} KB
            </option>
          ))}
        </select>
        <ClockPicker clockMHz={conditions.clockMHz} onChange={(clockMHz) => change({ clockMHz })} />
      </div>
      <h3>My application needs, in bytes</h3>
      <div className="trade-fields trade-thirds">
        <QuantityField {...props} quantity="appRamBytes" label="RAM" />
        <QuantityField {...props} quantity="appFlashBytes" label="Flash" />
        <QuantityField {...props} quantity="appEepromBytes" label="EEPROM" />
      </div>
      <div className="trade-pair">
        <h3>I can wait</h3>
        <h3>
          <Term of="energy">Energy assumes</Term>
        </h3>
      </div>
      <div className="trade-fields">
        <QuantityField {...props} quantity="timeLimitMs" label="ms" />
        <QuantityField {...props} quantity="milliamps" label="mA" />
        <QuantityField {...props} quantity="volts" label="V" />
      </div>
      <Answer points={points} workload={workload} />
      <GetCode points={points} />
    </section>
  );
}
