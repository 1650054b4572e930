/** Measuring a user's file. Nothing about it is taken on trust, so it is also checked. */
import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '../../base/bytes';
import { InputError } from '../../base/errors';
import { plural } from '../../base/format';
import { sum } from '../../base/numbers';
import { mergeWarnings, type Warning } from '../../base/warning';
import { toolchainIn, UNKNOWN, type Toolchain } from '../../program/debug/toolchain';
import { isDesign, readToolchain } from '../../run/catalogue';
import { operationCalled, operationIn, operationsIn } from '../../run/kem/calls';
import { namespaceOf } from '../../run/kem/namespaces';
import { runOperation, type Firmware } from '../../run/kem/operation-run';
import {
  isKemOperation,
  keyPlaceOf,
  OPERATION_LABELS,
  type Buffers,
  type OperationName,
} from '../../run/kem/operations';
import { describeWrongAnswer, type OperationResult } from '../../run/kem/results';
import { completeInputs, DEFAULT_SEED } from '../../run/kem/seed';
import { resolveProgram, type Library, type LoadedProgram } from '../../run/resolve';
import { DEFAULT_MAX_CYCLES } from '../../run/run';
import type { AsyncSliced, Sliced } from '../../run/sliced';
import type { Subject } from '../../run/subject';
import { checkLeaks } from '../leaks/check';
import { entryCalls } from '../leaks/entry-points';
import { isLeak } from '../leaks/findings';
import type { Review } from '../leaks/ignore-file';
import { casesFor } from '../verdict/cases';
import { ownFlags, toolchainOf, type Cost, type Design, type Timing } from './design';
import { Odometer } from './measure';
import { otherSeeds, spreadOf } from './spread';

/** A user's file or design, as it joins a comparison. */
export interface Entrant {
  /** No other row has the same. */
  readonly id: string;
  readonly label: string;
  readonly subject: Subject;
  /** When to give up on a call. */
  readonly maxCycles?: number;
  /** The findings of the constant-time check that the user has reviewed and accepts. */
  readonly reviews?: readonly Review[];
}

/** As many as our own ML-KEM-512's spread has, unless they would take more cycles than this. */
const SPREAD = { seeds: 32, cycles: 300_000_000 };

/** Refuses a file that cannot compete: one that lacks a needed operation, or has none of a KEM's. */
export function requireKem({ program, host }: Firmware, needed: readonly OperationName[]): void {
  const present = operationsIn(program, host.scheme).map(({ name }) => name);
  const ops = present.some(isKemOperation) ? needed.filter(isKemOperation) : ['keygen' as const];
  for (const op of ops) operationIn(program, host.scheme, op);
}

/** The runs of one file. An operation's first wrong answer is its last run. */
class Examination {
  readonly problems = new Map<OperationName, string>();
  /** By operation: a run for each seed, the default one first. */
  private readonly bySeed = new Map<OperationName, OperationResult[]>();
  private readonly runs: OperationResult[] = [];

  constructor(
    private readonly firmware: Firmware,
    private readonly maxCycles: number,
  ) {}

  private *run(
    op: OperationName,
    inputs: Buffers,
    when?: string,
  ): Sliced<OperationResult | undefined> {
    if (this.problems.has(op)) return undefined;
    let problem: string | undefined;
    try {
      const result = yield* runOperation(this.firmware, op, inputs, { maxCycles: this.maxCycles });
      this.runs.push(result);
      problem = describeWrongAnswer(result);
      if (!problem) return result;
    } catch (error) {
      // Buffers that do not fit its chip are this file's failure, and the sweep goes on.
      if (!(error instanceof InputError)) throw error;
      problem = error.message;
    }
    this.problems.set(op, `${OPERATION_LABELS[op]}${when ? `, when ${when}` : ''}: ${problem}`);
    return undefined;
  }

  private *runSeed(op: OperationName, seed: string): Sliced<void> {
    const when = seed === DEFAULT_SEED ? undefined : `the seed is ${seed}`;
    const result = yield* this.run(op, completeInputs(this.firmware.host, op, seed), when);
    if (result) this.bySeed.set(op, [...(this.bySeed.get(op) ?? []), result]);
  }

  private cyclesOf(op: OperationName): number[] {
    return (this.bySeed.get(op) ?? []).map(({ cycles }) => cycles);
  }

  private varies(op: OperationName): boolean {
    return new Set(this.cyclesOf(op)).size > 1;
  }

  /** A decapsulation that skips its check is fast, and right on every genuine capsule. */
  *examine(ops: readonly OperationName[]): Sliced<void> {
    const [second, ...further] = otherSeeds(SPREAD.seeds);
    const kem = ops.filter(isKemOperation);
    for (const op of ops) yield* this.runSeed(op, DEFAULT_SEED);
    // An edited kernel may lose a carry that a whole exchange meets once in a billion.
    for (const op of isDesign(this.firmware.image) ? ops : []) {
      if (isKemOperation(op)) continue;
      for (const { name, inputs } of casesFor(this.firmware.host, op, DEFAULT_SEED)) {
        yield* this.run(op, inputs, name);
      }
    }
    for (const op of kem) {
      // The first case is the one that was just run.
      for (const { name, inputs } of casesFor(this.firmware.host, op, DEFAULT_SEED).slice(1)) {
        yield* this.run(op, inputs, name);
      }
      yield* this.runSeed(op, second);
    }
    if (this.problems.size > 0 || !kem.some((op) => this.varies(op))) return;
    const affordable = Math.floor(SPREAD.cycles / sum(kem.map((op) => this.cyclesOf(op)[0])));
    for (const seed of further.slice(0, Math.max(0, affordable - 2))) {
      for (const op of kem) yield* this.runSeed(op, seed);
    }
  }

