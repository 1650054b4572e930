import { InputError, messageOf } from '../errors';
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

/** The firmware's C with portable kernels, compiled to WebAssembly for one scheme. */
export class HostBuild {
  private constructor(
    readonly scheme: Scheme,
    private readonly exports: WebAssembly.Exports,
  ) {}

  /** `name` is what messages call the file. */
  static async load(scheme: Scheme, wasm: Uint8Array, name: string): Promise<HostBuild> {
    try {
      const { instance } = await WebAssembly.instantiate(Uint8Array.from(wasm));
      (instance.exports._initialize as Exported)();
      return new HostBuild(scheme, instance.exports);
    } catch (error) {
      throw new InputError(`${name} is truncated or is not the host build (${messageOf(error)}).`);
    }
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
    if (stored && 'host_eeprom' in exports) memory.set(stored, this.addressOf('host_eeprom'));
    let free = this.addressOf('host_arguments');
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

  /** The module may export an array, or a function that returns it. */
  private addressOf(name: string): number {
    const exported = this.exports[name];
    return typeof exported === 'function'
      ? (exported as Exported)()
      : ((exported as WebAssembly.Global).value as number);
  }
}
