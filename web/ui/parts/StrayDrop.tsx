import { useEffect, useState, type ReactNode } from 'react';
import { formatLink } from '../links/hash';
import { Problem } from './Problem';

/** For a screen that takes no files. The browser would otherwise leave the page to show one. */
export function StrayDrop(): ReactNode {
  const [dropped, setDropped] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const keepPage = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') setDropped(true);
    };
    for (const type of ['dragover', 'drop'] as const)
      window.addEventListener(type, keepPage, { signal: listening.signal });
    window.addEventListener('hashchange', () => setDropped(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    dropped && (
      <Problem>
        This screen takes no files. Drop an ELF or HEX file on{' '}
        <a href={formatLink('profile', {})}>Profile</a> or{' '}
        <a href={formatLink('step', {})}>Step through</a>.
      </Problem>
    )
  );
}
