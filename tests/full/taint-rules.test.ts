import { expect, it } from 'vitest';
import { decode } from '../../web/core/program/opcodes';
import { trySoundness } from '../support/taint-trials';

it('never calls public what a secret can change, for any opcode', () => {
  let compared = 0;
  for (let opcode = 0; opcode <= 0xffff; opcode++) {
    if (decode(opcode)) compared += trySoundness(opcode, 2);
  }
  expect(compared).toBeGreaterThan(120_000);
});
