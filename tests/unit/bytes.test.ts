import { describe, expect, it } from 'vitest';
import { flipBits, fromLittleEndian, parseHex, toLittleEndian } from '../../web/core/base/bytes';
import { refusal } from '../support/refusal';

describe('parseHex', () => {
  it.each([
    '0aBc0DeF',
    ' 0a bc\t0d ef ',
    '0abc\r\n0def\r\n',
    '0x0ABC0DEF',
    '0X0a, 0Xbc, 0X0d, 0Xef,',
    '0x0a0xbc0x0d0xef',
    '{ 0xa, 0xbc, 0xd, 0xef };',
    '0a:bc:0d:ef',
    '"0abc0def"',
    '\ufeff0a\u00a0bc\u200b0def',
  ])('reads %j', (text) => {
    expect(parseHex(text, 'The key', 4)).toEqual(Uint8Array.of(0x0a, 0xbc, 0x0d, 0xef));
  });

  it.each([
    ['', 'The key must be 4 bytes, but has 0 bytes.'],
    ['0a', 'The key must be 4 bytes, but has 1 byte.'],
    ['0abc0def00', 'The key must be 4 bytes, but has 5 bytes.'],
    ['0abc0de', 'The key must be 4 bytes, but has an odd number of hex digits (7).'],
    ['0abcOdef', 'The key is not hex: it has "O" after 4 digits.'],
    ['0a🐻', 'The key is not hex: it has "🐻" after 2 digits.'],
    ['0\x1b[2J', 'The key is not hex: it has "\\u{1b}" after 1 digit.'],
  ])('refuses %j', (text, message) => {
    expect(refusal(() => parseHex(text, 'The key', 4))).toBe(message);
  });

  it('refuses a huge text by its length', () => {
    expect(refusal(() => parseHex('0'.repeat(1e6), 'The key', 4))).toContain('too long');
  });
});

it.each([
  [0n, []],
  [0x0102n, [2, 1, 0]],
  [0xffn, [255]],
])('writes and reads %i, least significant byte first', (value, bytes) => {
  expect(toLittleEndian(value, bytes.length)).toEqual(Uint8Array.from(bytes));
  expect(fromLittleEndian(Uint8Array.from(bytes))).toBe(value);
});

it("writes a negative number in two's complement", () => {
  expect(toLittleEndian(-2n, 2)).toEqual(Uint8Array.of(0xfe, 0xff));
});

it('flips bits in a copy, even of a Buffer', () => {
  const original = Buffer.of(0, 0);
  expect(flipBits(original, [0, 15])).toEqual(Uint8Array.of(1, 0x80));
  expect(original).toEqual(Buffer.of(0, 0));
});
