import { expect, it } from 'vitest';
import { bytesFromSeed } from '../../web/core/kem/seed';
import { decodeTextFile } from '../../web/core/text-file';

const TEXT = '0a\u00a0bc\r\n';

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 ended by Ctrl-Z', Buffer.from(`${TEXT}\x1a`)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', Buffer.from(TEXT, 'utf16le')],
  ['UTF-16LE with a mark', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(TEXT, 'utf16le').swap16()],
  ['UTF-16BE with a mark', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('decodes %s', (_, bytes) => expect(decodeTextFile(bytes)).toBe(TEXT));

it('takes an empty file for text', () => expect(decodeTextFile(new Uint8Array())).toBe(''));

it.each([0, 1, 0xff])('takes bytes that are all %i for binary', (byte) => {
  expect(decodeTextFile(new Uint8Array(32).fill(byte))).toBeUndefined();
});

it.each([[[]], [[0xff, 0xfe]], [[0xfe, 0xff]], [[0x41, 0]], [[0, 0x41]]])(
  'takes random coins that start with %j for binary',
  (start) => {
    for (let i = 0; i < 200; i++) {
      const coins = bytesFromSeed(`${i}`, 'coins', 32);
      coins.set(start);
      expect(decodeTextFile(coins)).toBeUndefined();
    }
  },
);
