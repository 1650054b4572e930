import { memo, useCallback, useEffect, useState, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { PAPER_CITATION } from '../../core/schemes/threebears/paper';
import { Chart, type ColourOf } from '../parts/Chart';
import { Problem } from '../parts/Problem';
import { Switch } from '../parts/Switch';
import { useSeen } from '../parts/useSeen';
import { View } from '../present/View';
import { paperFigure } from './paper-figure';
import { METRICS, REJECTION_HASH_NOTE, type Metric } from './paper-metrics';
import './paper.css';
import { PaperTable } from './PaperTable';
import { MEASUREMENT_COUNT, usePaperMeasurements, type Measurements } from './usePaperMeasurements';

const METRIC_OPTIONS = (Object.keys(METRICS) as Metric[]).map((value) => ({
  value,
  label: METRICS[value].label,
}));

const NONE_YET: Measurements = {};

/** Out of sight, the tables leave the processor free for a visitor's first clicks. */
const QUIET_MS = 5000;

interface PaperSectionProps {
  readonly images: readonly ImageEntry[];
  readonly clockMHz: number;
  /** Whether to leave the processor to the exchange for now. */
  readonly waiting: boolean;
}

export const PaperSection = memo(function PaperSection({
  images,
  clockMHz,
  waiting,
}: PaperSectionProps): ReactNode {
  const [metric, setMetric] = useState<Metric>('cycles');
  const [seen, seenRef] = useSeen();
  const [quiet, setQuiet] = useState(false);
  useEffect(() => {
    const timer = waiting ? undefined : setTimeout(() => setQuiet(true), QUIET_MS);
    return () => clearTimeout(timer);
  }, [waiting]);
  const measuring = usePaperMeasurements(images, waiting || !(seen || quiet));
  const { value: measurements = NONE_YET, status, error, restart, cancel } = measuring;
  const figure = useCallback(
    (colour: ColourOf) => paperFigure(metric, measurements, colour),
    [metric, measurements],
  );
  const finished = Object.values(measurements).flatMap((image) =>
    Object.keys(image?.costs ?? {}),
  ).length;
  const running = status === 'running';
  const shared = { measurements, clockMHz };

  return (
    <section className="stack section" aria-labelledby="paper" ref={seenRef}>
      <h2 id="paper">Beside the paper</h2>
      <p className="prose muted">
        This firmware is our own, written to the algorithms of {PAPER_CITATION}. Their figures are
        reported; ours are measured in this browser, for the same chip and compiler.
      </p>
      {error && <Problem onRetry={restart}>{error}</Problem>}
      <View
        id="paper"
        title="Beside the paper"
        className="card"
        aside
        caveats={[
          `The paper is ${PAPER_CITATION}.`,
          ...(metric === 'cycles' ? [`* ${REJECTION_HASH_NOTE}`] : []),
        ]}
      >
        <div className="row">
          <Switch
            label="Figure to chart"
            options={METRIC_OPTIONS}
            value={metric}
            onChange={setMetric}
          />
          <span className="muted small figure push" data-testid="paper-status">
            {status === 'done'
              ? 'Measured just now; every answer matched the host build'
              : `${running ? 'Measuring' : 'Stopped'}: ${finished} of ${MEASUREMENT_COUNT} runs done`}
          </span>
          <button className="button" data-screen-only onClick={running ? cancel : restart}>
            {running ? 'Stop measuring' : 'Measure again'}
          </button>
        </div>
        <div className="paper-chart" role="group" aria-label="Chart" tabIndex={0}>
          <Chart
            label={`${METRICS[metric].label}, reported and measured, as bars. The tables below hold the same figures.`}
            figure={figure}
            height={380}
          />
        </div>
      </View>
      <PaperTable metric="cycles" {...shared} />
      <p className="prose muted small">* {REJECTION_HASH_NOTE}</p>
      <PaperTable metric="ramBytes" {...shared} />
      <PaperTable metric="codeBytes" {...shared} />
    </section>
  );
});
