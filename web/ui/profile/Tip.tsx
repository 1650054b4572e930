import type { ReactNode } from 'react';
import type { Pointer } from '../parts/pointer';

/** What is under the pointer. It keeps to the side of the pointer that has more room. */
export function Tip({
  clientX,
  clientY,
  children,
}: Pointer & { readonly children: ReactNode }): ReactNode {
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
