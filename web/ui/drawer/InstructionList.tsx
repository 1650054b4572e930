import { Fragment, useLayoutEffect, useRef, type ReactNode } from 'react';
import { hexDigits } from '../../core/base/format';
import type { CodePlace } from '../../core/run/views/machine/code';
import { Term } from '../parts/Hint';
import { keepInView } from '../parts/keep-in-view';

export function InstructionList({ place }: { readonly place: CodePlace }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const firstBytes = place.listing[0].pcBytes;
  useLayoutEffect(() => {
    const row = box.current?.querySelector<HTMLElement>('[aria-current]');
    if (box.current && row)
      keepInView(box.current, row.offsetTop, row.offsetHeight, 2 * row.offsetHeight);
  }, [place.pcBytes, firstBytes]);

  return (
    <div
      className="machine-instructions"
      ref={box}
      tabIndex={0}
      role="group"
      aria-label="Disassembly"
    >
      <table>
        <thead>
          <tr>
            <th>Address</th>
            <th>Instruction</th>
            <th>
              <Term means="Clock ticks that the instruction takes. With two figures, the second is for a jump or skip that is taken.">
                Cycles
              </Term>
            </th>
            <th>What it does</th>
          </tr>
        </thead>
        <tbody>
          {place.listing.map(({ pcBytes, label, name, operands, cycles, explanation }) => (
            <Fragment key={pcBytes}>
              {label !== undefined && (
                <tr>
                  <td colSpan={4} className="mono label">
                    {label}:
                  </td>
                </tr>
              )}
              <tr aria-current={pcBytes === place.pcBytes ? 'step' : undefined}>
                <td className="mono">{hexDigits(pcBytes, 4)}</td>
                <td className="mono" title={`${name} ${operands}`}>
                  <b>{name.padEnd(4)}</b> {operands}
                </td>
                <td>{cycles}</td>
                <td>{explanation}</td>
              </tr>
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}
