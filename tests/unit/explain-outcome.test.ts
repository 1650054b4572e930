import { expect, it } from 'vitest';
import { explainOutcome } from '../../web/core/schemes/threebears/explain-outcome';
import type { ExchangeOutcome } from '../../web/core/schemes/threebears/outcome';
import { SCHEMES } from '../../web/core/schemes/schemes';

const CLEAN: ExchangeOutcome = {
  secretsMatch: true,
  altered: { pk: false, ct: false },
  wrongBits: [],
  messageRecovered: true,
  rejected: false,
};
const LOST = { secretsMatch: false, messageRecovered: false, wrongBits: [1, 2, 3] };
const PK = { altered: { pk: true, ct: false } };
const CT = { altered: { pk: false, ct: true } };

it.each<[string, boolean, Partial<ExchangeOutcome>, RegExp]>([
  ['a changed capsule that breaks CPA', false, { ...LOST, ...CT }, /^Alice misread 3 of/],
  [
    'three errors that spare the message',
    false,
    { ...CT, wrongBits: [256, 257, 258] },
    /more than the Melas code mends/,
  ],
  ['a changed key that CCA accepts', true, PK, /lost in rounding/],
  ['another matrix seed under CPA', false, { ...PK, secretsMatch: false }, /own matrix seed/],
])('gives the cause of %s', (_, cca, outcome, why) => {
  const scheme = SCHEMES.find((candidate) => candidate.cca === cca)!;
  expect(explainOutcome({ ...CLEAN, ...outcome }, scheme).why).toMatch(why);
});
