/** Ctrl-Z, which old programmers' tools still append. */
const DOS_END_OF_FILE = '\x1a';

/**
 * A text file's characters, whether it was saved as UTF-8 or UTF-16, with or without a byte-order
 * mark. Undefined if it is not text.
 */
export function decodeTextFile(bytes: Uint8Array): string | undefined {
  const [first, second] = bytes;
  // Without a mark, UTF-16 shows in the zero half of an ASCII first character.
  const littleEndian = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const bigEndian = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  const encoding = littleEndian ? 'utf-16le' : bigEndian ? 'utf-16be' : 'utf-8';
  try {
    const decoded = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    const text = decoded.endsWith(DOS_END_OF_FILE) ? decoded.slice(0, -1) : decoded;
    // Almost any bytes decode as UTF-16, so there only Latin text counts.
    const binary = encoding === 'utf-8' ? /[^\P{Cc}\t\r\n]/u : /[^\t\r\n -~\u00a0-\u024f]/;
    return binary.test(text) ? undefined : text;
  } catch {
    return undefined;
  }
}
