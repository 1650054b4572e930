import { useCallback, type ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import { EXCHANGES, OWN_SAMPLER_LIMIT_128 } from '../../core/analysis/noise/parameters';
import { presetsWith } from '../../core/analysis/noise/presets';
import type { Tally } from '../../core/analysis/noise/trial';
import { NIBBLE_BITS } from '../../core/schemes/threebears/model/threebears';
import type { Job } from '../../worker/job';
import type { Editable } from '../links/useLinkedState';
import { numeric } from '../parts/Field';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { SeedField } from '../parts/SeedField';
import { Switch } from '../parts/Switch';
import { useJob, type JobState } from '../parts/useJob';
import { View } from '../present/View';
import { Capsule } from './Capsule';
import { parameterCaveats } from './caveats';
import { NoiseField } from './NoiseField';
import type { NoiseState } from './noise-link';
import { OffsetChart } from './OffsetChart';
import { Outcome } from './Outcome';
import { PowerOfTwo, signed } from './Probability';

export function RunsView({
  state,
  update,
  trial,
}: Editable<NoiseState> & { readonly trial: JobState<Tally> }): ReactNode {
  const { parameters, exchanges, scale } = state;
  const forecast = useJob(
    useCallback((job: Job) => job.run('lab', 'forecast', [parameters]), [parameters]),
  );
  const running = trial.status === 'running';
  const done = trial.value?.exchanges ?? 0;
  const draft = presetsWith(parameters).find(({ reported }) => reported);
  return (
    <>
      {forecast.error && <Problem onRetry={forecast.restart}>{forecast.error}</Problem>}
      <div className="noise-columns" data-presented>
        <View
          id="runs"
          title="Decoding noise"
          className="card stack"
          caveats={parameterCaveats(parameters)}
          room={{ width: 680, height: 320 }}
          slideRoom={{ width: 1024, height: 460 }}
          busy={!forecast.value}
        >
          <div className="row">
            <h2>
              The <Term of="decodingNoise">decoding noise</Term>
            </h2>
            <p className="muted small push">
              <i className="swatch noise-key-bar" /> real exchanges <i className="noise-key-line" />{' '}
              predicted
            </p>
            <div data-screen-only>
              <Switch
                label="Scale"
                options={[
                  { value: 'log', label: 'Log' },
                  { value: 'linear', label: 'Linear' },
                ]}
                value={scale}
                onChange={(value) => update({ scale: value })}
              />
            </div>
          </div>
          <OffsetChart
            predicted={forecast.value?.offsets}
            counted={trial.value?.offsets}
            scale={scale}
          />
          <p className="muted small">
            Each exchange runs the firmware's own C on the <Term of="host">host</Term>, with a fresh
            key
            {parameters.variance128 > OWN_SAMPLER_LIMIT_128 && (
              <>
                {' '}
                and a{' '}
                <Term means="The scheme's own sampler reaches a variance of 1. Above that, the lab adds up several of its outputs.">
                  plain sampler
                </Term>
              </>
            )}
            .{' '}
            {parameters.roundingBits !== NIBBLE_BITS && 'The lab packs the rounded digits itself.'}
          </p>
        </View>
        <section className="card stack" aria-label="The failure rate">
          <Outcome parameters={parameters} prediction={forecast.value?.prediction} trial={trial} />
          <Capsule parameters={parameters} />
          {!draft && (
            <p className="muted small not-presented">
              Bob hides each bit as half a turn of one <Term of="digit">digit</Term>. Alice computes
              almost the same digit, and misreads the bit if she is a quarter of a turn off.{' '}
              {parameters.fec
                ? 'The Melas code mends two such bits, so it takes three to fail.'
                : 'With no code, one such bit is a failure.'}
            </p>
          )}
          {draft?.reported && (
            <p className="muted small">
              For {draft.label}, the draft reports{' '}
              <PowerOfTwo exponent={signed(draft.reported.failure)} /> and {draft.reported.lattice}{' '}
              bits of <Term of="lattice">lattice security</Term>. It runs here in the round-2
              scheme.
            </p>
          )}
        </section>
      </div>
      <div className="row noise-controls">
        <NoiseField
          name="Exchanges"
          characters={9}
          value={exchanges}
          {...numeric({ ...EXCHANGES, unit: 'exchanges' })}
          onChange={(value) => update({ exchanges: value }, 'replace')}
        />
        <SeedField seed={state.seed} update={update} />
        <progress className="push" aria-label="Exchanges run" max={exchanges} value={done} />
        <span className="figure muted" data-testid="progress">
          {trial.status === 'cancelled' && 'Cancelled at '}
          {formatCount(done)} of {formatCount(exchanges)}
        </span>
        <button className="button primary" onClick={running ? trial.cancel : trial.restart}>
          {running ? 'Cancel' : 'Run again'}
        </button>
      </div>
    </>
  );
}
