import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { onImage } from '../links/subject-fields';
import { ClockPicker } from '../parts/ClockPicker';
import { ImagePicker } from '../parts/ImagePicker';
import { ImageSwitches } from '../parts/ImageSwitches';
import { SeedField } from '../parts/SeedField';
import type { PanelProps } from './panel-props';

export function Controls({
  state,
  update,
  run,
  images,
}: PanelProps & { readonly images: readonly ImageEntry[] }): ReactNode {
  const running = run.status === 'running';
  const choice = {
    images,
    image: state.image,
    onChange: (image: ImageEntry) => update(onImage(state, image)),
  };
  return (
    <div className="row controls">
      <div className="row">
        <ImageSwitches {...choice} />
        <ImagePicker {...choice} />
      </div>
      <SeedField
        seed={state.seed}
        onChange={(seed, how) => update({ seed }, how === 'typed' ? 'replace' : 'push')}
      />
      <div className="row">
        <ClockPicker clockMHz={state.clockMHz} onChange={(clockMHz) => update({ clockMHz })} />
        <label className="row">
          <input
            type="checkbox"
            checked={state.paced}
            onChange={(event) => update({ paced: event.target.checked })}
          />
          Real pace
        </label>
      </div>
      <div className="row push">
        <button
          className="button primary transport"
          onClick={running ? () => run.setPaused(!run.paused) : run.restart}
        >
          {!running ? 'Run again' : run.paused ? 'Resume' : 'Pause'}
        </button>
        <button className="button" disabled={!running} onClick={run.cancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}
