import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { toHex } from '../../web/core/bytes';
import { initialContents, operationOf } from '../../web/core/kem/operations';
import { completeInputs } from '../../web/core/kem/seed';
import { IMAGES, ROOT, runOnChip } from '../support/assets';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const harness = join(scratchFolder().folder, 'simavr-call');

beforeAll(() => {
  const source = join(ROOT, 'tests/full/simavr-call.c');
  tool('cc', ['-O2', '-Wall', '-Wextra', '-Werror', source, '-o', harness, '-lsimavr']);
}, 60_000);

describe.each(IMAGES)('$id', (image) => {
  it.each(image.host.scheme.operations)(
    '%s gives the same bytes, cycles and stack in simavr',
    (op) => {
      const operation = operationOf(image.host.scheme, op);
      const inputs = completeInputs(image.host, op, 'second opinion');
      const buffers = initialContents(operation, inputs).map((buffer) => toHex(buffer));
      const output = tool(harness, [image.mcu, image.path, operation.symbol, ...buffers]);

      const { cycles, stackBytes, outputs, matchesHost } = runOnChip(image, op, inputs);
      expect(matchesHost).toBe(true);
      expect(JSON.parse(output.trimEnd().split('\n').at(-1)!)).toEqual({
        cycles,
        stackBytes,
        buffers: operation.arguments
          .map(({ name }) => toHex(outputs[name] ?? inputs[name]))
          .join(''),
      });
    },
  );
});
