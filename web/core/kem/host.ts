import { InputError, messageOf } from '../errors';
import {
  initialContents,
  operationOf,
  outputsOf,
  type Buffers,
  type OperationName,
} from './operations';
import type { Scheme } from './schemes';

type Exported = (...pointers: number[]) => number;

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
    const operation = operationOf(this.scheme, op);
    const memory = new Uint8Array((this.exports.memory as WebAssembly.Memory).buffer);
    let free = (this.exports.host_arguments as Exported)();
    const placed = initialContents(operation, inputs).map((buffer) => {
      memory.set(buffer, free);
      free += buffer.length;
      return memory.subarray(free - buffer.length, free);
    });
    (this.exports[operation.symbol] as Exported)(...placed.map((buffer) => buffer.byteOffset));
    return outputsOf(
      operation,
      placed.map((buffer) => buffer.slice()),
    );
  }

  /** The mean of a few runs, because browsers blur their clocks to about the length of one. */
  milliseconds(op: OperationName, inputs: Buffers): number {
    const runs = 8;
    const start = performance.now();
    for (let i = 0; i < runs; i++) this.run(op, inputs);
    return (performance.now() - start) / runs;
  }
}
