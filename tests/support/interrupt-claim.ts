import { expect } from 'vitest';
import { FLAG, SREG } from '../../web/core/program/chips';
import {
  eepromContents,
  initialContents,
  operationOf,
  outputsOf,
  type Buffers,
  type OperationName,
} from '../../web/core/run/kem/operations';
import { completeInputs, DEFAULT_SEED } from '../../web/core/run/kem/seed';
import type { Image } from './assets';
import { callInterrupted } from './interrupts';

/** An interrupt costs 17 cycles, and follows an instruction of at least one. */
const SLOWDOWN = 18;

export function interruptedCase(
  { host }: Image,
  op: OperationName,
): { inputs: Buffers; expected: Buffers } {
  const inputs = completeInputs(host, op, DEFAULT_SEED);
  return { inputs, expected: host.run(op, inputs) };
}

export function expectToSurviveInterrupts(image: Image, op: OperationName): void {
  const { program, host, recorded } = image;
  const operation = operationOf(host.scheme, op, program.keyPlace);
  const { inputs, expected } = interruptedCase(image, op);
  const { call, interrupts, ownStackBytes } = callInterrupted(
    program,
    operation.symbol,
    initialContents(operation, inputs),
    SLOWDOWN * recorded[op].cycles,
    eepromContents(operation, inputs),
  );
  expect(call.machine.stop).toEqual({ reason: 'returned' });

  const contents = call.buffers.map((_, i) => call.read(i));
  const outputs = outputsOf(operation, contents);
  for (const [name, bytes] of Object.entries(expected)) {
    expect(operation.agree(outputs[name], bytes), name).toBe(true);
  }
  // Any more would mean that an interrupt came between the two halves of a write to SP.
  expect(ownStackBytes).toBe(recorded[op].stackBytes);
  // Instructions average under two cycles, so interrupts were not simply masked.
  expect(interrupts).toBeGreaterThan(recorded[op].cycles / 2);
  expect(call.machine.cpu.data[SREG] & FLAG.I).toBe(FLAG.I);
}
