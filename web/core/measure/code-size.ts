import { decode, isSkip, targetWords, type Mnemonic } from '../avr/opcodes';
import { addressOf, type Program } from '../avr/program';
import { NEVER_FALLS_THROUGH } from '../avr/routines';

const INDIRECT: readonly Mnemonic[] = ['ijmp', 'eijmp', 'icall', 'eicall'];

/**
 * The bytes of all instructions that control can reach from a function's entry. Constant tables
 * are not counted. Undefined if it reaches an indirect jump or call, whose target is not known.
 */
export function reachableCodeBytes(program: Program, functionName: string): number | undefined {
  const { flash } = program;
  const seen = new Set<number>();
  const pending = [addressOf(program, functionName) >> 1];
  let bytes = 0;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const pc = (next + flash.length) % flash.length;
    const encoding = decode(flash[pc]);
    if (seen.has(pc) || !encoding) continue;
    if (INDIRECT.includes(encoding.mnemonic)) return undefined;
    seen.add(pc);
    bytes += 2 * encoding.words;

    const after = pc + encoding.words;
    const target = targetWords(encoding, flash, pc);
    if (target !== undefined) pending.push(target);
    if (!NEVER_FALLS_THROUGH.includes(encoding.mnemonic)) pending.push(after);
    if (isSkip(encoding.mnemonic)) pending.push(after + (decode(flash[after])?.words ?? 1));
  }
  return bytes;
}
