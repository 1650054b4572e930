import { expect, it } from 'vitest';
import { callOf } from '../../web/core/run/kem/calls';
import { operationOf } from '../../web/core/run/kem/operations';
import { completeInputs } from '../../web/core/run/kem/seed';
import { checkCall } from '../../web/core/analysis/leaks/check';
import { DEFAULT_MAX_CYCLES } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { imagesByKernel } from '../support/assets';

const kernels = (['mac', 'keccak'] as const).flatMap((op) =>
  imagesByKernel(op)
    .filter((image) => image.constantTime !== false && op in image.recorded)
    .map((image) => ({ op, image })),
);

it.each(kernels)('no secret steers the $op kernel of $image.id', ({ op, image }) => {
  const call = callOf(operationOf(image.host.scheme, op), completeInputs(image.host, op, 'ct'));
  expect(finish(checkCall(image.program, call, DEFAULT_MAX_CYCLES))).toMatchObject({
    constantTime: true,
    secretBytes: op === 'mac' ? 3 * 392 : 200,
    cycles: image.recorded[op].cycles,
  });
});
