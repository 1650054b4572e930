import type { Tally } from '../../core/analysis/noise/trial';
import { useCallback, type ReactNode } from 'react';
import { useLinkedState, type Editable } from '../links/useLinkedState';
import { Term } from '../parts/Hint';
import { Problem, ProblemList } from '../parts/Problem';
import { Switch, type SwitchOption } from '../parts/Switch';
import { useJob } from '../parts/useJob';
import { useStable } from '../parts/useStable';
import type { ScreenProps } from '../shell/screen-props';
import { CodeCost } from './CodeCost';
import { DigitsView } from './DigitsView';
import { MelasPlayground } from './MelasPlayground';
import { noiseLink, type NoiseState } from './noise-link';
import './noise.css';
import { ParameterControls } from './ParameterControls';
import { RunsView } from './RunsView';
import { SetsView } from './SetsView';

const VIEWS: readonly SwitchOption<NoiseState['view']>[] = [
  { value: 'runs', label: 'Failures' },
  { value: 'digits', label: 'Digit by digit' },
  { value: 'sets', label: "The draft's table" },
  { value: 'melas', label: 'The Melas code' },
];

/** The two views of one parameter set, which share its exchanges. */
function Experiment({ state, update }: Editable<NoiseState>): ReactNode {
  const { parameters, seed, exchanges } = state;
  const trial = useJob<Tally>(
    useCallback(
      (job, onProgress) => job.run('lab', 'trial', [parameters, seed, exchanges], { onProgress }),
      [parameters, seed, exchanges],
    ),
  );
  return (
    <>
      <ParameterControls state={state} update={update} />
      {trial.error && <Problem onRetry={trial.restart}>{trial.error}</Problem>}
      {state.view === 'runs' ? (
        <RunsView state={state} update={update} trial={trial} />
      ) : (
        <DigitsView state={state} update={update} tally={trial.value} />
      )}
    </>
  );
}

export function NoiseScreen({ images, values }: ScreenProps): ReactNode {
  const { state: read, problems, update } = useLinkedState(noiseLink, values, undefined);
  const state = { ...read, parameters: useStable(read.parameters, read.parameters) };
  const { view } = state;
  return (
    <>
      <ProblemList of={problems} />
      <div className="row spread noise-heading">
        <h1>
          <Term of="noise">Noise</Term> hides the secret. Too much, and Alice misreads Bob.
        </h1>
        <Switch
          label="View"
          options={VIEWS}
          value={view}
          onChange={(value) => update({ view: value })}
        />
      </div>
      {(view === 'runs' || view === 'digits') && <Experiment state={state} update={update} />}
      {view === 'sets' && <SetsView state={state} />}
      {view === 'melas' && (
        <>
          <MelasPlayground
            seed={state.seed}
            flips={state.flips}
            onChange={(flips) => update({ flips }, 'replace')}
          />
          <CodeCost images={images} clockMHz={state.clockMHz} />
        </>
      )}
    </>
  );
}
