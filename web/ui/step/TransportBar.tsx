import type { ReactNode } from 'react';
import type { Grain } from '../../core/run/walk/walk';
import type { Outline } from '../../worker/services/debugger';
import { Select } from '../parts/Select';
import { useViewPart } from '../present/views';
import { KEYS, type CommandName, type Commands } from './commands';
import { GRAIN_LABELS } from './grain-labels';
import { KeyList } from './KeyList';
import { SPEEDS, type Transport } from './useTransport';

export { GRAIN_LABELS };

interface TransportBarProps {
  readonly outline: Outline;
  readonly transport: Transport;
  readonly commands: Commands;
  readonly onGrainChange: (grain: Grain) => void;
}

export function TransportBar({
  outline,
  transport,
  commands,
  onGrainChange,
}: TransportBarProps): ReactNode {
  const button = (
    name: CommandName,
    label: string = KEYS[name].label,
    className = '',
  ): ReactNode => (
    <button className={`button ${className}`} title={KEYS[name].help} onClick={commands[name]}>
      {label} <kbd aria-hidden="true">{KEYS[name].shown}</kbd>
    </button>
  );
  const controls = useViewPart('controls', 'stage drawer');
  return (
    <div {...controls} className="row transport-bar not-presented">
      {button('back')}
      {button('play', transport.playing ? 'Pause' : 'Play', 'primary play')}
      {button('forward')}
      <Select
        label="Grain"
        options={outline.grains}
        labelOf={(grain) =>
          `by ${grain === 'instruction' && outline.unit === 'step' ? 'model step' : GRAIN_LABELS[grain]}`
        }
        value={transport.grain}
        onChange={onGrainChange}
      />
      <Select
        label="Speed"
        options={SPEEDS}
        labelOf={(speed) => (speed === Infinity ? 'full speed' : `${speed} a second`)}
        value={transport.speed}
        onChange={transport.setSpeed}
      />
      <span className="row push page-only">
        {button('into')}
        {button('over')}
        {button('out')}
        {button('continue')}
        {button('reverse')}
      </span>
      <span className="row push page-only">
        {(['zoomOut', 'zoomIn'] as const).map((name) => (
          <button
            key={name}
            className="button"
            aria-label={KEYS[name].label}
            title={KEYS[name].help}
            onClick={commands[name]}
          >
            {KEYS[name].shown}
          </button>
        ))}
        <KeyList />
      </span>
    </div>
  );
}
