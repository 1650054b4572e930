import type { ReactNode } from 'react';
import { describeKeyStorage, formatWriteTime, portNotes } from '../../core/run/kem/explain-image';
import { formatBytes, formatChipTime, formatCount } from '../../core/base/format';
import { KEM_OPERATIONS, OPERATION_LABELS, type KemOperation } from '../../core/run/kem/operations';
import { paperRowOf } from '../../core/schemes/threebears/paper';
import { keyStorageOfImage } from '../../core/schemes/schemes';
import { Term } from '../parts/Hint';
import { momentLink } from '../step/step-link';
import { hasEnded } from './messages';
import './operation-meter.css';
import { REJECTION_HASH_NOTE } from './paper-metrics';
import type { PanelProps } from './useExchange';
import { WorkStrip } from './WorkStrip';

function statusOf({ run }: PanelProps, op: KemOperation): string {
  if (run.results[op]) return 'done';
  if (run.active?.op !== op) return hasEnded(run) ? 'not run' : 'waiting';
  return run.paused ? 'paused' : run.status;
}

/** One operation on one chip: its live cycle counter, its RAM, and where its cycles go. */
export function OperationMeter(props: PanelProps & { readonly op: KemOperation }): ReactNode {
  const { op, state, run, scheme } = props;
  const result = run.results[op];
  const {
    cycles = 0,
    stackBytes = 0,
    spans = [],
  } = result ?? (run.active?.op === op ? run.active : {});
  const status = statusOf(props, op);
  const reported = paperRowOf(state.image)?.reported;
  // A design has no record of an operation that fails.
  const recorded = op in state.image.recorded ? state.image.recorded[op] : undefined;
  const spread = recorded?.spread;
  const callbackCycles = result?.callbackCycles;
  const storage = keyStorageOfImage(state.image, op);
  return (
    <div className={`operation-meter ${op}`} data-status={status} data-testid={op}>
      <header>
        <h3>
          <span className="step-number">{KEM_OPERATIONS.indexOf(op) + 1}</span>
          <Term of={op}>{OPERATION_LABELS[op]}</Term>
        </h3>
        <span className="figure small">
          {status === 'done' || status === 'running' ? (
            <>
              <strong>{formatBytes(result?.ramBytes ?? stackBytes)}</strong>{' '}
              <Term of="ram">RAM</Term>
            </>
          ) : (
            <span className="muted">{status}</span>
          )}
        </span>
      </header>
      <p className="figure counter">
        <strong data-testid="cycles">{formatCount(cycles)}</strong> <Term of="cycles">cycles</Term>
        <span className="push">{formatChipTime(cycles, state.clockMHz)}</span>
      </p>
      {callbackCycles !== undefined && (
        <p className="reported figure muted small">
          {formatCount(callbackCycles)} of them in{' '}
          <Term means={portNotes(scheme, callbackCycles).join(' ')}>callbacks</Term>
        </p>
      )}
      {reported && (
        <p className="reported page-only figure muted small">
          {op === 'decaps' && scheme.cca ? (
            <Term means={REJECTION_HASH_NOTE}>Paper*</Term>
          ) : (
            'Paper'
          )}
          : {formatCount(reported.cycles[op])} cycles, {formatBytes(reported.ramBytes[op])} RAM
        </p>
      )}
      {spread && spread.min < spread.max && (
        <p className="reported page-only figure muted small">
          <Term
            means={`Its time depends on ${state.image.constantTime === false ? 'secrets' : 'public data'}. These are the least and most cycles over ${spread.seeds} other seeds, recorded when the image was built. The median is ${formatCount(spread.median)}.`}
          >
            Other seeds
          </Term>
          : {formatCount(spread.min)} to {formatCount(spread.max)}
        </p>
      )}
      {storage && (
        <p className="reported page-only figure muted small">
          First, {formatWriteTime(storage)} to store the key in{' '}
          <Term means={describeKeyStorage(storage)}>EEPROM</Term>
        </p>
      )}
      <WorkStrip
        label={OPERATION_LABELS[op]}
        spans={spans}
        linkTo={(cycle) => momentLink({ ...state, op }, cycle, state.clockMHz)}
        cycles={cycles}
        totalCycles={result?.cycles ?? Math.max(cycles, recorded?.cycles ?? 1)}
      />
    </div>
  );
}
