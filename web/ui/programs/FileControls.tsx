import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { quoted } from '../../core/base/errors';
import { likeliestChip } from '../../core/program/load';
import type { Origin } from '../../core/run/subject';
import { Problem } from '../parts/Problem';
import './files.css';
import { Refusal } from './Refusal';
import type { FileOpening } from './useFileOpening';

/** What became of the last file, if it did not simply open. */
export function FileNotices({ opening }: { readonly opening: FileOpening }): ReactNode {
  const { refusal, waiting, dragging, chooseChip, dismiss } = opening;
  const notice = useRef<HTMLDivElement>(null);
  const likeliest = useMemo(
    () => waiting?.chips && likeliestChip(waiting.bytes, waiting.chips),
    [waiting],
  );
  useEffect(() => {
    notice.current?.scrollIntoView({ block: 'nearest' });
    if (waiting) notice.current?.querySelector<HTMLElement>('.primary')?.focus();
  }, [waiting]);
  return (
    <>
      {dragging && (
        <div className="drop-target">
          <strong>Drop an ELF, an Intel HEX or a saved run</strong>
          It never leaves this browser.
        </div>
      )}
      {refusal && <Refusal reason={refusal} onDismiss={dismiss} />}
      {waiting && (
        <div
          ref={notice}
          className="card row chip-question"
          role="group"
          aria-labelledby="which-chip"
        >
          <strong id="which-chip">Which chip is {waiting.origin.name} for?</strong>
          <span className="muted">The file does not say.</span>
          {waiting.chips?.map(({ name, label }) => (
            <button
              key={name}
              className={name === likeliest?.name ? 'button primary' : 'button'}
              onClick={() => chooseChip(name)}
            >
              {label}
            </button>
          ))}
          <button className="link push" onClick={dismiss}>
            Leave it unopened
          </button>
        </div>
      )}
    </>
  );
}

const LONGEST_FILE_NAME = 255;

export function MissingFile({ origin }: { readonly origin: Origin }): ReactNode {
  return (
    <Problem>
      This link is to {quoted(origin.name, LONGEST_FILE_NAME)}, a local file, which no link can
      hold. Drop it here again, and it opens as it was.
    </Problem>
  );
}
