/** The standard and aligned forms of an element. AVR paper, Section 3.2 and Figure 1. */
import { hexDigits } from '../../../../base/format';
import type { Shape } from '../../model/shape';

export type Form = 'standard' | 'aligned';
export type Forms = Readonly<Record<Form, Uint8Array>>;
export type ByteRole = 'low' | 'high' | 'zero' | 'carry';

export interface Layout {
  readonly byteRadix: Shape['byteRadix'];
  readonly bytesPerWord: number;
  readonly words: number;
  /** Bytes in each of L and H. */
  readonly halfBytes: number;
}

export function layoutOf({ byteRadix, bytesPerWord, halfWords }: Shape): Layout {
  return { byteRadix, bytesPerWord, words: 2 * halfWords, halfBytes: halfWords * bytesPerWord - 1 };
}

/** The standard form closes the gap between the halves, so its zero byte comes last. */
export function formsOf(aligned: Uint8Array): Forms {
  const gap = aligned.length / 2 - 1;
  const standard = new Uint8Array(aligned.length);
  standard.set(aligned.subarray(0, gap));
  standard.set(aligned.subarray(gap + 1), gap);
  return { standard, aligned };
}

export function roleOf({ halfBytes }: Layout, form: Form, byte: number): ByteRole {
  if (byte < halfBytes) return 'low';
  if (form === 'aligned' && byte === halfBytes) return 'zero';
  const inHigh = byte - halfBytes - (form === 'aligned' ? 1 : 0);
  return inHigh < halfBytes ? 'high' : inHigh === halfBytes ? 'carry' : 'zero';
}

export function formatByte({ byteRadix }: Layout, byte: number): string {
  return byteRadix === 10 ? String(byte) : hexDigits(byte, 2);
}

/** A word as a number is written: its most significant byte first. */
export function formatWord(layout: Layout, bytes: Uint8Array, word: number): string {
  const { bytesPerWord, byteRadix } = layout;
  const own = bytes.subarray(word * bytesPerWord, (word + 1) * bytesPerWord);
  const digits = Array.from(own, (byte) => formatByte(layout, byte)).reverse();
  return (byteRadix === 10 ? '' : '0x') + digits.join('');
}
