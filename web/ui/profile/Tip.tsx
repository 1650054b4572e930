import type { ReactNode } from 'react';

interface TipProps {
  /** The pointer's place in the window. */
  readonly clientX: number;
  readonly clientY: number;
  readonly children: ReactNode;
}

/** What is under the pointer. It keeps to the side of the pointer that has more room. */
export function Tip({ clientX, clientY, children }: TipProps): ReactNode {
  const side =
    clientX < innerWidth / 2 ? { left: clientX + 14 } : { right: innerWidth - clientX + 14 };
  return (
    <div
      className="hint chart-tip figure"
      aria-hidden="true"
      style={{ top: clientY + 14, ...side }}
    >
      {children}
    </div>
  );
}
