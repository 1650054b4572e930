import { decode, isSkip, targetWords } from '../avr/opcodes';
import { NEVER_FALLS_THROUGH } from '../avr/routines';
import { OUTSIDE, type CodeMap, type Entry } from './code-map';

/** The size of a function that has no symbol: what it reaches short of a call or another function. */
export function unnamedCodeBytes(map: CodeMap, entry: Entry): number {
  const { flash } = map.program;
  const seen = new Set<number>();
  const pending = [entry.pcWords];
  let bytes = 0;
  for (let pc = pending.pop(); pc !== undefined; pc = pending.pop()) {
    const encoding = map.owners[pc] > OUTSIDE ? decode(flash[pc]) : undefined;
    if (!encoding || seen.has(pc) || (map.knownAt(pc) ?? entry) !== entry) continue;
    seen.add(pc);
    bytes += 2 * encoding.words;
    const { mnemonic } = encoding;
    const after = pc + encoding.words;
    const target = targetWords(encoding, flash, pc);
    if (target !== undefined && !mnemonic.endsWith('call')) pending.push(target);
    if (!NEVER_FALLS_THROUGH.includes(mnemonic)) pending.push(after);
    if (isSkip(mnemonic)) pending.push(after + (decode(flash[after])?.words ?? 1));
  }
  return bytes;
}
