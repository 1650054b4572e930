import type { ReactNode } from 'react';
import { formatCount, plural } from '../../core/base/format';
import {
  estimatesOf,
  placeOf,
  predictedRates,
  type Estimate,
  type Measure,
} from '../../core/analysis/noise/comparison';
import type { LabParameters } from '../../core/analysis/noise/parameters';
import type { Prediction } from '../../core/analysis/noise/prediction';
import type { Tally } from '../../core/analysis/noise/trial';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import { Line, Table } from '../parts/Table';
import type { JobState } from '../parts/useJob';
import './noise.css';
import { percentage, Probability } from './Probability';

interface OutcomeProps {
  readonly parameters: LabParameters;
  readonly prediction: Prediction | undefined;
  readonly trial: JobState<Tally>;
}

const ROWS: Record<Measure, string> = {
  bits: 'Bits misread',
  anyWrong: 'Exchanges with a misread bit',
  failures: 'Secrets that differ',
};

const COLUMNS = [
  'Rate of',
  'Predicted',
  'Count',
  { title: '95% interval', hint: meaningOf('interval') },
];

function judge(
  predicted: Record<Measure, number>,
  { bits, failures }: Record<Measure, Estimate>,
  exchanges: number,
  fec: boolean,
): string {
  if (failures.count === 0 && predicted.failures * exchanges < 1) {
    return 'Failures are too rare to count here, so only the histogram tests the prediction. Raise the variance to see some.';
  }
  const place = placeOf(predicted.failures, failures);
  if (place === 'inside') return 'The predicted failure rate is inside the interval of the count.';
  const cause =
    'It takes digits as independent, but a key or capsule with large noise makes all of them noisier, so wrong bits come together';
  // Coming together does not change how many bits are wrong, so it cannot explain too few of them.
  if (place === 'above' && placeOf(predicted.bits, bits) !== 'above')
    return `The prediction is above the interval. ${cause}, in fewer exchanges.`;
  return place === 'below' && fec
    ? `The prediction is below the interval. ${cause}, and three at once are commoner.`
    : `The prediction is ${place} the interval, as chance alone makes it in one run out of forty.`;
}

/** The predicted failure rate beside the counted one. */
export function Outcome({ parameters, prediction, trial }: OutcomeProps): ReactNode {
  const tally = trial.value;
  // A count that is looked at again and again strays outside its interval, so it is judged last.
  const counting = trial.status === 'running';
  const predicted = prediction && predictedRates(prediction, parameters);
  const counted = tally && estimatesOf(tally, parameters);
  const measures: Measure[] = parameters.fec
    ? ['bits', 'anyWrong', 'failures']
    : ['bits', 'failures'];
  return (
    <>
      <dl className="noise-headline figure">
        <div>
          <dt>
            Failures, by <Term of="convolution">convolution</Term>
          </dt>
          <dd data-testid="predicted">
            <Probability of={prediction?.failure} />
          </dd>
        </div>
        <div>
          <dt>Counted{tally && ` in ${plural(tally.exchanges, 'exchange')}`}</dt>
          <dd data-testid="counted">{counted ? percentage(counted.failures.rate) : '…'}</dd>
        </div>
      </dl>
      <Table label="Rates" className="noise-table small not-presented" columns={COLUMNS}>
        {measures.map((measure) => {
          const [rate, found] = [predicted?.[measure], counted?.[measure]];
          const inside = rate !== undefined && found && placeOf(rate, found) === 'inside';
          const cells = [
            ROWS[measure],
            <Probability of={rate} />,
            found ? formatCount(found.count) : '…',
            <>
              {found ? `${percentage(found.low)} to ${percentage(found.high)}` : '…'}
              {counting && <div className="muted">still counting</div>}
              {!counting && rate !== undefined && found && (
                <div className={inside ? 'good' : 'bad'}>
                  {inside ? '✓ holds the prediction' : '✗ misses the prediction'}
                </div>
              )}
            </>,
          ];
          return <Line key={measure} cells={cells} />;
        })}
      </Table>
      {!counting && predicted && tally && counted && (
        <p className="small not-presented">
          {judge(predicted, counted, tally.exchanges, parameters.fec)}
        </p>
      )}
    </>
  );
}
