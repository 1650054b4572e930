import type { ReactNode } from 'react';
import { chipNamed } from '../../core/avr/chips';
import type { ExampleEntry } from '../../core/catalogue';
import { formatCount } from '../../core/format';

export function ExampleNote({ example }: { readonly example: ExampleEntry }): ReactNode {
  const { file, hexFile, mcu, clockHz, baud } = example;
  return (
    <p className="small example-note">
      An example of a dropped file. Get it as{' '}
      <a href={`firmware/${file}`} download>
        ELF
      </a>
      {hexFile && (
        <>
          {' or '}
          <a href={`firmware/${hexFile}`} download>
            HEX
          </a>
        </>
      )}
      , for an {chipNamed(mcu).label}
      {clockHz && ` at ${clockHz / 1e6} MHz`}
      {baud && ` and ${formatCount(baud)} baud`}.{' '}
      <strong>It has been run in simulators only.</strong>
    </p>
  );
}
