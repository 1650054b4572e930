/** The build recorded each image's figures in avr8js. simavr must find the same. */
import { describe, expect, it } from 'vitest';
import { agreesWithHost, operationsIn } from '../../web/core/run/kem/calls';
import { completeInputs, DEFAULT_SEED } from '../../web/core/run/kem/seed';
import { sum } from '../../web/core/base/numbers';
import { IMAGES } from '../support/assets';
import { simavr } from '../support/simavr';

const run = simavr();

describe.each(IMAGES)('$id', (image) => {
  const { program, host, recorded } = image;

  it.each(operationsIn(program, host.scheme))(
    '$name gives the same bytes, cycles and stack in simavr',
    (operation) => {
      const inputs = completeInputs(host, operation.name, DEFAULT_SEED);
      const { cycles, stackBytes, contents } = run(image, operation.name, inputs);
      const bufferBytes = sum(
        contents.map(({ length }, i) => (operation.arguments[i].port ? 0 : length)),
      );
      expect(recorded[operation.name]).toMatchObject({ cycles, stackBytes, bufferBytes });
      const expected = host.call(operation.name, inputs);
      expect(agreesWithHost(operation, inputs, { status: 0, contents }, expected)).toBe(true);
    },
  );
});
