import type { CPU } from 'avr8js';
import type { Chip } from '../../program/chips';
import type { IoMap } from '../../program/io-maps';
import { afterWrite, register, type Peripheral } from './peripheral';

/** Reading the first gives input. Writing the others sets its offset, and gives output. */
export const PORT_REGISTERS = ['GPIOR0', 'GPIOR1', 'GPIOR2'] as const;

export function hasPort(io: IoMap): boolean {
  return PORT_REGISTERS.every((name) => name in io.registers);
}

export function describeNoPort({ label }: Chip): string {
  return `The ${label} has no GPIOR registers, through which the public key and capsule would pass.`;
}

/**
 * No part of a real chip: a store outside it, for messages that its SRAM cannot hold. Until a call
 * connects it, its registers are the plain ones of the data sheet. See firmware/common/port.s.
 */
export class Port implements Peripheral {
  readonly events = [];
  /** A write replaces this array, so a snapshot needs no copy. */
  output: Uint8Array = new Uint8Array();
  private input: Uint8Array = new Uint8Array();
  private connected = false;
  private offset = 0;
  private outputLimit = 0;

  constructor(cpu: CPU, io: IoMap) {
    if (!hasPort(io)) return;
    const [input, offset, output] = PORT_REGISTERS.map((name) => register(io, name));
    cpu.readHooks[input] = () =>
      this.connected ? (this.input.at(this.offset++) ?? 0) : cpu.data[input];
    afterWrite(cpu, offset, () => {
      if (this.connected) this.offset = ((this.offset >> 8) & 0xff) | (cpu.data[offset] << 8);
    });
    afterWrite(cpu, output, () => {
      if (this.output.length >= this.outputLimit) return;
      const longer = new Uint8Array(this.output.length + 1).fill(cpu.data[output], -1);
      longer.set(this.output);
      this.output = longer;
    });
  }

  /** It keeps one byte more than `outputBytes`, so that too long an output is not taken for right. */
  connect(input: Uint8Array, outputBytes: number): void {
    this.connected = true;
    this.input = input;
    this.outputLimit = outputBytes + 1;
  }
}
