/** Cells that the tables share. */
import type { ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { formatDifference } from '../../core/base/format';
import { describeChoices } from '../../core/analysis/tradeoffs/choices';
import { differences, type Design } from '../../core/analysis/tradeoffs/design';
import {
  describeEvidence,
  describeFit,
  explainFit,
  timeNotes,
  type Fit,
} from '../../core/analysis/tradeoffs/fit';
import { isDesign } from '../../core/run/catalogue';
import { originOf } from '../../core/run/subject';
import { ElfLink } from '../designs/ElfLink';
import { workbenchLink } from '../designs/links';
import { CLOCK } from '../links/common-fields';
import { formatLink } from '../links/hash';
import { originValues } from '../links/subject-fields';
import { OUTSIDE_RAM } from '../../core/run/kem/explain-image';
import { Term } from '../parts/Hint';
import { keepLocalFile } from '../programs/local-files';
import type { TradeoffsState } from './tradeoffs-link';
import { yourFile } from './your-files';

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
  const sums = [...explainFit(fit), ...fit.outside].map((line) => <p key={line}>{line}</p>);
  return (
    <>
      <span className={fit.fits ? 'good' : 'bad'}>
        <Term means={sums}>
          {fit.fits ? '✓' : '✗'} {describeFit(fit)}
        </Term>
      </span>
      <small data-evidence={fit.evidence}>{describeEvidence(fit)}</small>
      {fit.outside.length > 0 && <small>{OUTSIDE_RAM}</small>}
      {timeNotes(fit).map((note) => (
        <small key={note}>{note}</small>
      ))}
    </>
  );
}

/** The choices of one of our images, or what a user's file says of its compiler and flags. */
export function describeBuild({ image, yours }: Design): string {
  return yours && !isDesign(image)
    ? printable(`Compiler: ${image.compiler}. Flags: ${image.flags}.`)
    : describeChoices(image);
}

export function OriginCell({ design }: { readonly design: Design }): ReactNode {
  if (design.origin === 'recorded') return 'recorded';
  const trouble = [...design.problems, ...differences(design)];
  return (
    <>
      measured here
      {trouble.length === 0 && !design.yours && <small className="good">✓ as recorded</small>}
      {trouble.map((text) => (
        <small key={text} className="bad trade-wraps">
          ≠ {printable(text)}
        </small>
      ))}
    </>
  );
}

interface OpenLinksProps {
  readonly design: Design;
  readonly state: TradeoffsState;
}

export function OpenLinks({ design, state: { workload, conditions } }: OpenLinksProps): ReactNode {
  const { image } = design;
  const op =
    workload in image.recorded ? workload : (Object.keys(image.recorded).at(0) ?? 'keygen');
  const yours = design.yours && yourFile(image.id);
  if (yours) {
    const { file, told } = yours;
    const origin = originValues(file.origin);
    const values = {
      ...origin,
      mcu: told.mcu,
      namespace: told.namespace,
      lend: told.lend?.join(' '),
      op,
    };
    return (
      <span className="trade-links">
        <a
          href={formatLink('profile', { ...values, ...CLOCK.write(conditions.clockMHz) })}
          aria-label={`Profile: ${image.label}`}
          onClick={() => keepLocalFile(file)}
        >
          Profile
        </a>
      </span>
    );
  }
  const values = { ...originValues(originOf(image)), ...CLOCK.write(conditions.clockMHz) };
  const screens = {
    Profile: formatLink('profile', { ...values, op }),
    Step: formatLink('step', { ...values, op }),
    Exchange: formatLink('exchange', values),
    Change: workbenchLink(image),
  };
  return (
    <span className="trade-links">
      {Object.entries(screens).map(([name, href]) => (
        <a key={name} href={href} aria-label={`${name}: ${image.label}`}>
          {name}
        </a>
      ))}
      <ElfLink image={image} aria-label={`ELF: download ${image.label}`}>
        ELF
      </ElfLink>
    </span>
  );
}
