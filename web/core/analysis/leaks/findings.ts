import { functionAt, type Program } from '../../program/program';
import { instructionText } from '../../program/debug/disassemble';
import { sourceAt } from '../../program/debug/lines';
import { formatAddress } from '../../base/format';

export type FindingKind = 'branch' | 'skip' | 'jump' | 'address';

export const FINDING_MEANINGS: Readonly<Record<FindingKind, string>> = {
  branch: 'A secret decides whether this branch is taken.',
  skip: 'A secret decides whether the next instruction is skipped.',
  jump: 'A secret decides where this jump, call or return leads.',
  address: 'A secret decides which address is used. AVR has no cache, so that takes no more time.',
};

/** What the tracker keeps of one instruction that a secret steered. */
export interface Sighting {
  readonly kind: FindingKind;
  /** A byte address. */
  readonly pc: number;
  /** How often it ran on a secret. */
  readonly count: number;
  readonly firstCycle: number;
  /** The calls that led to it the first time, innermost first. */
  readonly callers: readonly number[];
}

export interface Place {
  readonly pc: number;
  /** The address, where no symbol covers it. */
  readonly function: string;
  /** `file:line`, or null without line information. */
  readonly source: string | null;
}

export interface Finding extends Omit<Sighting, 'callers'>, Place {
  readonly instruction: string;
  /** The function whose check first found it. `firstCycle` counts from that one's entry. */
  readonly entry: string;
  readonly callers: readonly Place[];
}

export function placeOf(program: Program, pc: number): Place {
  return {
    pc,
    function: functionAt(program, pc)?.name ?? formatAddress(pc),
    source: sourceAt(program, pc) ?? null,
  };
}

export function describeSighting(program: Program, entry: string, sighting: Sighting): Finding {
  const { kind, pc, count, firstCycle, callers } = sighting;
  return {
    kind,
    ...placeOf(program, pc),
    instruction: instructionText(program, pc),
    count,
    firstCycle,
    entry,
    callers: callers.map((caller) => placeOf(program, caller)),
  };
}

export function isLeak({ kind }: Pick<Finding, 'kind'>): boolean {
  return kind !== 'address';
}

/** One for each instruction, with the counts added. Leaks come before addresses. */
export function mergeFindings(findings: readonly Finding[]): Finding[] {
  const byPc = new Map<number, Finding>();
  for (const finding of findings) {
    const known = byPc.get(finding.pc);
    const first = known && (isLeak(known) || !isLeak(finding)) ? known : finding;
    byPc.set(finding.pc, { ...first, count: finding.count + (known?.count ?? 0) });
  }
  return [...byPc.values()].sort((a, b) => Number(isLeak(b)) - Number(isLeak(a)));
}

/** The nearest caller with a source line, which leads from a library back to the user's code. */
export function nearestCaller({ callers }: Finding): Place | undefined {
  return callers.find(({ source }) => source !== null) ?? callers.at(0);
}

export function describePlace(place: Place): string {
  return `${place.source ?? formatAddress(place.pc)} in ${place.function}`;
}
