import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { onImage, type Images } from '../links/subject-fields';
import { Checkbox } from '../parts/Checkbox';
import { ClockPicker } from '../parts/ClockPicker';
import { ImagePicker } from '../parts/ImagePicker';
import { ImageSwitches } from '../parts/ImageSwitches';
import { SeedField } from '../parts/SeedField';
import type { PanelProps } from './useExchange';

export function Controls(props: PanelProps & { readonly images: Images }): ReactNode {
  const { state, update, run, images } = props;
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
      <SeedField seed={state.seed} update={update} />
      <div className="row">
        <ClockPicker clockMHz={state.clockMHz} onChange={(clockMHz) => update({ clockMHz })} />
        <Checkbox checked={state.paced} onChange={(paced) => update({ paced })}>
          Real pace
        </Checkbox>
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
