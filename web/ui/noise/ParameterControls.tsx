import { useState, type ReactNode } from 'react';
import { EXAMPLE, parseDimension } from './noise-link';
import {
  DIMENSION,
  formatVariance,
  parseVariance,
  VARIANCE_128,
} from '../../core/noise/parameters';
import type { LabParameters } from '../../core/noise/parameters';
import { DRAFT_GROUP, DRAFT_PRESETS, PRESETS, presetsWith } from '../../core/noise/presets';
import { ROUND_2_GROUP, ROUND_2_PRESETS, sameParameters } from '../../core/noise/presets';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Switch } from '../parts/Switch';
import { SliderField } from './Fields';

interface ParameterControlsProps {
  readonly parameters: LabParameters;
  readonly onChange: (parameters: LabParameters, history: 'push' | 'replace') => void;
}

const GROUPS = { [ROUND_2_GROUP]: ROUND_2_PRESETS, [DRAFT_GROUP]: DRAFT_PRESETS };

export function ParameterControls({ parameters, onChange }: ParameterControlsProps): ReactNode {
  // Two presets can have the same parameters, so the list remembers which was chosen.
  const [chosen, setChosen] = useState('');
  const matches = presetsWith(parameters).map(({ id }) => id);
  const unnamed = sameParameters(parameters, EXAMPLE) ? 'example' : 'own';
  const choose = (id: string): void => {
    setChosen(id);
    onChange(PRESETS.find((preset) => preset.id === id)?.parameters ?? EXAMPLE, 'push');
  };
  return (
    <div className="row noise-controls">
      <select
        aria-label="Parameter set"
        value={matches.includes(chosen) ? chosen : (matches.at(0) ?? unnamed)}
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
      <SliderField
        key={`dimension ${chosen}`}
        name="Dimension"
        label={<Term of="dimension">Dimension</Term>}
        {...DIMENSION}
        characters={2}
        value={parameters.dimension}
        parse={parseDimension}
        onChange={(dimension) => onChange({ ...parameters, dimension }, 'replace')}
      />
      <SliderField
        key={`variance ${chosen}`}
        name="Variance"
        label={<Term of="variance">Variance</Term>}
        {...VARIANCE_128}
        characters={6}
        value={parameters.variance128}
        parse={parseVariance}
        format={formatVariance}
        onChange={(variance128) => onChange({ ...parameters, variance128 }, 'replace')}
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
        onChange={(value) => onChange({ ...parameters, fec: value === 'on' }, 'push')}
      />
      <Switch
        label="Security"
        options={[
          { value: 'CCA', label: 'CCA', hint: meaningOf('cca') },
          { value: 'CPA', label: 'CPA', hint: meaningOf('cpa') },
        ]}
        value={parameters.cca ? 'CCA' : 'CPA'}
        onChange={(value) => onChange({ ...parameters, cca: value === 'CCA' }, 'push')}
      />
    </div>
  );
}
