/** Runs a call one instruction at a time, and keeps what an observer could learn from it. */
import { FLAG, SREG } from '../../web/core/program/chips';
import type { Program } from '../../web/core/program/program';
import { equalBytes, toHex } from '../../web/core/base/bytes';
import { callOf } from '../../web/core/run/kem/calls';
import type { Firmware } from '../../web/core/run/kem/operation-run';
import {
  operationOf,
  outputsOf,
  type Buffers,
  type OperationName,
} from '../../web/core/run/kem/operations';
import { contentsOf } from '../../web/core/run/call';
import { DEFAULT_MAX_CYCLES, type Run } from '../../web/core/run/run';
import { startCall } from './calls';

const CALL_SAVED = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29];
const PAINT = 0xc3;

export interface Audit {
  /** What each argument points to afterwards. */
  readonly contents: readonly Uint8Array[];
  readonly returnValue: number;
  /** A hash of the address of every instruction run, in order. */
  readonly path: { readonly cycles: number; readonly hash: number };
  /** The registers, the flags and the dead stack afterwards, as hex. */
  readonly leftovers: Readonly<Record<'registers' | 'stack', string>>;
  /** Breaches of the calling convention, and writes to memory that is not the function's. */
  readonly breaches: readonly string[];
}

/** Call before a run. After it, the result lists breaches of the calling convention. */
export function watchConvention(call: Run): () => string[] {
  const { cpu, stack, program } = call.machine;
  const { data } = cpu;
  for (const register of CALL_SAVED) data[register] = 0x80 + register;
  data.fill(PAINT, stack.floor, cpu.SP + 1);
  const before = data.slice();
  const changed = (start: number, end?: number): boolean =>
    !equalBytes(before.subarray(start, end), data.subarray(start, end));
  return () =>
    Object.entries({
      ...Object.fromEntries(CALL_SAVED.map((n) => [`r${n} changed`, changed(n, n + 1)])),
      'r1 is not zero': data[1] !== 0,
      'the interrupt flag changed': ((data[SREG] ^ before[SREG]) & FLAG.I) !== 0,
      'static data changed': changed(program.chip.ramStart, program.freeRamStart),
      'free memory changed': changed(stack.floor, stack.lowest + 1),
      "the caller's stack changed": changed(call.callerSp + 1),
    }).flatMap(([breach, found]) => (found ? [breach] : []));
}

export function auditCall(
  program: Program,
  symbol: string,
  contents: readonly Uint8Array[],
  eeprom?: Uint8Array,
): Audit {
  const call = startCall(program, symbol, contents, eeprom);
  const { machine } = call;
  const { cpu, stack } = machine;
  const { data } = cpu;
  const breaches = watchConvention(call);

  let hash = 0;
  while (!machine.stop && cpu.cycles < DEFAULT_MAX_CYCLES) {
    hash = Math.imul(hash ^ cpu.pc, 0x9e3779b1);
    hash ^= hash >>> 15;
    machine.step();
  }
  if (machine.stop?.reason !== 'returned') {
    throw new Error(`${symbol} did not return: ${JSON.stringify(machine.stop)}`);
  }

  return {
    contents: contents.map((_, i) => call.read(i)),
    returnValue: call.returnValue,
    path: { cycles: cpu.cycles, hash },
    leftovers: {
      registers: toHex(Uint8Array.of(...data.subarray(0, 32), data[SREG])),
      stack: toHex(data.subarray(stack.lowest + 1)),
    },
    breaches: breaches(),
  };
}

/** `symbol` replaces the operation's own entry point. A changed input counts as a breach. */
export function auditOperation(
  { program, host }: Firmware,
  op: OperationName,
  inputs: Buffers,
  symbol?: string,
): Audit & { readonly outputs: Buffers } {
  const operation = operationOf(host.scheme, op, program.keyPlace);
  const { args, eeprom } = callOf(operation, inputs);
  const audit = auditCall(program, symbol ?? operation.symbol, args.map(contentsOf), eeprom);
  const changedInputs = operation.arguments
    .filter(
      ({ name, direction }, i) =>
        direction === 'in' && !equalBytes(audit.contents[i], inputs[name]),
    )
    .map(({ name }) => `input ${name} changed`);
  return {
    ...audit,
    outputs: outputsOf(operation, audit.contents),
    breaches: [...audit.breaches, ...changedInputs],
  };
}
