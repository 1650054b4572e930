import type { ReactNode } from 'react';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { OPERATION_LABELS } from '../../core/kem/operations';
import {
  STEP_OPERATIONS,
  VIEWS,
  type StepOperation,
  type StepState,
  type ViewChoice,
} from '../../core/links/step-link';
import { Hint } from '../parts/Hint';
import { KEYS } from './commands';
import { Guide } from './Guide';
import { InputsPanel } from './InputsPanel';
import { withImage, withOperation, type StepChange } from './view-choice';

const RUN_LABELS: Record<StepOperation, string> = {
  ...OPERATION_LABELS,
  mac: 'One MAC',
  toy: 'Toy model',
};

const VIEW_TEXTS: Record<ViewChoice, readonly [label: string, hint: string]> = {
  auto: ['Auto', 'Shows whichever view fits the cursor.'],
  protocol: ['Protocol', 'The matrix, the noise, the sponge and the decoder in a whole operation.'],
  limbs: ['Limbs', 'How a 3120-bit number is laid out in bytes.'],
  triplemac: ['tripleMAC', "ME's multiplication: one column at a time, in three accumulators."],
  karatsuba: [
    'Karatsuba',
    "HS's multiplication: three half-size products in place of four, three times over.",
  ],
  compare: ['Side by side', 'ME and HS on the same operands and one clock.'],
};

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
  return (
    <div className="row step-toolbar">
      <Guide />
      <select
        aria-label="Image"
        value={state.image.id}
        onChange={(event) => update(withImage(state, imageNamed(images, event.target.value)))}
      >
        {images.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
      <select
        aria-label="What to run"
        value={state.op}
        onChange={(event) => update(withOperation(state, event.target.value as StepOperation))}
      >
        {STEP_OPERATIONS.map((op) => (
          <option key={op} value={op}>
            {RUN_LABELS[op]}
          </option>
        ))}
      </select>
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
        {VIEWS.map((view) => (
          <Hint key={view} text={VIEW_TEXTS[view][1]}>
            <button
              aria-pressed={view === state.view}
              data-shown={view === shownView}
              onClick={() => onChooseView(view)}
            >
              {VIEW_TEXTS[view][0]}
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
