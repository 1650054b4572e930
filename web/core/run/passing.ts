/** Where a call's buffers and arguments go, by avr-gcc's convention. */
import type { Machine } from '../avr/machine';
import { InputError, printable } from '../base/errors';
import { formatCount } from '../base/format';
import { sum } from '../base/numbers';
import { returnAddressBytes } from '../program/chips';
import { allocatorOf } from '../program/allocator';
import { symbolsNamed, type Program } from '../program/program';
import {
  argumentName,
  contentsOf,
  isPointer,
  MAX_ARGUMENTS,
  roomFor,
  type Call,
  type CallArgument,
  type NamedBuffer,
} from './call';
import { lendingAdvice, lentPlaces } from './lending';

/** Arguments fill the registers downward from r25 to r8. */
const ABOVE_ARGUMENTS = 26;
const LOWEST_ARGUMENT_REGISTER = 8;

/** The lower of the pair that holds the first argument, and later a result of one or two bytes. */
export const FIRST_ARGUMENT_REGISTER = ABOVE_ARGUMENTS - 2;
const MOST_ARGUMENTS_READ = 7;

/** A function's arguments at its first instruction, if none has more than two bytes. */
export function argumentsIn(data: Uint8Array): number[] {
  return Array.from({ length: MOST_ARGUMENTS_READ }, (_, i) => {
    const register = FIRST_ARGUMENT_REGISTER - 2 * i;
    return data[register] | (data[register + 1] << 8);
  });
}

export interface Passed {
  /** What each argument points to. A number's has no bytes. */
  readonly buffers: readonly NamedBuffer[];
  /** Where each argument's `bytes` lie: in its buffer, in registers or on the stack. */
  readonly places: readonly NamedBuffer[];
  /** Where each number or pointer itself lies. */
  readonly slots: readonly number[];
}

/** The lowest register of a function's result, which takes 2, 4 or 8 of them. */
export function resultRegister(bytes: number): number {
  return ABOVE_ARGUMENTS - Math.max(2, 2 ** Math.ceil(Math.log2(bytes)));
}

/** The lowest register of each argument of these sizes. Once one goes on the stack, so do the rest. */
export function argumentRegisters(sizes: readonly number[]): (number | undefined)[] {
  let next = ABOVE_ARGUMENTS;
  return sizes.map((bytes) => {
    next -= bytes + (bytes % 2);
    return next >= LOWEST_ARGUMENT_REGISTER ? next : undefined;
  });
}

/** What the function itself is handed. */
function handedOver(argument: CallArgument, address: number): Uint8Array {
  if (argument.kind !== 'value' && argument.byValue) return argument.bytes;
  const word = argument.kind === 'value' ? argument.value : address;
  return Uint8Array.of(word, word >> 8);
}

/** avr-libc's, or one's own: the linker defines `__heap_start` only for code that asks for it. */
export function hasAllocator(program: Program): boolean {
  return allocatorOf(program) !== undefined || symbolsNamed(program, '__heap_start').length > 0;
}

function requireRoom(machine: Machine, call: Call, needed: number): void {
  const { program, cpu, stack } = machine;
  const free = cpu.SP + 1 - returnAddressBytes(program.chip) - stack.limit;
  if (needed <= Math.max(0, free)) return;
  const lack = `The buffers of ${printable(call.name)} need ${formatCount(needed)} bytes, but the ${program.chip.label} has ${formatCount(Math.max(0, free))} free.`;
  throw new InputError(`${lack} ${lendingAdvice(program, call)}`.trim());
}

/**
 * Buffers lie from the end of static data upward. The heap starts there too, so a program with an
 * allocator has them on the caller's stack, as if they were `main`'s own. Leaves SP where the
 * caller has it just before its CALL.
 */
export function passArguments(machine: Machine, call: Call): Passed {
  const { cpu, stack, program } = machine;
  const { args, variadic } = call;
  if (args.length > MAX_ARGUMENTS) {
    throw new InputError(`A function can be given at most ${MAX_ARGUMENTS} arguments.`);
  }
  const lent = lentPlaces(program, call);
  const gaps = args.map((argument) => (isPointer(argument) ? argument.gapBytes : undefined));
  const bufferBytes = sum(
    args.map((argument, i) => (lent[i] ? 0 : (gaps[i] ?? 0) + roomFor(argument))),
  );
  const sizes = args.map((argument) => handedOver(argument, 0).length);
  const registers = variadic ? [] : argumentRegisters(sizes);
  const stackedBytes = sum(sizes.filter((_, i) => registers[i] === undefined));
  requireRoom(machine, call, bufferBytes + stackedBytes);

  let next = stack.floor;
  if (hasAllocator(program)) next = (cpu.SP -= bufferBytes) + 1;
  else stack.floor += bufferBytes;
  const buffers = args.map((argument, i): NamedBuffer => {
    const bytes = roomFor(argument);
    const address = lent[i]?.address ?? (next += (gaps[i] ?? 0) + bytes) - bytes;
    cpu.data.set(contentsOf(argument).subarray(0, bytes), address);
    const name = argumentName(argument, i);
    return { name, address, bytes, lent: lent[i] && true, gapBytes: gaps[i] };
  });

  next = (cpu.SP -= stackedBytes) + 1;
  const slots = sizes.map((bytes, i) => registers[i] ?? (next += bytes) - bytes);
  const places = buffers.map((buffer, i) => {
    const [register, address] = [registers[i], slots[i]];
    if (register !== undefined && sizes[i] % 2) cpu.data[register + sizes[i]] = 0;
    cpu.data.set(handedOver(args[i], buffer.address), address);
    return buffer.bytes > 0 ? buffer : { ...buffer, address, bytes: sizes[i] };
  });
  return { buffers, places, slots };
}
