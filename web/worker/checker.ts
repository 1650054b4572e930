import { loadProgram } from '../core/avr/program';
import { loadHost, type ImageEntry } from '../core/catalogue';
import { operationsIn, type EntryCall } from '../core/kem/calls';
import type { Firmware } from '../core/kem/operation-run';
import { operationOf, type OperationName } from '../core/kem/operations';
import { schemeNamed, SCHEMES } from '../core/kem/schemes';
import { DEFAULT_SEED } from '../core/kem/seed';
import { checkLeaks, type LeakReport } from '../core/leaks/check';
import { entryCalls } from '../core/leaks/entry-points';
import { withReadableNames } from '../core/profile/names';
import type { Call } from '../core/run/call';
import { DEFAULT_MAX_CYCLES } from '../core/run/run';
import { nextSlice, type Progress, type Sliced } from '../core/run/sliced';
import { loadRivals } from '../core/verdict/ranking';
import { judge, type Verdict } from '../core/verdict/verdict';
import { assetsAt } from './assets';

/** A program to check, and what the screen around the panels is showing of it. */
export interface CheckSource {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly mcu?: string;
  readonly scheme?: string;
  readonly op?: OperationName;
  readonly functionName?: string;
  /** The arguments of `functionName`, as `parseArguments` reads them. */
  readonly args?: string;
  readonly seed?: string;
}

/** What there is to check in a program. */
export interface Survey {
  readonly functions: readonly string[];
  readonly entries: readonly EntryCall[];
  /** The entry points that the host build has too. */
  readonly judged: readonly string[];
  /** The function that the source's `op` or `functionName` names. */
  readonly shown: string | undefined;
}

/** A worker's side of the two checks. It works only when asked, one slice at a time. */
export class Checker {
  private loaded: { firmware: Firmware; pageUrl: string; seed: string } | undefined;
  private work: Sliced<LeakReport | Verdict> | undefined;

  async load(pageUrl: string, source: CheckSource): Promise<Survey> {
    const { name, bytes, mcu, op, scheme = SCHEMES[0].name, seed = DEFAULT_SEED } = source;
    const program = await withReadableNames(loadProgram(bytes, name, mcu));
    const host = await loadHost(assetsAt(pageUrl), schemeNamed(scheme));
    this.loaded = { firmware: { program, host }, pageUrl, seed };
    return {
      functions: [...new Set(program.functions.map((symbol) => symbol.name))].sort(),
      entries: entryCalls(program, host, seed),
      judged: operationsIn(program, host.scheme).map(({ symbol }) => symbol),
      shown: op ? operationOf(host.scheme, op).symbol : source.functionName,
    };
  }

  startLeaks(calls: readonly Call[]): void {
    this.work = checkLeaks(this.state().firmware.program, calls, DEFAULT_MAX_CYCLES);
  }

  async startVerdict(images: readonly ImageEntry[]): Promise<void> {
    const { firmware, pageUrl, seed } = this.state();
    this.work = judge(firmware, { seed, rivals: await loadRivals(assetsAt(pageUrl), images) });
  }

  advance(): Promise<IteratorResult<Progress, LeakReport | Verdict>> {
    if (!this.work) throw new Error('No check has been started.');
    return nextSlice(this.work);
  }

  private state(): NonNullable<Checker['loaded']> {
    if (!this.loaded) throw new Error('No program has been loaded.');
    return this.loaded;
  }
}
