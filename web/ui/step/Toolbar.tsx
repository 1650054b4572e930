import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { OPERATION_LABELS } from '../../core/kem/operations';
import {
  stepOperationsOf,
  type StepOperation,
  type StepState,
  type ViewChoice,
} from '../../core/links/step-link';
import { VIEW_ENTRIES } from '../../core/views/choices';
import { Hint } from '../parts/Hint';
import { ImageInfo, ImagePicker } from '../parts/ImagePicker';
import { Select } from '../parts/Select';
import { KEYS } from './commands';
import { Guide } from './Guide';
import { InputsPanel } from './InputsPanel';
import { imageForView, viewTabsOf, withImage, withOperation, type StepChange } from './view-choice';

const RUN_LABELS: Record<StepOperation, string> = {
  ...OPERATION_LABELS,
  mac: 'One MAC',
  toy: 'Toy model',
};

const AUTO = { label: 'Auto', hint: 'Shows whichever view fits the cursor.' };

interface ToolbarProps {
  readonly state: StepState;
  readonly images: readonly ImageEntry[];
  /** The view on the stage, which Auto chooses. */
  readonly shownView: ViewChoice | undefined;
  readonly update: (change: StepChange, history?: 'push' | 'replace') => void;
  readonly onChooseView: (view: ViewChoice) => void;
}

export function Toolbar({
  state,
  images,
  shownView,
  update,
  onChooseView,
}: ToolbarProps): ReactNode {
  const tabs = viewTabsOf(state).map((view) => {
    const { label, hint, fits } = VIEW_ENTRIES[view];
    const other = fits(state.image) ? undefined : imageForView(view, state.image, images);
    return {
      view,
      label,
      hint: other ? `${hint} It needs other kernels, so it opens ${other.label}.` : hint,
    };
  });
  return (
    <div className="row step-toolbar">
      <Guide />
      <ImagePicker
        images={images}
        image={state.image}
        onChange={(image) => update(withImage(state, image))}
      />
      <ImageInfo image={state.image} />
      <Select
        label="What to run"
        options={stepOperationsOf(state.image)}
        labelOf={(op) => RUN_LABELS[op]}
        value={state.op}
        onChange={(op) => update(withOperation(state, op))}
      />
      <InputsPanel state={state} update={update} />
      {state.op === 'toy' && state.image.mac === 'me' && (
        <label className="row">
          <input
            type="checkbox"
            checked={state.misprint}
            onChange={(event) => update({ misprint: event.target.checked })}
          />
          Line 37 as misprinted
        </label>
      )}
      <div className="view-tabs push" role="group" aria-label="View">
        {[{ view: 'auto' as const, ...AUTO }, ...tabs].map(({ view, label, hint }) => (
          <Hint key={view} text={hint}>
            <button
              aria-pressed={view === state.view}
              data-shown={view === shownView}
              onClick={() => onChooseView(view)}
            >
              {label}
            </button>
          </Hint>
        ))}
      </div>
      {state.op !== 'toy' && (
        <button
          className="button"
          aria-pressed={state.drawer}
          onClick={() => update({ drawer: !state.drawer })}
        >
          Machine <kbd aria-hidden="true">{KEYS.machine.shown}</kbd>
        </button>
      )}
    </div>
  );
}
