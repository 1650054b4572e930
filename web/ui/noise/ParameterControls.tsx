import { useState, type ReactNode } from 'react';
import {
  DIMENSION,
  formatVariance,
  parseVariance,
  ROUNDING_BITS,
  VARIANCE_128,
  type LabParameters,
} from '../../core/analysis/noise/parameters';
import {
  DRAFT_GROUP,
  DRAFT_PRESETS,
  PRESETS,
  presetsWith,
  ROUND_2_GROUP,
  ROUND_2_PRESETS,
  sameParameters,
} from '../../core/analysis/noise/presets';
import type { Editable } from '../links/useLinkedState';
import { numeric } from '../parts/Field';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { SECURITIES } from '../parts/ImageSwitches';
import { Switch } from '../parts/Switch';
import { useUnapplied } from '../parts/unapplied';
import { NoiseField } from './NoiseField';
import { EXAMPLE, type NoiseState } from './noise-link';

const ROUNDING =
  'How many of a digit’s ten bits the capsule keeps, for each digit that carries a bit of the message. ThreeBears keeps the top four. Fewer make the capsule shorter, and the dropped bits add to the noise.';

const GROUPS = { [ROUND_2_GROUP]: ROUND_2_PRESETS, [DRAFT_GROUP]: DRAFT_PRESETS };

export function ParameterControls({ state, update }: Editable<NoiseState>): ReactNode {
  const { parameters } = state;
  const change = (part: Partial<LabParameters>, history?: 'replace'): void =>
    update({ parameters: { ...parameters, ...part } }, history);
  // Two presets can have the same parameters, so the list remembers which was chosen.
  const [chosen, setChosen] = useState('');
  const matches = presetsWith(parameters).map(({ id }) => id);
  const unnamed = sameParameters(parameters, EXAMPLE) ? 'example' : 'own';
  // While a field is refused the list names no set, so that choosing any of them puts it right.
  const refused = useUnapplied().some((field) => field.refused);
  const named = matches.includes(chosen) ? chosen : (matches.at(0) ?? unnamed);
  const choose = (id: string): void => {
    setChosen(id);
    change(PRESETS.find((preset) => preset.id === id)?.parameters ?? EXAMPLE);
  };
  return (
    <div className="row noise-controls">
      <select
        aria-label="Parameter set"
        value={refused ? 'own' : named}
        onChange={(event) => choose(event.target.value)}
      >
        <option value="own" disabled>
          Your own set
        </option>
        <option value="example">Too noisy, on purpose</option>
        {Object.entries(GROUPS).map(([group, presets]) => (
          <optgroup key={group} label={group}>
            {presets.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <NoiseField
        name="Dimension"
        label={<Term of="dimension">Dimension</Term>}
        slider={DIMENSION}
        characters={2}
        value={parameters.dimension}
        {...numeric(DIMENSION)}
        onChange={(dimension) => change({ dimension }, 'replace')}
      />
      <NoiseField
        name="Variance"
        label={<Term of="variance">Variance</Term>}
        slider={VARIANCE_128}
        characters={6}
        value={parameters.variance128}
        parse={parseVariance}
        format={formatVariance}
        onChange={(variance128) => change({ variance128 }, 'replace')}
      />
      <NoiseField
        name="Rounding bits"
        label={<Term means={ROUNDING}>Rounding bits</Term>}
        slider={ROUNDING_BITS}
        characters={2}
        value={parameters.roundingBits}
        {...numeric(ROUNDING_BITS)}
        onChange={(roundingBits) => change({ roundingBits }, 'replace')}
      />
      <Switch
        label="Error correction"
        options={[
          {
            value: 'off',
            label: 'No code',
            hint: 'No error correction: one wrong bit is a failure.',
          },
          { value: 'on', label: 'Melas code', hint: meaningOf('melas') },
        ]}
        value={parameters.fec ? 'on' : 'off'}
        onChange={(value) => change({ fec: value === 'on' })}
      />
      <Switch
        label="Security"
        options={SECURITIES}
        value={parameters.cca ? 'CCA' : 'CPA'}
        onChange={(value) => change({ cca: value === 'CCA' })}
      />
    </div>
  );
}
