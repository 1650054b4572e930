import { decode } from '../avr/opcodes';

const LEAPS = /^(rjmp|rcall|jmp|e?ijmp|e?icall|call|reti)/;
const BRANCH_OFFSET = 0x03f8;

/**
 * Whether control came to word `to` from just above it in the source, and so passed any note that
 * stands between the two. A jump to a label at the same address may have gone round the note.
 */
export function fellThrough(flash: Uint16Array, from: number, to: number): boolean {
  const { mnemonic: name = '', words = 1 } = decode(flash[from]) ?? {};
  // A return comes back to just after its call.
  if (name === 'ret') return true;
  if (name.startsWith('br')) return to === from + 1 && (flash[from] & BRANCH_OFFSET) !== 0;
  return !LEAPS.test(name) && to === from + words;
}
