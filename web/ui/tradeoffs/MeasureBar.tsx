import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { differences, type Design } from '../../core/analysis/tradeoffs/design';
import { Term } from '../parts/Hint';
import type { Measurements } from './useMeasurements';

function Origin({ designs }: { readonly designs: readonly Design[] }): ReactNode {
  const measured = designs.filter(({ origin }) => origin === 'measured');
  if (measured.length === 0) return <Term of="recorded">Recorded at build time</Term>;
  const failed = measured.filter(({ problems }) => problems.length > 0).length;
  const changed = measured.filter((design) => differences(design).length > 0).length;
  const rest = designs.length - measured.length;
  return (
    <>
      {measured.length} measured here
      {failed > 0 && <span className="bad">, {failed} failed</span>}
      {changed > 0 && <span className="bad">, {changed} not as recorded</span>}
      {failed + changed === 0 && <span className="good">, ✓ as recorded</span>}
      {rest > 0 && `; ${rest} not yet`}
    </>
  );
}

interface MeasureBarProps {
  readonly images: readonly ImageEntry[];
  readonly shown: readonly Design[];
  readonly measurements: Measurements;
}

/** Where the figures come from, and the way to take them again. */
export function MeasureBar({ images, shown, measurements }: MeasureBarProps): ReactNode {
  const { status, progress, measure, cancel } = measurements;
  const running = status === 'running';
  return (
    <div className="row trade-measure">
      <span role="status" aria-label="Origin of the figures" className="figure">
        {running ? (
          `Measuring: ${progress.finished} of ${progress.total} done`
        ) : (
          <Origin designs={shown} />
        )}
        {status === 'cancelled' && ' (cancelled)'}
      </span>
      {running && <progress aria-label="Measuring" value={progress.share} />}
      {!running && shown.length < images.length && (
        <button className="button" onClick={() => measure(shown.map(({ image }) => image))}>
          Measure {shown.length === 1 ? 'this one' : `these ${shown.length}`}
        </button>
      )}
      <button className="button primary" onClick={running ? cancel : () => measure(images)}>
        {running ? 'Cancel' : `Measure all ${images.length} again`}
      </button>
    </div>
  );
}
