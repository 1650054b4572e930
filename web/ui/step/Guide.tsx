import { useId, useRef, type ReactNode } from 'react';
import { formatLink } from '../links/hash';

const STOPS = [
  {
    title: 'Multiply by hand',
    text: 'A toy model in decimal. Press → and see Z0, Z1 and Z2 each add up one column.',
    values: { op: 'toy', grain: 'line' },
  },
  {
    title: 'The same on the chip',
    text: 'ME (memory-efficient) does just that with 3120-bit numbers, in 49 columns.',
    values: { op: 'mac' },
  },
  {
    title: "Karatsuba's trick",
    text: 'HS (high-speed) makes three half-size products in place of four. The toy again.',
    values: { image: 'hs-bbear', op: 'toy' },
  },
  {
    title: 'Race them',
    text: 'Press Play. HS finishes first, and pays for it in RAM.',
    values: { op: 'mac', view: 'compare' },
  },
  {
    title: 'What it is all for',
    text: 'Alice opens a capsule, with these multiplications at its heart.',
    values: { image: 'hs-bbear', op: 'decaps', view: 'protocol' },
  },
  {
    title: 'Where most cycles go',
    text: 'Hashing costs more than multiplying. Press → for each step of Keccak, which does it.',
    values: { image: 'hs-bbear', op: 'keccak', view: 'keccak', grain: 'keccak-step' },
  },
  {
    title: "The standard's way",
    text: 'ML-KEM multiplies with the NTT: seven layers of butterflies. Press → for each layer.',
    values: { image: 'ml-kem-512', op: 'keygen', view: 'ntt', grain: 'layer' },
  },
];

/** A first visit's way through the screen. */
export function Guide(): ReactNode {
  const id = useId();
  const popover = useRef<HTMLDivElement>(null);
  return (
    <>
      <button className="button primary" popoverTarget={id}>
        Start here
      </button>
      <div ref={popover} id={id} className="card dropdown step-guide" popover="auto">
        <p>
          ThreeBears keeps multiplying two huge numbers and adding the product to a third. That is
          one MAC, or multiply-accumulate. Take these in order:
        </p>
        <ol>
          {STOPS.map(({ title, text, values }) => (
            <li key={title}>
              <a href={formatLink('step', values)} onClick={() => popover.current?.hidePopover()}>
                {title}
              </a>
              <p>{text}</p>
            </li>
          ))}
        </ol>
      </div>
    </>
  );
}
