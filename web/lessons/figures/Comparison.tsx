/** The two comparisons of firmware/examples/leaky_compare.c, timed and checked for leaks. */
import type { ReactNode } from 'react';
import helpersText from '../../../firmware/common/constant_time.h?raw';
import exampleText from '../../../firmware/examples/leaky_compare.c?raw';
import type { LeakReport } from '../../core/analysis/leaks/check';
import { isLeak } from '../../core/analysis/leaks/findings';
import { summarise } from '../../core/analysis/leaks/wording';
import { seededContents } from '../../core/run/arguments';
import type { Call } from '../../core/run/call';
import '../../ui/checks/checks.css';
import { EXAMPLE, exampleLine, LEAKY_SUBJECT } from '../../ui/checks/example';
import { FindingsTable } from '../../ui/checks/FindingsTable';
import type { RunPlan } from '../../ui/lessons/run-store';
import { Tick } from '../../ui/step/Agreement';
import { Bars } from './Bars';
import './comparison.css';
import { Figure } from './Figure';

export const TAG_BYTES = 16;
const SHOWN_GUESSES = [0, 1, 2, 8, TAG_BYTES - 1];

export interface TimedComparison {
  readonly name: string;
  /** By how many leading bytes of the guess are right, from none to all. */
  readonly cycles: readonly number[];
  /** The check of the guess with no right byte. */
  readonly report: LeakReport;
  readonly leaks: number;
}

export function comparison(name: string): RunPlan<TimedComparison> {
  return {
    async start({ seed, job }) {
      const tag = seededContents(seed, 0, TAG_BYTES);
      const calls = Array.from({ length: TAG_BYTES + 1 }, (_, right): Call => {
        const guess = tag.map((byte, i) => (i < right ? byte : ~byte));
        return {
          name,
          args: [
            { kind: 'secret', bytes: tag },
            { kind: 'public', bytes: guess },
          ],
        };
      });
      const timed = await job.run('checks', 'findLeaks', [LEAKY_SUBJECT, calls]);
      const report = await job.run('checks', 'findLeaks', [LEAKY_SUBJECT, calls.slice(0, 1)]);
      const leaks = report.findings.filter(isLeak).length;
      return { name, cycles: timed.calls.map(({ cycles }) => cycles), report, leaks };
    },
  };
}

interface ComparisonProps {
  readonly of: TimedComparison;
}

/** A C function, from its type to its closing brace. */
function functionIn(text: string, name: string): string {
  const start = text.search(new RegExp(`uint8_t ${name}\\(`));
  if (start < 0) throw new Error(`The source has no function ${name}.`);
  return text.slice(start, text.indexOf('\n}', start) + 2);
}

function Source({ children }: { readonly children: string }): ReactNode {
  return (
    <pre className="lesson-c small">
      <code>{children}</code>
    </pre>
  );
}

export function ComparisonSource({ of }: { readonly of: { readonly name: string } }): ReactNode {
  return <Source>{functionIn(exampleText, of.name)}</Source>;
}

/** What `ct_difference` does on a 32-bit processor, which the chip's code does not hold. */
const FOR_WIDE_WORDS = /^ {4}if \(HAS_WIDE_WORDS\) \{$[^]*?^ {4}\}\n/m;

/** With the two helpers that do its work. */
export function MendedSource(): ReactNode {
  const onChip = helpersText.replace(FOR_WIDE_WORDS, '');
  const helpers = ['ct_difference', 'ct_mask_if_zero'].map((name) => functionIn(onChip, name));
  return <Source>{[...helpers, functionIn(exampleText, EXAMPLE.twin)].join('\n\n')}</Source>;
}

export function ComparisonTimes({ of: { cycles } }: ComparisonProps): ReactNode {
  const bars = SHOWN_GUESSES.map((right) => ({
    label: `${right} of ${TAG_BYTES}`,
    value: cycles[right],
  }));
  return <Bars title="Cycles, by how many leading bytes are right" bars={bars} />;
}

export function ComparisonVerdict({ of: { report } }: ComparisonProps): ReactNode {
  return <Tick holds={report.constantTime}>{summarise(report).headline}</Tick>;
}

export function ComparisonFindings({ of }: ComparisonProps): ReactNode {
  return (
    <Figure caption="The constant-time check, run just now. Profile has it for any firmware.">
      <ComparisonSource of={of} />
      <ComparisonVerdict of={of} />
      <div className="check-panel lesson-findings">
        <FindingsTable findings={of.report.findings} lineText={exampleLine} brief />
      </div>
    </Figure>
  );
}
