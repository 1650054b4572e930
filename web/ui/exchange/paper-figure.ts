import { formatDifference } from '../../core/base/format';
import { PAPER_IMAGES } from '../../core/schemes/threebears/paper';
import type { ColourOf, Figure } from '../parts/Chart';
import { compare, METRICS, type Metric } from './paper-metrics';
import type { Measurements } from './usePaperMeasurements';

/** One metric as bars, reported beside measured. */
export function paperFigure(metric: Metric, measurements: Measurements, colour: ColourOf): Figure {
  const { label, unit } = METRICS[metric];
  const rows = PAPER_IMAGES.map((image) => compare(image, metric, measurements));
  const bars = rows[0].flatMap((_, column) =>
    PAPER_IMAGES.map((image, i) => ({
      ...rows[i][column],
      image: `${image.version}<br>${image.security}`,
    })),
  );
  const x = [bars.map((bar) => `<b>${bar.column}</b>`), bars.map((bar) => bar.image)];
  const hovertemplate = `%{y:,} ${unit}`;
  return {
    data: [
      {
        type: 'bar',
        name: 'Reported in the paper',
        x,
        y: bars.map((bar) => bar.reported),
        marker: { color: 'rgba(0,0,0,0)', line: { color: colour('--muted'), width: 1.5 } },
        hovertemplate,
      },
      {
        type: 'bar',
        name: 'Measured here',
        x,
        y: bars.map((bar) => bar.measured ?? null),
        marker: { color: colour('--ink') },
        hovertemplate,
      },
    ],
    layout: {
      margin: { l: 64, r: 8, t: 8, b: 84 },
      bargap: 0.3,
      bargroupgap: 0.08,
      dragmode: false,
      legend: { orientation: 'h', x: 0, y: 1.02, yanchor: 'bottom' },
      xaxis: { fixedrange: true, dividercolor: colour('--line') },
      yaxis: {
        fixedrange: true,
        title: { text: unit === 'bytes' ? `${label} in bytes` : label },
        gridcolor: colour('--line'),
        zerolinecolor: colour('--line'),
      },
      // A multi-level axis takes positions by index.
      annotations: bars.flatMap(({ measured, reported, hashesCapsule }, i) =>
        measured === undefined
          ? []
          : [
              {
                x: i,
                y: Math.max(measured, reported),
                text: `${formatDifference(measured, reported)}${hashesCapsule ? '*' : ''}`,
                showarrow: false,
                yanchor: 'bottom',
                font: { size: 13 },
              },
            ],
      ),
    },
  };
}
