import type { ReactNode } from 'react';
import type { Grain } from '../../core/run/walk/walk';
import type { Outline } from '../../worker/services/debugger';
import { Select } from '../parts/Select';
import { useViewPart } from '../present/views';
import { KEYS, type CommandName, type Commands } from './commands';
import { GRAIN_LABELS } from './grain-labels';
import { KEY_LIST_ID, KeyList } from './KeyList';
import { SPEEDS, type Transport } from './useTransport';

interface TransportBarProps {
  readonly outline: Outline;
  readonly transport: Transport;
  readonly commands: Commands;
  readonly onGrainChange: (grain: Grain) => void;
  readonly more: boolean;
  readonly onToggleMore: () => void;
}

export function TransportBar({
  outline,
  transport,
  commands,
  onGrainChange,
  more,
  onToggleMore,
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
  const embedded = controls['data-embedded'];
  const speed = (
    <Select
      label="Speed"
      options={SPEEDS}
      labelOf={(speed) => (speed === Infinity ? 'full speed' : `${speed} a second`)}
      value={transport.speed}
      onChange={transport.setSpeed}
    />
  );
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
      {embedded && speed}
      <button
        className="button page-only"
        aria-label={more ? 'Fewer controls' : 'More controls'}
        aria-expanded={more}
        onClick={onToggleMore}
      >
        {more ? 'Fewer' : 'More'}
        <span className="when-roomy"> controls</span>
      </button>
      {more && (
        <span className="row push page-only">
          {!embedded && speed}
          {button('into')}
          {button('over')}
          {button('out')}
          {button('continue')}
          {button('reverse')}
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
          <button className="button" popoverTarget={KEY_LIST_ID}>
            {KEYS.help.label} <kbd>{KEYS.help.shown}</kbd>
          </button>
        </span>
      )}
      <KeyList />
    </div>
  );
}