  /** The cycles are the default seed's, and the RAM is the most that any run took. */
  get costs(): Record<string, Cost> {
    const right = [...this.bySeed].filter(([op]) => !this.problems.has(op));
    const costs = right.map(([op, [{ cycles, callbackCycles, bufferBytes }]]): [string, Cost] => {
      const { ramBytes, heapBytes } = this.runs
        .filter((run) => run.op === op)
        .reduce((most, run) => (run.ramBytes > most.ramBytes ? run : most));
      // A stack that lies in a variable or in the heap is counted there.
      const stackBytes = ramBytes - heapBytes - this.firmware.program.staticRamBytes;
      const spread = this.varies(op) ? spreadOf(this.cyclesOf(op)) : undefined;
      return [op, { cycles, callbackCycles, stackBytes, heapBytes, bufferBytes, spread }];
    });
    return Object.fromEntries(costs);
  }

  get warnings(): Warning[] {
    return mergeWarnings(...this.runs.map(({ warnings }) => warnings));
  }
}

function* timingOf(
  { program, host }: Firmware,
  maxCycles: number,
  reviews: readonly Review[] | undefined,
): Sliced<{ timing: Timing; ignored?: number; warnings: readonly Warning[] }> {
  const calls = entryCalls(program, host, DEFAULT_SEED).filter(({ name }) =>
    operationCalled(program, host.scheme, name),
  );
  const report = yield* checkLeaks(program, calls, maxCycles, reviews);
  if (report.constantTime)
    return {
      timing: 'passed',
      ignored: report.ignored.length || undefined,
      warnings: report.warnings,
    };
  const leaks = new Set(report.findings.filter(isLeak).map(({ pc }) => pc)).size;
  const finding =
    leaks > 0 ? `found that a secret steers ${plural(leaks, 'instruction')}` : 'came to no verdict';
  const message = `The constant-time check of ${program.name} ${finding}, so it is on no Pareto front. Profile and "threebears leaks" say more, and an ignore file accepts what is public.`;
  return leaks > 0
    ? { timing: 'failed', warnings: [{ kind: 'not-constant-time', message }] }
    : {
        timing: 'unchecked',
        warnings: [...report.warnings, { kind: 'constant-time-unchecked', message }],
      };
}

/** The manifest knows more of a copy of one of our images than the file says. */
async function builtWith(firmware: LoadedProgram, { read }: Library): Promise<Toolchain> {
  const { program, host, image } = firmware;
  if (!image) {
    const symbols = operationsIn(program, host.scheme).map(({ symbol }) => symbol);
    return toolchainIn(program, symbols);
  }
  const { compiler, flags } = toolchainOf(image, await readToolchain(read));
  return { compiler, flags: `${flags} ${ownFlags(image)}` };
}

/** Its progress counts the cycles of all its runs. */
export async function* measureFile(
  { id, label, subject, maxCycles = DEFAULT_MAX_CYCLES, reviews }: Entrant,
  library: Library,
): AsyncSliced<Design> {
  const firmware = await resolveProgram(subject, library, 'all');
  requireKem(firmware, []);
  const { program, host, schemeGuessed } = firmware;
  const odometer = new Odometer();
  const examination = new Examination(firmware, maxCycles);
  const ops = schemeGuessed ? [] : operationsIn(program, host.scheme).map(({ name }) => name);
  yield* odometer.count(examination.examine(ops));
  const problems = schemeGuessed
    ? ['It gave no answer of any scheme here, so it has no figures.']
    : [...examination.problems.values()];
  const built = isDesign(firmware.image) ? firmware.image : undefined;
  if (built && problems.length === 0) problems.push(...built.design.problems);
  const { warnings, ...checked } =
    problems.length > 0
      ? { timing: 'unchecked' as const, warnings: [] }
      : yield* odometer.count(timingOf(firmware, maxCycles, reviews));

  const { costs } = examination;
  const { flashBytes, staticRamBytes } = program;
  const figures = { sha256: toHex(sha256(firmware.bytes)), flashBytes, staticRamBytes };
  const keyPlace = schemeGuessed ? 'buffer' : keyPlaceOf(host.scheme, program.keyPlace);
  const image = {
    ...built,
    id,
    label,
    file: program.name,
    scheme: schemeGuessed ? UNKNOWN : host.scheme.name,
    mcu: program.chip.name,
    publicKey: keyPlace === 'buffer' ? undefined : keyPlace,
    constantTime: checked.timing === 'passed',
    ...figures,
    ...(await builtWith(firmware, library)),
    recorded: costs,
  };
  return {
    image,
    origin: 'measured',
    ...figures,
    costs,
    problems,
    warnings: mergeWarnings(program.warnings, examination.warnings, warnings),
    yours: { namespace: namespaceOf(program)?.name, ...checked },
  };
}
