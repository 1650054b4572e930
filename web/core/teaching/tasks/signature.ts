/** A task's function, from its prototype in C. */
import { InputError, quoted } from '../../base/errors';
import { formatCount } from '../../base/format';
import { argumentRegisters, resultRegister } from '../../run/passing';
import { Line } from './line';

const MAX_BUFFER_BYTES = 1024;

/** What formulas call the value that the function returns, and the count of a repeated case. */
export const [RESULT, TURN] = ['result', 'turn'];

/** A number, or the contents of a buffer read as one, with its lowest byte first. */
export interface Slot {
  readonly name: string;
  readonly bytes: number;
  readonly signed: boolean;
  readonly buffer: boolean;
}

export interface Parameter extends Slot {
  /** A buffer that is not `const`. */
  readonly written: boolean;
  /** The lowest of the registers that hold it, or its address. */
  readonly register: number;
}

export interface Signature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly result: (Slot & { readonly register: number }) | undefined;
}

function readType(line: Line): Pick<Slot, 'bytes' | 'signed'> {
  const [, unsigned, bits] = /^(u?)int(8|16|32|64)_t$/.exec(line.peek() ?? '') ?? [];
  if (bits === undefined) line.refuse('a type from uint8_t to uint64_t, or int8_t to int64_t,');
  line.take();
  return { bytes: Number(bits) / 8, signed: !unsigned };
}

function readParameter(line: Line): Omit<Parameter, 'register'> {
  const constant = line.accept('const');
  const { bytes, signed } = readType(line);
  const pointer = line.accept('*');
  const name = line.name();
  if ([RESULT, TURN].includes(name) || name.endsWith("'"))
    throw new InputError(`A parameter cannot be called ${quoted(name)}.`);
  if (pointer || !line.accept('['))
    return { name, bytes, signed, buffer: pointer, written: pointer && !constant };
  const length = Number(line.take()) * bytes;
  if (!(Number.isInteger(length) && length > 0 && length <= MAX_BUFFER_BYTES)) {
    const most = formatCount(MAX_BUFFER_BYTES);
    throw new InputError(`${name} needs a length in its brackets, of at most ${most} bytes.`);
  }
  line.expect(']');
  return { name, bytes: length, signed: false, buffer: true, written: !constant };
}

export function parseSignature(text: string): Signature {
  const line = new Line(text);
  const type = line.accept('void') ? undefined : readType(line);
  const name = line.name();
  line.expect('(');
  const listed = line.list(() => readParameter(line));
  line.expect(')');
  line.accept(';');
  line.end();

  const twice = listed.find((it, i) => listed.findIndex((other) => other.name === it.name) < i);
  if (twice) throw new InputError(`Two parameters are called ${quoted(twice.name)}.`);
  const registers = argumentRegisters(listed.map(({ buffer, bytes }) => (buffer ? 2 : bytes)));
  const parameters = listed.map((parameter, i) => {
    const register = registers[i];
    if (register !== undefined) return { ...parameter, register };
    throw new InputError(`${parameter.name} does not fit the 18 registers that hold arguments.`);
  });
  if (!type && !parameters.some(({ written }) => written))
    throw new InputError('The function must return a number, or take a buffer that is not const.');
  const register = resultRegister(type?.bytes ?? 0);
  return { name, parameters, result: type && { ...type, name: RESULT, buffer: false, register } };
}

/** What formulas call a buffer's contents after the call. */
export function afterwards(name: string): string {
  return `${name}'`;
}

/** Such as `r25:r24`. */
export function registersOf({ register, bytes, buffer }: Slot & { register: number }): string {
  const top = register + (buffer ? 2 : bytes) - 1;
  return top === register ? `r${top}` : `r${top}${top > register + 1 ? '…' : ':'}r${register}`;
}
