/** The C between the kernels, called by symbol at edges that no seed would reach. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decode } from '../../web/core/program/opcodes';
import { flipBits, fromLittleEndian, toLittleEndian } from '../../web/core/base/bytes';
import { fromAligned, LAMBDA, N, toAligned } from '../../web/core/schemes/threebears/model/field';
import { melasEncode } from '../../web/core/schemes/threebears/model/melas';
import { image, PAPER } from '../support/assets';
import { auditCall, type Audit } from '../support/audit';
import { element } from '../support/mac-cases';

const { program } = image('hs-bbear');
const REDUCED = [0n, 1n, LAMBDA - 1n, LAMBDA, LAMBDA + 1n, N - LAMBDA, N - 1n];
const UNREDUCED = [N, N + 1n, LAMBDA ** 2n - 1n, LAMBDA ** 2n, N + LAMBDA, 2n * N - 1n];

const paths = new Map<string, Audit['path']>();

/** Also checks that all calls of one function run the same instructions. */
function call(symbol: string, ...contents: Uint8Array[]): Audit {
  const audit = auditCall(program, symbol, contents);
  if (!paths.has(symbol)) paths.set(symbol, audit.path);
  expect(audit).toMatchObject({ path: paths.get(symbol), breaches: [] });
  return audit;
}

describe('elements', () => {
  it('are reduced from anywhere in [0, 2N)', () => {
    for (const value of [
      ...REDUCED,
      ...UNREDUCED,
      ...fc.sample(element, { seed: 4, numRuns: 50 }),
    ]) {
      expect(call('element_reduce', toAligned(value)).contents[0]).toEqual(toAligned(value % N));
    }
  });

  it('are added with a carry across the gap between the halves', () => {
    for (const [r, a] of REDUCED.flatMap((r) => REDUCED.map((a) => [r, a]))) {
      expect(call('element_add', toAligned(r), toAligned(a)).contents[0]).toEqual(toAligned(r + a));
    }
  });

  it('are decoded and encoded', () => {
    for (const value of [...REDUCED, N, LAMBDA ** 2n - 1n]) {
      const encoded = toLittleEndian(value, 390);
      const [decoded] = call('element_decode', new Uint8Array(392).fill(0xee), encoded).contents;
      expect(fromAligned(decoded)).toBe(value);
      expect(decoded[195]).toBe(0);
      expect(call('element_encode', new Uint8Array(390), decoded).contents[0]).toEqual(encoded);
    }
  });

  it('differ from any encoding but their own, a non-canonical one included', () => {
    const differs = (value: bigint, encoded: Uint8Array): boolean =>
      (call('element_difference', toAligned(value), encoded).returnValue & 0xff) !== 0;
    const encoded = toLittleEndian(N - 1n, 390);
    expect(differs(N - 1n, encoded)).toBe(false);
    for (const bit of [0, 1559, 1560, 3119]) {
      expect(differs(N - 1n, flipBits(encoded, [bit]))).toBe(true);
    }
    expect(differs(0n, toLittleEndian(N, 390))).toBe(true);
  });
});

describe.each([0n, 2n ** 256n - 1n, 3n ** 161n])('the Melas code, message %#', (message) => {
  const word = toLittleEndian(melasEncode(message), 35);

  it('encodes', () => {
    expect(call('melas_encode', toLittleEndian(message, 35)).contents[0]).toEqual(word);
  });

  it('corrects up to two errors at the ends of the message and of the check bits', () => {
    for (const errors of [[], [0], [255], [256], [273], [0, 1], [0, 273], [255, 256], [256, 273]]) {
      const [corrected] = call('melas_correct', flipBits(word, errors)).contents;
      expect(fromLittleEndian(corrected.subarray(0, 32)), errors.join()).toBe(message);
    }
  });
});

// avr-gcc extends a sign with SBRC and a second instruction. That takes equal time either way,
// but is another sequence of instructions, and a rarely negative value would hide it from a run.
it.each(PAPER)('$id never skips on a sign bit', ({ program: { flash, functions } }) => {
  const found = functions.flatMap(({ name, startBytes, endBytes }) => {
    const places: string[] = [];
    for (let pc = startBytes >> 1; 2 * pc < endBytes; pc += decode(flash[pc])?.words ?? 1) {
      const skipsOnBit = ['sbrc', 'sbrs'].includes(decode(flash[pc])?.mnemonic ?? '');
      if (skipsOnBit && (flash[pc] & 7) === 7) places.push(name);
    }
    return places;
  });
  expect(found).toEqual([]);
});
