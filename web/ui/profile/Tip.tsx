import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { Pointer } from '../parts/pointer';

/** What is under the pointer. It keeps to the side of the pointer that has more room. */
export function Tip({
  clientX,
  clientY,
  children,
}: Pointer & { readonly children: ReactNode }): ReactNode {
  const side =
    clientX < innerWidth / 2 ? { left: clientX + 14 } : { right: innerWidth - clientX + 14 };
  // Inside a box that is scaled, it would be placed from that box and not from the window.
  return createPortal(
    <div
      className="hint chart-tip figure"
      aria-hidden="true"
      style={{ top: clientY + 14, ...side }}
    >
      {children}
    </div>,
    document.body,
  );
}
