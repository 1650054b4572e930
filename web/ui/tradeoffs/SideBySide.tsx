import type { ReactNode } from 'react';
import { imageLabel } from '../../core/catalogue';
import { formatCount, formatMilliseconds } from '../../core/format';
import { describeChoices } from '../../core/tradeoffs/choices';
import { outcomeOf, type Outcome } from '../../core/tradeoffs/comparison';
import { formatEnergy, type Conditions } from '../../core/tradeoffs/conditions';
import {
  WORKLOAD_LABELS,
  WORKLOADS,
  type Design,
  type Workload,
} from '../../core/tradeoffs/design';
import { DISTINCT_CHIPS } from '../../core/tradeoffs/fit';
import { securityOf } from '../../core/tradeoffs/security';
import { Change, FitCell, OpenLinks, OriginCell } from './cells';

interface SideBySideProps {
  /** The others are compared with the first. */
  readonly designs: readonly Design[];
  readonly workload: Workload;
  readonly conditions: Conditions;
  readonly onUnpin?: (id: string) => void;
}

const bytes = (count: number): string => `${formatCount(count)} B`;

function Line({
  title,
  cells,
}: {
  readonly title: string;
  readonly cells: readonly ReactNode[];
}): ReactNode {
  return (
    <tr>
      <th scope="row" data-words>
        {title}
      </th>
      {cells.map((cell, i) => (
        <td key={i}>{cell ?? '–'}</td>
      ))}
    </tr>
  );
}

interface FiguresProps {
  readonly title: string;
  readonly values: readonly (number | undefined)[];
  readonly format: (value: number) => string;
}

function Figures({ title, values, format }: FiguresProps): ReactNode {
  const [base] = values;
  if (values.every((value) => value === undefined)) return null;
  const cells = values.map((value, i) =>
    value === undefined ? undefined : (
      <>
        {format(value)}
        {i > 0 && <Change value={value} base={base} />}
      </>
    ),
  );
  return <Line title={title} cells={cells} />;
}

/** A few images in columns: every operation, and the verdict on every chip. */
export function SideBySide({ designs, workload, conditions, onUnpin }: SideBySideProps): ReactNode {
  const of = (figure: (outcome: Outcome) => number, work = workload): (number | undefined)[] =>
    designs
      .map((design) => outcomeOf(design, work, conditions))
      .map((outcome) => outcome && figure(outcome));
  const work = WORKLOAD_LABELS[workload];
  return (
    <div className="trade-scroller" role="group" aria-label="Side by side" tabIndex={0}>
      <table className="trade-table trade-columns" aria-label="Side by side">
        <thead>
          <tr>
            <td />
            {designs.map(({ image }) => (
              <th key={image.id} scope="col">
                <strong>{imageLabel(image)}</strong>
                {onUnpin && (
                  <button aria-label={`Unpin ${image.label}`} onClick={() => onUnpin(image.id)}>
                    ✕
                  </button>
                )}
                <small>{describeChoices(image)}</small>
                <OpenLinks image={image} workload={workload} clockMHz={conditions.clockMHz} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <Line title="Security" cells={designs.map(({ image }) => securityOf(image.scheme))} />
          {WORKLOADS.map((each) => (
            <Figures
              key={each}
              title={`${WORKLOAD_LABELS[each]}, cycles`}
              values={of(({ cycles }) => cycles, each)}
              format={formatCount}
            />
          ))}
        </tbody>
        <tbody>
          <tr>
            <th scope="rowgroup" colSpan={designs.length + 1} data-words>
              <strong>{work}</strong>
            </th>
          </tr>
          <Figures
            title={`Time at ${conditions.clockMHz} MHz`}
            values={of(({ milliseconds }) => milliseconds)}
            format={formatMilliseconds}
          />
          <Figures
            title="Energy"
            values={of(({ millijoules }) => millijoules)}
            format={formatEnergy}
          />
          <Figures title="RAM" values={of(({ sizes }) => sizes.ram)} format={bytes} />
          <Figures
            title="RAM with buffers"
            values={of(({ sizes }) => sizes.buffers)}
            format={bytes}
          />
          <Figures
            title="Flash"
            values={designs.map(({ flashBytes }) => flashBytes)}
            format={bytes}
          />
          <Figures title="On the air" values={of(({ airBytes }) => airBytes)} format={bytes} />
          {DISTINCT_CHIPS.map((chip) => (
            <Line
              key={chip.name}
              title={chip.label}
              cells={designs.map((design) => {
                const fit = outcomeOf(design, workload, { ...conditions, chip })?.fit;
                return fit && <FitCell fit={fit} />;
              })}
            />
          ))}
          <Line
            title="Figures"
            cells={designs.map((design) => (
              <OriginCell design={design} />
            ))}
          />
        </tbody>
      </table>
    </div>
  );
}
