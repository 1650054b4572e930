/** Cells that the tables share. */
import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { formatDifference, formatMilliseconds } from '../../core/base/format';
import { differences, type Design } from '../../core/analysis/tradeoffs/design';
import {
  describeEvidence,
  describeFit,
  explainFit,
  type Fit,
} from '../../core/analysis/tradeoffs/fit';
import { CLOCK } from '../links/common-fields';
import { formatLink } from '../links/hash';
import { Term } from '../parts/Hint';
import type { TradeoffsState } from './tradeoffs-link';

export function Change({
  value,
  base,
}: {
  readonly value: number;
  readonly base: number | undefined;
}): ReactNode {
  if (!base) return null;
  return (
    <span className="trade-change">{value === base ? '=' : formatDifference(value, base)}</span>
  );
}

export function FitCell({ fit }: { readonly fit: Fit }): ReactNode {
  const sums = explainFit(fit).map((line) => <p key={line}>{line}</p>);
  return (
    <>
      <span className={fit.fits ? 'good' : 'bad'}>
        <Term means={sums}>
          {fit.fits ? '✓' : '✗'} {describeFit(fit)}
        </Term>
      </span>
      <small data-evidence={fit.evidence}>{describeEvidence(fit)}</small>
      {fit.eepromWriteMs > 0 && (
        <small>+ {formatMilliseconds(fit.eepromWriteMs)} to store a key in EEPROM</small>
      )}
    </>
  );
}

export function OriginCell({ design }: { readonly design: Design }): ReactNode {
  if (design.origin === 'recorded') return 'recorded';
  const trouble = [...design.problems, ...differences(design)];
  return (
    <>
      measured here
      {trouble.length === 0 && <small className="good">✓ as recorded</small>}
      {trouble.map((text) => (
        <small key={text} className="bad trade-wraps">
          ≠ {text}
        </small>
      ))}
    </>
  );
}

interface OpenLinksProps {
  readonly image: ImageEntry;
  readonly state: TradeoffsState;
}

export function OpenLinks({ image, state: { workload, conditions } }: OpenLinksProps): ReactNode {
  const op = workload in image.recorded ? workload : 'keygen';
  const values = { image: image.id, ...CLOCK.write(conditions.clockMHz) };
  const screens = {
    Profile: formatLink('profile', { ...values, op }),
    Step: formatLink('step', { ...values, op }),
    Exchange: formatLink('exchange', values),
  };
  return (
    <span className="trade-links">
      {Object.entries(screens).map(([name, href]) => (
        <a key={name} href={href} aria-label={`${name}: ${image.label}`}>
          {name}
        </a>
      ))}
      <a
        href={`firmware/${image.file}`}
        download={image.file}
        aria-label={`ELF: download ${image.label}`}
      >
        ELF
      </a>
    </span>
  );
}
