import type { ReactNode } from 'react';
import { imageNamed } from '../../core/run/catalogue';
import { OPERATION_LABELS } from '../../core/run/kem/operations';
import type { StepOperation } from '../../core/run/walk/view-entry';
import { toyViewOf, VIEW_ENTRIES, type ViewChoice } from '../../core/schemes/view-entries';
import type { Outline } from '../../worker/services/debugger';
import type { Update } from '../links/useLinkedState';
import { Checkbox } from '../parts/Checkbox';
import { Hint } from '../parts/Hint';
import { ImageInfo } from '../parts/ImagePicker';
import { Select } from '../parts/Select';
import { FileButton } from '../parts/FileButton';
import type { Programs } from '../programs/programs';
import { ProgramFields, ProgramSelect } from '../programs/SubjectPicker';
import { KEYS } from './commands';
import { Guide } from './Guide';
import { InputsPanel } from './InputsPanel';
import { stepOperationsOf, subjectOf, type StepState } from './step-link';
import {
  imageForView,
  pairOf,
  viewTabsOf,
  withOperation,
  withProgram,
  withSubject,
} from './view-choice';

const RUN_LABELS: Record<StepOperation, string> = {
  ...OPERATION_LABELS,
  mac: 'One MAC',
  toy: 'Toy model',
};

const AUTO = { label: 'Auto', hint: 'Shows whichever view fits the cursor.' };

interface ToolbarProps {
  readonly state: StepState;
  readonly programs: Programs;
  /** Undefined until the run is recorded. */
  readonly outline: Outline | undefined;
  readonly onPickFile: (file: File) => void;
  /** The view on the stage, which Auto chooses. */
  readonly shownView: ViewChoice | undefined;
  /** Whether the controls that a first walk does not need are on show. */
  readonly more: boolean;
  readonly update: Update<StepState>;
  readonly onChooseView: (view: ViewChoice) => void;
}

export function Toolbar({
  state,
  programs,
  outline,
  onPickFile,
  shownView,
  more,
  update,
  onChooseView,
}: ToolbarProps): ReactNode {
  const { image } = state;
  const pair = pairOf(state);
  const toyView = state.op === 'toy' && image && toyViewOf(image);
  const misprint = toyView && VIEW_ENTRIES[toyView].toy?.misprint;
  const tabs = viewTabsOf(state, outline).map((view) => {
    const { label, hint, fits } = VIEW_ENTRIES[view];
    const other = !image || fits(image) ? undefined : imageForView(view, image, programs.images);
    return {
      view,
      label,
      hint: other ? `${hint} It needs other kernels, so it opens ${other.label}.` : hint,
    };
  });
  return (
    <div className="row step-toolbar">
      <Guide />
      {!pair && (
        <ProgramSelect
          label="Image"
          programs={programs}
          origin={state.origin}
          onChange={(origin) => update(withProgram(state, programs, origin))}
        />
      )}
      {pair ? (
        <p className="strong" data-testid="pair">
          One MAC on {pair.map((id) => imageNamed(programs.images, id).label).join(' and ')}
        </p>
      ) : image ? (
        <>
          <ImageInfo image={image} />
          <Select
            label="What to run"
            options={stepOperationsOf(image)}
            labelOf={(op) => RUN_LABELS[op]}
            value={state.op}
            onChange={(op) => update(withOperation(state, op))}
          />
        </>
      ) : (
        <ProgramFields
          programs={programs}
          subject={{ ...subjectOf(state), given: undefined }}
          onChange={(subject, history) => update(withSubject(state, subject), history)}
        />
      )}
      {more && (
        <InputsPanel state={state} update={update}>
          <FileButton label="Open your own ELF or HEX…" onPick={onPickFile} />
        </InputsPanel>
      )}
      {more && misprint && (
        <Checkbox checked={state.misprint} onChange={(on) => update({ misprint: on })}>
          {misprint}
        </Checkbox>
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
      {more && state.op !== 'toy' && (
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
