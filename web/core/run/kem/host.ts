import { InputError, messageOf } from '../../base/errors';
import {
  eepromContents,
  initialContents,
  operationOf,
  outputsOf,
  type Buffers,
  type OperationName,
} from './operations';
import type { Scheme } from './scheme';

type Exported = (...pointers: number[]) => number;

export interface HostAnswer {
  /** 0, or −1 if a KEM function refused an input. Its outputs then mean nothing. */
  readonly status: number;
  readonly outputs: Buffers;
}

/** Starts a module. `name` and `what` are for the message if it is damaged, or lacks `needed`. */
export async function instantiate(
  wasm: Uint8Array,
  name: string,
  what: string,
  needed = 'memory',
): Promise<WebAssembly.Exports> {
  try {
    const { exports } = (await WebAssembly.instantiate(Uint8Array.from(wasm))).instance;
    (exports._initialize as Exported)();
    if (!(needed in exports)) throw new Error(`it has no ${needed}`);
    return exports;
  } catch (error) {
    throw new InputError(`${name} is truncated or is not ${what} (${messageOf(error)}).`);
  }
}

/** The firmware's C with portable kernels, compiled to WebAssembly for one scheme. */
export class HostBuild {
  private constructor(
    readonly scheme: Scheme,
    private readonly exports: WebAssembly.Exports,
  ) {}

  /** `name` is what messages call the file. */
  static async load(scheme: Scheme, wasm: Uint8Array, name: string): Promise<HostBuild> {
    return new HostBuild(scheme, await instantiate(wasm, name, 'the host build'));
  }

  run(op: OperationName, inputs: Buffers): Buffers {
    return this.call(op, inputs).outputs;
  }

  call(op: OperationName, inputs: Buffers): HostAnswer {
    const { scheme, exports } = this;
    const operation = operationOf(scheme, op, 'buffer');
    if (!(operation.symbol in exports)) {
      throw new InputError(`The host build of ${scheme.label} has no operation ${op}.`);
    }
    const memory = new Uint8Array((exports.memory as WebAssembly.Memory).buffer);
    const stored = eepromContents(operationOf(scheme, op, 'eeprom'), inputs);
    const eeprom = exports.host_eeprom as WebAssembly.Global | undefined;
    if (stored && eeprom) memory.set(stored, eeprom.value as number);
    let free = (exports.host_arguments as Exported)();
    const placed = initialContents(operation, inputs).map((buffer) => {
      memory.set(buffer, free);
      free += buffer.length;
      return memory.subarray(free - buffer.length, free);
    });
    const pointers = placed.map((buffer) => buffer.byteOffset);
    const status = (exports[operation.symbol] as Exported)(...pointers);
    const contents = placed.map((buffer) => buffer.slice());
    return {
      status: operation.returnsStatus ? status : 0,
      outputs: outputsOf(operation, contents),
    };
  }

  /** The mean of a few runs, because browsers blur their clocks to about the length of one. */
  milliseconds(op: OperationName, inputs: Buffers): number {
    const runs = 8;
    const start = performance.now();
    for (let i = 0; i < runs; i++) this.run(op, inputs);
    return (performance.now() - start) / runs;
  }
}
