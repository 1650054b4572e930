import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { MAX_ELF_BYTES } from '../core/avr/elf';
import { MAX_HEX_CHARACTERS, parseHex } from '../core/bytes';
import type { ReadAsset } from '../core/catalogue';
import { ENCODING_ADVICE, InputError, messageOf } from '../core/errors';
import { formatCount, plural } from '../core/format';

const CAUSES: Readonly<Partial<Record<string, string>>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

const WRITE_FAILURES: Readonly<Partial<Record<string, string>>> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder is a file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** Reads no further than the limit, so that a pipe or a huge file is refused as fast as any. */
export function readLimited(path: string, maxBytes: number): Uint8Array {
  const buffer = Buffer.allocUnsafe(maxBytes + 1);
  let length = 0;
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    for (let count = 1; count > 0 && length <= maxBytes; length += count) {
      count = readSync(file, buffer, length, buffer.length - length, null);
    }
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new InputError(`Cannot read ${path}: ${cause}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
  if (length > maxBytes) {
    throw new InputError(`${path} is too big: the limit is ${formatCount(maxBytes)} bytes.`);
  }
  return new Uint8Array(buffer.subarray(0, length));
}

export function writeText(path: string, text: string, flag = 'w'): void {
  try {
    writeFileSync(path, text, { flag });
  } catch (error) {
    const cause = WRITE_FAILURES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new InputError(`Cannot write ${path}: ${cause}.`);
  }
}

/** Refuses a bad path before long work, and leaves what a file holds. */
export function requireWritable(path: string): void {
  writeText(path, '', 'a');
}

export function assetsIn(folder: string): ReadAsset {
  return (path) => Promise.resolve().then(() => readLimited(join(folder, path), MAX_ELF_BYTES));
}

/** Some DOS tools end a file with it. */
const CTRL_Z = '\x1a';

/** Raw bytes decode to control characters, or after a chance byte-order mark to no ASCII at all. */
function isRaw(text: string): boolean {
  return /[^\P{Cc}\t\r\n]|\ufffd/u.test(text) || (text.length > 1 && !/[\s -~]{2}/.test(text));
}

/** Characters that alternate with zeros are no key, even if there are just as many bytes. */
const SPACED_BY_ZEROS = /^\0?(?:[\s -~]\0)+[\s -~]?$/;

/** An option's bytes: hex, or `@file` for a file of hex text or of the raw bytes. */
export function readBytesOption(value: string, option: string, expectedBytes: number): Uint8Array {
  if (!value.startsWith('@')) return parseHex(value, option, expectedBytes);
  const what = `${option} ${value}`;
  const contents = readLimited(value.slice(1), MAX_HEX_CHARACTERS);
  const decoded = legacyHookDecode(contents);
  const text = decoded.endsWith(CTRL_Z) ? decoded.slice(0, -1) : decoded;
  if (!isRaw(text)) return parseHex(text, what, expectedBytes);
  if (SPACED_BY_ZEROS.test(text)) {
    throw new InputError(`${what} is not hex: every second byte is zero. ${ENCODING_ADVICE}`);
  }
  if (contents.length === expectedBytes) return contents;
  throw new InputError(
    `${what} must be ${plural(expectedBytes, 'byte')}, raw or as hex, but has ${plural(contents.length, 'raw byte')}.`,
  );
}
