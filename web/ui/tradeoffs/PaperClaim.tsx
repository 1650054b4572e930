import type { ReactNode } from 'react';
import { outcomeOf } from '../../core/analysis/tradeoffs/comparison';
import { DEFAULT_CONDITIONS } from '../../core/analysis/tradeoffs/conditions';
import type { Design, Workload } from '../../core/analysis/tradeoffs/design';
import type { Fit } from '../../core/analysis/tradeoffs/fit';
import { formatCount, formatList } from '../../core/base/format';
import { chipNamed, sramBytes } from '../../core/program/chips';
import { KEM_OPERATIONS, OPERATION_LABELS } from '../../core/run/kem/operations';
import { paperRowOf } from '../../core/schemes/threebears/paper';
import { Bar } from '../parts/Bar';
import { Line, Table } from '../parts/Table';
import { FitCell, OriginCell } from './cells';
import { MeasureButton } from './MeasureButton';
import type { Measurements } from './useMeasurements';

const CHIP = chipNamed('atmega128');
/** A bar's whole width, as a multiple of the chip's RAM. */
const BAR_SPAN = 1.25;

function fitOf(design: Design, workload: Workload): Fit | undefined {
  return outcomeOf(design, workload, { ...DEFAULT_CONDITIONS, chip: CHIP })?.fit;
}

function RamBar({ fit }: { readonly fit: Fit }): ReactNode {
  const [{ needed, available, parts }] = fit.budgets;
  return (
    <>
      <Bar
        values={[needed - parts.buffers, parts.buffers]}
        whole={BAR_SPAN * available}
        limit={available}
      />
      <span className={fit.fits ? undefined : 'bad'}>
        {formatCount(needed - parts.buffers)} + {formatCount(parts.buffers)} = {formatCount(needed)}{' '}
        B {fit.fits ? '✓' : '✗'}
      </span>
    </>
  );
}

const TITLES = ['Image', ...KEM_OPERATIONS.map((op) => OPERATION_LABELS[op]), 'Verdict', 'Figures'];
const COLUMNS = TITLES.map((title) => ({ title, words: true }));

function lineOf(design: Design): ReactNode {
  const whole = fitOf(design, 'exchange');
  const cells = [
    <strong>{design.image.label}</strong>,
    ...KEM_OPERATIONS.map((op) => fitOf(design, op)).map((fit) => fit && <RamBar fit={fit} />),
    whole && <FitCell fit={whole} />,
    <OriginCell design={design} />,
  ];
  return <Line key={design.image.id} cells={cells} />;
}

function finding(designs: readonly Design[]): string {
  const those = (fits: boolean, phrase: string): string[] => {
    const some = designs.filter((design) => fitOf(design, 'exchange')?.fits === fits);
    const names = formatList(some.map(({ image }) => image.label));
    return some.length > 0 ? [`${phrase} for ${names}.`] : [];
  };
  return [...those(true, 'Yes'), ...those(false, 'No')].join(' ');
}

interface PaperClaimProps {
  readonly designs: readonly Design[];
  readonly measurements: Measurements;
}

/** The paper's images against the 4 KB chip that its conclusion names. */
export function PaperClaim({ designs, measurements }: PaperClaimProps): ReactNode {
  const built = designs.filter(({ image }) => image.mcu === CHIP.name);
  const papers = designs.filter(({ image }) => paperRowOf(image));
  return (
    <section className="card stack" aria-labelledby="trade-claim">
      <div className="row">
        <h2 id="trade-claim">Does BabyBear fit the 4 KB {CHIP.label}?</h2>
        {built.length > 0 && (
          <MeasureButton
            className="button push"
            images={built.map(({ image }) => image)}
            place={CHIP.label}
            measurements={measurements}
          >
            Run it on that chip
          </MeasureButton>
        )}
      </div>
      <p className="prose">
        <strong>{finding(papers)}</strong> The paper concludes that it does, from the stack of its
        low-RAM version. A real caller also holds the keys and the capsule. Each bar is the image’s
        own RAM (solid) plus those buffers (striped), against a line at the chip’s{' '}
        {formatCount(sramBytes(CHIP))} bytes.
      </p>
      <Table label={`RAM on the ${CHIP.label}`} className="trade-table" columns={COLUMNS} stacks>
        {[...built, ...papers].map(lineOf)}
      </Table>
    </section>
  );
}
