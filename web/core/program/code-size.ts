import { closureOf } from '../base/collections';
import { sum } from '../base/numbers';
import { decode, isSkip, targetWords, type Encoding, type Mnemonic } from './opcodes';
import { addressOf, type Program } from './program';
import { NEVER_FALLS_THROUGH } from './routines';

const INDIRECT: readonly Mnemonic[] = ['ijmp', 'eijmp', 'icall', 'eicall'];

/** The word addresses that it can lead to, other than through Z or the stack. They are not wrapped. */
export function successorsOf(flash: Uint16Array, pcWords: number): number[] {
  const encoding = decode(flash[pcWords]);
  if (!encoding) return [];
  const after = pcWords + encoding.words;
  const target = targetWords(encoding, flash, pcWords);
  const next = target === undefined ? [] : [target];
  if (!NEVER_FALLS_THROUGH.includes(encoding.mnemonic)) next.push(after);
  if (isSkip(encoding.mnemonic)) next.push(after + (decode(flash[after])?.words ?? 1));
  return next;
}

/** The instructions that control reaches from `startWords`, if each leads where `follow` says. */
export function reachedFrom(
  flash: Uint16Array,
  startWords: number,
  follow: (pcWords: number) => number[],
): Encoding[] {
  return [...closureOf([startWords], follow)].flatMap((pc) => decode(flash[pc]) ?? []);
}

/**
 * The bytes of all instructions that control can reach from a function's entry. Constant tables
 * are not counted. Undefined if it reaches an indirect jump or call, whose target is not known.
 */
export function reachableCodeBytes(program: Program, functionName: string): number | undefined {
  const { flash } = program;
  const reached = reachedFrom(flash, addressOf(program, functionName) >> 1, (pc) =>
    successorsOf(flash, pc).map((next) => (next + flash.length) % flash.length),
  );
  if (reached.some(({ mnemonic }) => INDIRECT.includes(mnemonic))) return undefined;
  return 2 * sum(reached.map(({ words }) => words));
}
