import { expect, it } from 'vitest';
import { toHex } from '../../web/core/bytes';
import { bytesFromSeed } from '../../web/core/kem/seed';
import { threebears } from '../support/cli';
import { scratchFolder } from '../support/scratch';

const scratch = scratchFolder();
const PK = bytesFromSeed('file', 'pk', 804);
const HEX = toHex(PK);
const LINES = HEX.replace(/.{64}/g, '$&\r\n');

it.each([
  ['raw bytes', PK],
  ['hex', `${HEX}\n`],
  ['upper-case hex in CRLF lines', LINES.toUpperCase()],
  ['a C array', `{ ${HEX.replace(/../g, '0x$&, ')}};`],
  ['UTF-8 with a byte-order mark', `\ufeff${LINES}`],
  ['UTF-16, as PowerShell redirects it', Buffer.from(`\ufeff${LINES}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${LINES}`, 'utf16le').swap16()],
])('@file reads %s', async (_, contents) => {
  const path = scratch.write('a key é.txt', contents);
  const args = [
    'run',
    'hs-bbear',
    '--op',
    'encaps',
    '--pk',
    `@${path}`,
    '--max-cycles',
    '1',
    '--json',
  ];
  const { status, out, error } = await threebears(args);
  expect([status, error]).toEqual([0, '']);
  expect(JSON.parse(out).operations[0].inputs.pk).toBe(HEX);
});
