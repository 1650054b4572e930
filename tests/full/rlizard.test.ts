/** The longer RLizard runs. They use simavr. */
import { expect, it } from 'vitest';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { image } from '../support/assets';
import { expectCapsules, expectRlizardVectors, expectSame } from '../support/rlizard-cases';
import { THREE_BLOCKS } from '../support/rlizard-cases';
import * as model from '../support/rlizard-model';
import { simavr } from '../support/simavr';

const run = simavr();
const IMAGES = [image('rlizard-ct'), image('rlizard-alg5')];
const keys = model.keygen(bytesFromSeed('rlizard', 'keys', 32));

it.each(IMAGES)('$id gives the vectors', (firmware) => {
  expectRlizardVectors((op, inputs) => run(firmware, op, inputs).outputs);
});

it('rlizard-ct opens a capsule whose r needs three blocks', () => {
  expectCapsules((op, inputs) => run(IMAGES[0], op, inputs).outputs, keys, THREE_BLOCKS);
});

it.each(IMAGES)('$id ignores the spare bits of a public key', (firmware) => {
  const [pk, coins] = [bytesFromSeed('malformed', 'pk', 4096), new Uint8Array(32)];
  expectSame(run(firmware, 'encaps', { pk, coins }).outputs, model.encaps(pk, coins));
});

it('rlizard-ct rejects a capsule in the time that it takes to accept one', () => {
  const ct = bytesFromSeed('hostile', 'ct', 2080);
  const { outputs, cycles } = run(IMAGES[0], 'decaps', { ...keys, ct });
  expectSame(outputs, model.decaps(keys.sk, keys.pk, ct));
  expect(cycles).toBe(IMAGES[0].recorded.decaps.cycles);
});
