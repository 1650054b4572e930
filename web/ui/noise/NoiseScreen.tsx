import { type ReactNode } from 'react';
import { noiseLink, type NoiseState } from './noise-link';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { Switch, type SwitchOption } from '../parts/Switch';
import { useStable } from '../parts/useStable';
import { useLinkedState } from '../links/useLinkedState';
import type { ScreenProps } from '../shell/screen-props';
import { CodeCost } from './CodeCost';
import { DigitsView } from './DigitsView';
import { MelasPlayground } from './MelasPlayground';
import './noise.css';
import { ParameterControls } from './ParameterControls';
import { RunsView } from './RunsView';
import { SetsView } from './SetsView';
import { useTrial } from './useLab';
import type { NoiseViewProps } from './view-props';

const VIEWS: readonly SwitchOption<NoiseState['view']>[] = [
  { value: 'runs', label: 'Failures' },
  { value: 'digits', label: 'Digit by digit' },
  { value: 'sets', label: "The draft's table" },
  { value: 'melas', label: 'The Melas code' },
];

/** The two views of one parameter set, which share its exchanges. */
function Experiment({ state, update }: NoiseViewProps): ReactNode {
  const trial = useTrial(state.parameters, state.seed, state.exchanges);
  return (
    <>
      <ParameterControls
        parameters={state.parameters}
        onChange={(parameters, history) => update({ parameters }, history)}
      />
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
      {problems.map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <div className="row spread">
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
      {view === 'sets' && (
        <SetsView
          linkTo={(parameters) => noiseLink.write({ ...state, parameters, view: 'runs' })}
        />
      )}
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
