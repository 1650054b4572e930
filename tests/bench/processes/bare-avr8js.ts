/** The baseline: avr8js's own loop, in a process that loads none of our core. */
import { avrInstruction, CPU } from 'avr8js';
import { contend } from '../contender';

export interface BareJob {
  readonly flash: Uint16Array;
  /** The whole data space, registers first. */
  readonly data: Uint8Array;
  readonly pcWords: number;
  readonly returnWords: number;
  readonly output: { readonly address: number; readonly bytes: number };
}

// A local copy: some loaders make each import a getter.
const execute = avrInstruction;

function runTo(cpu: CPU, pcWords: number): void {
  while (cpu.pc !== pcWords) {
    execute(cpu);
    cpu.tick();
  }
}

contend(({ flash, data, pcWords, returnWords, output }: BareJob) => {
  // avr8js reads the flash's whole buffer, and a received array is a view into a larger one.
  const cpu = new CPU(flash.slice(), data.length - 0x100);
  cpu.data.set(data);
  cpu.pc = pcWords;
  return () => {
    runTo(cpu, returnWords);
    const bytes = Buffer.from(cpu.data.buffer, output.address, output.bytes);
    return { cycles: cpu.cycles, output: bytes.toString('hex') };
  };
});
