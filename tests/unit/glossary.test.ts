import { expect, it } from 'vitest';
import { glossaryEntries } from '../../web/ui/lessons/glossary';

/** What `term=` may say in links that are already handed out. */
const RELEASED = `
  accumulator aligned-form amdahls-law arithmetic-time avr buffers butterfly call-stack capacity
  capsule carry-byte cca clarifier code-size column confidence-interval constant-time convolution
  cpa cross-term cycles decapsulation digit dimension eeprom encapsulation energy error-locator
  fast-image flags flame-graph flash frame hash-function hashing-time high-half host-build hs
  image implicit-rejection karatsuba keccak-permutation kem key-generation known-answers lambda
  leaf limb low-half mac me melas-code ml-kem nibble noise ntt overhead pareto-front post-quantum
  private-key public-key ram-use rate recorded-figure registers security-category seed
  shared-secret sponge sram stack standard-form star-product syndrome tiny-image variance word
  word-product x25519 zeta`;

it('keeps every released link, and gives each to one entry', () => {
  const ids = glossaryEntries().map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(RELEASED.trim().split(/\s+/)));
  expect(new Set(ids).size).toBe(ids.length);
});

it('finds a word in headwords before meanings, with either apostrophe', () => {
  const found = (search: string): string[] => glossaryEntries(search).map(({ id }) => id);
  expect(found('STACK').slice(0, 3)).toEqual(['stack', 'call-stack', 'frame']);
  expect(found("law amdahl's")).toEqual(['amdahls-law']);
});

it.each([
  ['learning with errors', 'lwe'],
  ['ciphertext', 'capsule'],
  ['multiply accumulate', 'mac'],
  ['Reverse  product\u00a0scanning ', 'rps'],
  ['triple mac', 'triplemac'],
  ['274', 'check-bits'],
  ["keccak's state", 'keccaks-state'],
  ['sha–3', 'keccak'],
  ['kyber', 'ml-kem'],
  ['ram', 'sram'],
])('finds %s by its other name', (search, id) => expect(glossaryEntries(search)[0].id).toBe(id));
