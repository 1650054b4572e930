import { useId, useMemo, type ReactNode } from 'react';
import { plural } from '../../core/base/format';
import { isKemOperation } from '../../core/run/kem/operations';
import {
  describeRange,
  formatOperand,
  OPERAND_NAMES,
  presetOperands,
  presetsOf,
  readOperand,
  type OperandPreset,
} from '../../core/schemes/threebears/operands';
import { PASTEABLE_LABELS, UNTOUCHED, type Pasteable } from '../links/subject-fields';
import type { Editable } from '../links/useLinkedState';
import { Field } from '../parts/Field';
import { SeedField } from '../parts/SeedField';
import { Switch } from '../parts/Switch';
import { useUnapplied } from '../parts/unapplied';
import { shapeOf, type StepState } from './step-link';

type InputsProps = Editable<StepState>;

const PRESET_LABELS: Record<OperandPreset, string> = {
  example: 'Digits of π and e',
  random: 'Random',
  noise: 'Matrix element × noise',
  small: 'Small numbers',
  ones: 'Longest carries',
};

function OperandField({
  state,
  update,
  name,
  value,
}: InputsProps & { readonly name: string; readonly value: bigint }): ReactNode {
  return (
    <div className="operand-field" data-tone={name}>
      <Field
        name={`Operand ${name}`}
        label={
          <>
            <span className="visually-hidden">Operand </span>
            {name}
          </>
        }
        rows={state.op === 'toy' ? 1 : 2}
        value={value}
        parse={(text) => readOperand(text, name, shapeOf(state.op))}
        format={formatOperand}
        onChange={(typed) => update({ typed: { ...state.typed, [name]: typed } }, 'replace')}
      />
    </div>
  );
}

function Operands({ state, update }: InputsProps): ReactNode {
  const { preset, seed, typed } = state;
  const shape = shapeOf(state.op);
  const operands = useMemo(() => presetOperands(shape, preset, seed), [shape, preset, seed]);
  const edited = useUnapplied().length > 0 || Object.keys(typed).length > 0;
  const presets = presetsOf(shape).map((value) => ({ value, label: PRESET_LABELS[value] }));
  return (
    <>
      <div className="row">
        <Switch
          label="Operands"
          options={presets}
          value={edited ? undefined : preset}
          onChange={(chosen) => update({ preset: chosen, typed: {} })}
        />
      </div>
      {OPERAND_NAMES.map((name) => (
        <OperandField
          key={name}
          state={state}
          update={update}
          name={name}
          value={typed[name] ?? operands[name]}
        />
      ))}
      <p className="muted small">
        The MAC computes r + a ⋆ b. Type any of them in decimal, or in hex after 0x, from{' '}
        {describeRange(shape)}.
      </p>
    </>
  );
}

function Interference({ state, update }: InputsProps): ReactNode {
  const flips = state.flips.pk.length + state.flips.ct.length;
  const changes = [
    ...(Object.keys(PASTEABLE_LABELS) as Pasteable[])
      .filter((name) => state.given[name])
      .map((name) => `a pasted ${PASTEABLE_LABELS[name]}`),
    ...(flips > 0 ? [plural(flips, 'flipped bit')] : []),
  ];
  if (changes.length === 0) {
    return (
      <p className="muted small">
        To step through a tampered capsule or a pasted key, set it up in Exchange and click the
        strip under an operation.
      </p>
    );
  }
  return (
    <p className="row">
      This exchange has {changes.join(' and ')}.
      <button className="button" onClick={() => update(UNTOUCHED)}>
        Use the seed alone
      </button>
    </p>
  );
}

export function InputsPanel({
  children,
  ...props
}: InputsProps & { readonly children: ReactNode }): ReactNode {
  const { state, update } = props;
  const id = useId();
  const aloneMac = state.op === 'mac' || state.op === 'toy';
  return (
    <>
      <button className="button" popoverTarget={id}>
        {aloneMac ? 'Operands…' : 'Inputs…'}
      </button>
      <div id={id} className="card dropdown inputs-panel" popover="auto">
        <div className="stack">
          {aloneMac && <Operands {...props} />}
          {state.inputs && (
            <p className="row">
              The link gives this run's inputs: {Object.keys(state.inputs).join(', ')}.
              <button className="button" onClick={() => update({ inputs: undefined, position: 0 })}>
                Use the seed's
              </button>
            </p>
          )}
          {!state.inputs &&
            state.image &&
            state.op &&
            state.op !== 'toy' &&
            isKemOperation(state.op) && <Interference {...props} />}
          {!state.inputs &&
            (!aloneMac || state.preset === 'random' || state.preset === 'noise') && (
              <SeedField seed={state.seed} update={update} />
            )}
          <div className="row">{children}</div>
        </div>
      </div>
    </>
  );
}
