import { useEffect, useState, type ReactNode } from 'react';

interface CopyButtonProps {
  readonly label: string;
  /** What it copies, for a screen reader, where the label alone does not say. */
  readonly what?: string;
  /** Undefined while there is nothing to copy. */
  readonly text: (() => string) | undefined;
}

export function CopyButton({ label, what, text }: CopyButtonProps): ReactNode {
  const [notice, setNotice] = useState<string>();
  useEffect(() => {
    if (!notice) return;
    const timer = setTimeout(() => setNotice(undefined), 2000);
    return () => clearTimeout(timer);
  }, [notice]);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text?.() ?? '');
      setNotice('Copied');
    } catch {
      setNotice('The browser refused: copy it by hand');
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
