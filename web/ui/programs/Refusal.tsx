import { useEffect, useRef, type ReactNode } from 'react';
import { Problem } from '../parts/Problem';
import './files.css';

interface RefusalProps {
  readonly reason: string;
  readonly onDismiss: () => void;
}

/** Why a file was not taken. It comes into view, since a file can be dropped anywhere. */
export function Refusal({ reason, onDismiss }: RefusalProps): ReactNode {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    notice.current?.scrollIntoView({ block: 'nearest' });
  }, [reason]);
  return (
    <div ref={notice} className="refusal">
      <Problem>{reason}</Problem>
      <button className="button" onClick={onDismiss}>
        Dismiss
      </button>
    </div>
  );
}
