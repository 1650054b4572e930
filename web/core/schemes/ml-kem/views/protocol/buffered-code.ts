/** Follows ml-kem/kem.c and pke.c, whose keys and capsule lie in RAM. */
import { formatCount } from '../../../../base/format';
import { byteArgument, type Call } from '../../../protocol/calls';
import { indicesOf, letterOf, nameOf } from '../../../protocol/names';
import { elementStep } from '../../../protocol/steps';
import type { Step } from '../../../protocol/story';
import { COEFFICIENTS, Q } from '../../model/ntt';
import { WHOLE } from './forms';
import { spongeUse } from './hashes';
import type { Reference } from './reference';
import { mlKemTeller } from './story';

function checkStep(call: Call, { tooLarge }: Reference): Step {
  const q = formatCount(Q);
  const culprit =
    tooLarge &&
    `Coefficient ${tooLarge.index % COEFFICIENTS} of ${nameOf('t', Math.floor(tooLarge.index / COEFFICIENTS))} is ${formatCount(tooLarge.value)}, which is not below ${q}`;
  return elementStep(
    call,
    { agrees: (call.result === 0) === Boolean(tooLarge) },
    {
      title: 'Check the public key',
      announcement: 'check the public key',
      doing: `Checking that every 12-bit number in the public key is below ${q}`,
      done:
        call.result === 0
          ? `${culprit ?? 'A number is too large'}, so the key is refused`
          : `Every number in the public key is below ${q}`,
    },
  );
}

export const BUFFERED_TELLER = mlKemTeller({
  symbols: [
    ...['mlkem_hash_key', 'mlkem_rejection_secret', 'mlkem_key_is_reduced', 'mlkem_sample_secret'],
    ...['mlkem_add_matrix_product', 'mlkem_add_packed_product', 'mlkem_reduce'],
  ],
  memory:
    'Room on the stack for one secret vector and one sum. The matrix and the errors are used as they leave the sponge, and the keys are read where they lie.',
  makers: ({ run, reference, elements, hashes }) => ({
    mlkem_key_is_reduced: (call) => checkStep(call, reference),
    mlkem_hash_key: (call) => hashes.key(call),
    mlkem_rejection_secret: (call) => hashes.capsule(call, false),
    mlkem_sample_secret: (call) => elements.sample(call, WHOLE),
    mlkem_reduce: (call) => elements.reduce(call),
    mlkem_add_matrix_product: (call) => {
      const entry = reference.matrixEntry(byteArgument(call, 3), byteArgument(call, 4));
      return elements.multiply(call, call.args[0], WHOLE, {
        factors: [entry, elements.ledger.use(call.args[1], call)],
        sponge: spongeUse(run, call, entry.name, 'SHAKE128'),
      });
    },
    mlkem_add_packed_product: (call) => {
      const operand = elements.ledger.use(call.args[1], call);
      const letter = letterOf(operand.name) === 'u' ? 's' : 't';
      const factors = [reference.keyEntry(letter, indicesOf(operand.name)[0]), operand];
      return elements.multiply(call, call.args[0], WHOLE, { factors });
    },
  }),
});
