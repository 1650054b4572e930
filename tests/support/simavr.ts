/** Runs an image's entry points in simavr, which shares nothing with our simulator. */
import { join } from 'node:path';
import { beforeAll } from 'vitest';
import { toHex } from '../../web/core/base/bytes';
import { callOf, operationIn } from '../../web/core/run/kem/calls';
import { outputsOf, type Buffers, type OperationName } from '../../web/core/run/kem/operations';
import { contentsOf } from '../../web/core/run/call';
import { ROOT, type Image } from './assets';
import { scratchFolder } from './scratch';
import { tool } from './tools';

export interface SimavrResult {
  readonly cycles: number;
  readonly stackBytes: number;
  /** What each argument points to afterwards. */
  readonly contents: readonly Uint8Array[];
  readonly outputs: Buffers;
}

const PORT_SIGNS = { in: '<', out: '>' };

/** Call at the top of a test file. */
export function simavr(): (image: Image, op: OperationName, inputs: Buffers) => SimavrResult {
  const harness = join(scratchFolder().folder, 'simavr-call');
  beforeAll(() => {
    const source = join(ROOT, 'tests/full/simavr-call.c');
    tool('cc', ['-O2', '-Wall', '-Wextra', '-Werror', source, '-o', harness, '-lsimavr']);
  }, 60_000);

  return ({ program, host, mcu, path }, op, inputs) => {
    const operation = operationIn(program, host.scheme, op);
    const { name, eeprom = new Uint8Array(), ...call } = callOf(operation, inputs);
    const args = call.args.map(contentsOf);
    const texts = call.args.map(({ port, bytes }) => (port ? PORT_SIGNS[port] : '') + toHex(bytes));
    const output = tool(harness, [mcu, path, name, toHex(eeprom), ...texts]);
    const { cycles, stackBytes, buffers } = JSON.parse(output.trimEnd().split('\n').at(-1)!);
    const bytes = Uint8Array.from(Buffer.from(buffers, 'hex'));
    let end = 0;
    const contents = args.map(({ length }) => bytes.slice(end, (end += length)));
    return { cycles, stackBytes, contents, outputs: outputsOf(operation, contents) };
  };
}
