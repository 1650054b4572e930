/** The firmware's entry points, described once for the chip, the host build and the command line. */
import type { KeyPlace } from '../../program/program';
import { equalBytes } from '../../base/bytes';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import type { Kernel } from './kernel';
import {
  input,
  KEM_SYMBOLS,
  output,
  publicInput,
  type Argument,
  type Buffers,
  type Operation,
  type OperationName,
} from './entry-points';
import type { Scheme } from './scheme';

export * from './entry-points';

/** Where a program of this scheme reads the public key, given where the program says it does. */
export function keyPlaceOf(scheme: Scheme, declared: KeyPlace | undefined): KeyPlace {
  return declared ?? (scheme.decapsNeedsPublicKey ? 'eeprom' : scheme.streams ? 'port' : 'buffer');
}

export function findKernel({ kernels }: Scheme, name: OperationName): Kernel | undefined {
  return kernels.find((kernel) => kernel.name === name);
}

export function kernelOf(scheme: Scheme, name: OperationName): Kernel {
  const kernel = findKernel(scheme, name);
  if (kernel) return kernel;
  throw new InputError(`${scheme.label} has no operation ${name}.`);
}

/** To call a program's entry point, use `operationIn`, which knows where its key is. */
export function operationOf(scheme: Scheme, name: OperationName, keyPlace?: KeyPlace): Operation {
  const { bytes } = scheme;
  const place = keyPlaceOf(scheme, keyPlace);
  const message = (it: Argument): Argument =>
    place === 'port' ? { ...it, port: isInput(it) ? 'in' : 'out' } : it;
  const pk = message(publicInput('pk', bytes.pk));
  const keyInEeprom = place === 'eeprom';
  const kem = { name, returnsStatus: true, agree: equalBytes };
  switch (name) {
    case 'keygen':
      return {
        ...kem,
        symbol: KEM_SYMBOLS.keygen,
        arguments: [
          message(output('pk', bytes.pk)),
          output('sk', bytes.sk),
          input('coins', bytes.keygenCoins),
        ],
      };
    case 'encaps':
      return {
        ...kem,
        symbol: KEM_SYMBOLS.encaps,
        arguments: [
          message(output('ct', bytes.ct)),
          output('ss', bytes.ss),
          keyInEeprom ? { name: 'pk', bytes: 0, direction: 'unused' } : pk,
          input('coins', bytes.encapsCoins),
        ],
        inEeprom: keyInEeprom ? pk : undefined,
      };
    case 'decaps':
      return {
        ...kem,
        symbol: KEM_SYMBOLS.decaps,
        arguments: [
          output('ss', bytes.ss),
          message(publicInput('ct', bytes.ct)),
          { ...input('sk', bytes.sk), publicParts: scheme.privateKey.publicParts },
        ],
        inEeprom: scheme.decapsNeedsPublicKey ? pk : undefined,
      };
    default:
      return kernelOf(scheme, name);
  }
}

function requireInput(
  operation: Operation,
  { name, bytes }: Argument,
  inputs: Buffers,
): Uint8Array {
  if (!(name in inputs) || inputs[name].length !== bytes) {
    throw new InputError(`${operation.name} needs ${name} of ${plural(bytes, 'byte')}.`);
  }
  operation.checkInput?.(inputs[name], `Operand ${name}`);
  return inputs[name];
}

export function isInput({ direction }: Argument): boolean {
  return direction === 'in' || direction === 'in-out';
}

export function isOutput({ direction }: Argument): boolean {
  return direction === 'out' || direction === 'in-out';
}

/** What each argument's buffer holds before the call. */
export function initialContents(operation: Operation, inputs: Buffers): Uint8Array[] {
  return operation.arguments.map((argument) =>
    isInput(argument) ? requireInput(operation, argument, inputs) : new Uint8Array(argument.bytes),
  );
}

/** What the caller stores from EEPROM address 0 before the call, if anything. */
export function eepromContents(operation: Operation, inputs: Buffers): Uint8Array | undefined {
  return operation.inEeprom && requireInput(operation, operation.inEeprom, inputs);
}

/** Those of `inputs` that the operation reads. */
export function inputsOf(operation: Operation, inputs: Buffers): Buffers {
  const read = [...operation.arguments.filter(isInput), operation.inEeprom];
  return Object.fromEntries(
    Object.entries(inputs).filter(([name]) => read.some((argument) => argument?.name === name)),
  );
}

/** Picks the outputs from what each argument's buffer holds after the call. */
export function outputsOf(operation: Operation, contents: readonly Uint8Array[]): Buffers {
  return Object.fromEntries(
    operation.arguments.flatMap((argument, i) =>
      isOutput(argument) ? [[argument.name, contents[i]]] : [],
    ),
  );
}
