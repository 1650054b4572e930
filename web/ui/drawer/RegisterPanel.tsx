import type { ReactNode } from 'react';
import { SPL, SREG } from '../../core/program/chips';
import { POINTER_REGISTERS, wordAt } from '../../core/program/debug/effects';
import { FLAG_LETTERS } from '../../core/program/debug/instruction';
import { hexDigits } from '../../core/base/format';
import { countUp } from '../../core/base/numbers';
import type { MachineData } from '../../core/run/views/machine';
import { byteLabel } from '../../core/run/views/machine/regions';
import { Hint, Term } from '../parts/Hint';
import './registers.css';

/** From bit 0 up. */
const FLAG_MEANINGS = [
  'Carry: the result did not fit in a byte, or a subtraction borrowed.',
  'Zero: the result was 0.',
  "Negative: the result's top bit is 1.",
  'Overflow: the result did not fit in a signed byte.',
  'Sign: the true signed result is below 0.',
  'Half carry: a carry out of the low four bits.',
  'Transfer: one bit, kept for BST and BLD.',
  'Interrupts are enabled.',
] as const;

interface RegisterPanelProps {
  readonly data: MachineData;
  readonly before: Uint8Array;
  readonly onInspect: (address: number) => void;
}

const REGISTERS = countUp(32);
const FLAG_BITS = [7, 6, 5, 4, 3, 2, 1, 0];
const POINTERS = Object.entries({ ...POINTER_REGISTERS, SP: SPL });

function Value({
  name,
  digits,
  changed,
}: {
  name: string;
  digits: string;
  changed: boolean;
}): ReactNode {
  return (
    <>
      <span className="muted">{name}</span> <b data-changed={changed || undefined}>{digits}</b>
      {changed && <span className="visually-hidden"> changed</span>}
    </>
  );
}

export function RegisterPanel({ data, before, onInspect }: RegisterPanelProps): ReactNode {
  const { memory, regions } = data;
  return (
    <div className="machine-registers">
      <h2>
        <Term
          of="registers"
          here="They are shown in hexadecimal, and what the last step changed is boxed. Pick one to watch it or to find what wrote it."
        >
          Registers
        </Term>
      </h2>
      <div className="machine-flags" role="group" aria-label="Flags">
        <Term of="flags">Flags</Term>
        {FLAG_BITS.map((bit) => (
          <Hint key={bit} text={FLAG_MEANINGS[bit]} openOnTap>
            <span className="mono" tabIndex={0}>
              <Value
                name={FLAG_LETTERS[bit]}
                digits={String((memory[SREG] >> bit) & 1)}
                changed={(((memory[SREG] ^ before[SREG]) >> bit) & 1) === 1}
              />
            </span>
          </Hint>
        ))}
      </div>
      <div className="machine-register-file mono" role="group" aria-label="Registers">
        {REGISTERS.map((number) => (
          <button key={number} onClick={() => onInspect(number)}>
            <Value
              name={`r${number}`}
              digits={hexDigits(memory[number], 2)}
              changed={memory[number] !== before[number]}
            />
          </button>
        ))}
      </div>
      <div className="machine-pointers mono" role="group" aria-label="Pointers">
        {POINTERS.map(([name, low]) => {
          const target = wordAt(memory, low);
          const what = low === SPL ? 'The stack pointer' : `The pair r${low + 1}:r${low}`;
          return (
            <Hint
              key={name}
              text={`${what}. It points at: ${byteLabel(regions, target) ?? 'nothing in SRAM'}.`}
            >
              <button onClick={() => target < memory.length && onInspect(target)}>
                <Value
                  name={name}
                  digits={hexDigits(target, 4)}
                  changed={target !== wordAt(before, low)}
                />
              </button>
            </Hint>
          );
        })}
        <Hint
          text="The program counter: the byte address in flash of the next instruction."
          openOnTap
        >
          <span tabIndex={0}>
            <Value name="PC" digits={hexDigits(data.here.pcBytes, 4)} changed={false} />
          </span>
        </Hint>
      </div>
    </div>
  );
}
