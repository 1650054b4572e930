import { describe, expect, it } from 'vitest';
import { KEM_OPERATIONS } from '../../web/core/run/kem/operations';
import { PAPER_IMAGES } from '../../web/core/schemes/threebears/paper';
import { image, IMAGES, runOnChip } from '../support/assets';
import { kemCases } from '../support/kem-cases';

const RAM_LIMIT_BYTES = 800;
const UNO_RAM_BYTES = 2048;

describe.each([
  ['tiny-bbear', 'me-bbear'],
  ['tiny-bbear-1284', 'me-bbear'],
  ['tiny-bbear-eph', 'me-bbear-eph'],
])('%s', (id, paperId) => {
  const { recorded, program } = image(id);
  const { reported } = PAPER_IMAGES.find((paper) => paper.id === paperId)!;

  it.each(KEM_OPERATIONS)("does %s in 800 bytes, and in fewer cycles than the paper's ME", (op) => {
    expect(recorded[op]!.stackBytes + program.staticRamBytes).toBeLessThanOrEqual(RAM_LIMIT_BYTES);
    expect(recorded[op]!.cycles).toBeLessThan(reported.cycles[op]);
  });
});

it('keeps MamaBear and PapaBear in 800 bytes too', () => {
  for (const { recorded, program } of IMAGES.filter(({ noise }) => noise === 'packed')) {
    const stackBytes = Math.max(...KEM_OPERATIONS.map((op) => recorded[op]!.stackBytes));
    expect(stackBytes + program.staticRamBytes).toBeLessThanOrEqual(RAM_LIMIT_BYTES);
  }
});

it("makes a whole exchange on the ATmega328P, with the caller's buffers in its 2 KB", () => {
  const uno = image('tiny-bbear');
  expect(uno.program.chip.name).toBe('atmega328p');
  const cases = kemCases(uno.host.scheme);
  for (const what of ['an ordinary seed', 'an ordinary key', 'an intact capsule']) {
    const { op, inputs, expected } = cases.find((kemCase) => kemCase.what === what)!;
    const { outputs, matchesHost, ramBytes, bufferBytes } = runOnChip(uno, op, inputs);
    expect(outputs).toEqual(expected);
    expect(matchesHost).toBe(true);
    expect(ramBytes + bufferBytes).toBeLessThanOrEqual(UNO_RAM_BYTES);
  }
});
