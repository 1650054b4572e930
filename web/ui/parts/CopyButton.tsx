import { useEffect, useState, type ReactNode } from 'react';
import { heldBack } from './unapplied';

interface CopyButtonProps {
  readonly label: string;
  /** What it copies, for a screen reader, where the label alone does not say. */
  readonly what?: string;
  /** Undefined while there is nothing to copy. A promise may find that there is none. */
  readonly text: (() => string | Promise<string | undefined>) | undefined;
  /** For a text that is not on the screen, and so cannot be copied by hand. */
  readonly onRefused?: (text: string) => void;
}

export function CopyButton({ label, what, text, onRefused }: CopyButtonProps): ReactNode {
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => setNotice(undefined), 2000);
    return () => clearTimeout(timer);
  }, [notice]);

  const copy = async (): Promise<void> => {
    if (heldBack()) return setNotice('Not copied');
    const copied = await text?.();
    if (copied === undefined) return;
    try {
      await navigator.clipboard.writeText(copied);
      setNotice('Copied');
    } catch {
      if (onRefused) onRefused(copied);
      else setNotice('The browser refused: copy it by hand');
    }
  };
  return (
    <button
      className="button page-only"
      data-screen-only
      disabled={!text}
      aria-live="polite"
      onClick={() => void copy()}
    >
      {notice ?? label}
      {what && <span className="visually-hidden"> {what}</span>}
    </button>
  );
}
