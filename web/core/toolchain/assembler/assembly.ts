import type { Chip } from '../../program/chips';
import type { Diagnostic } from '../diagnostic';
import { Conditions } from './conditions';
import { Input, siteOf, type Place } from './input';
import type { InterruptFrame } from './interrupt-frame';
import { ASSEMBLER_LIMITS, STEPS } from './limits';
import { lineOf, type Line } from './lines';
import type { Macro } from './macro';
import { FatalProblem, Problem, type Span } from './problem';
import { Report } from './report';
import { Sections, STRUCTURE, tooMuchOutput, type Field, type Gap } from './sections';
import { SymbolTable, valueOf } from './symbols';
import { AssemblySymbol, isInteger, Resolver, type Value } from './values';

export interface AssemblerOptions {
  /** Gives a file's text. It is asked for an included name as written, then beside the including file. */
  readonly read: (path: string) => string | undefined;
  /** What to say if `read` lacks an included file, in place of that there is none. */
  readonly cannotInclude?: string;
  readonly chip: Chip;
  /** As `--defsym` gives them. */
  readonly symbols?: Readonly<Record<string, number>>;
  /** Hears of what GNU as also takes, but is probably a mistake. */
  readonly warn?: (warning: Diagnostic) => void;
}

/** All that is known part of the way through one source. */
export class Assembly {
  readonly symbols = new SymbolTable();
  readonly sections = new Sections();
  readonly conditions = new Conditions();
  readonly macros = new Map<string, Macro>();
  readonly files = new Map<string, readonly Line[]>();
  readonly input: Input;
  readonly report: Report;
  /** What has to wait until every symbol has its value. */
  readonly lastSteps: [place: Place, step: (resolver: Resolver) => void][] = [];
  /** What `\@` stands for. */
  macrosUsed = 0;
  localNamesMade = 0;
  /** After `.altmacro`. */
  isAlternate = false;
  hasEnded = false;
  sourceCharacters = 0;
  interruptFrame: InterruptFrame | undefined;
  private outputBytes = 0;
  /** The count of lines read when bytes were last made, so that a statement has one range. */
  private lastFilledAt = -1;

  constructor(
    file: string,
    readonly options: AssemblerOptions,
  ) {
    this.report = new Report(options.warn);
    const nothing = lineOf('', { file, line: 1, source: '', start: 0, end: 0 });
    this.input = new Input(nothing, () => {
      for (const place of this.conditions.closeFrom(this.input.depth)) {
        this.report.error(place, 'This condition has no .endif.');
      }
    });
  }

  warn(message: string, span?: Span, place: Place = this.input): void {
    this.input.spend(STEPS.warning);
    this.report.warn(place, message, span);
  }

  /** Notes a problem, and lets any other exception pass. */
  note(error: unknown, place: Place, span?: Span): void {
    if (!(error instanceof Problem)) throw error;
    this.report.error(place, error.message, error.span ?? span);
    if (error instanceof FatalProblem || this.report.isFull) this.hasEnded = true;
  }

  resolver(): Resolver {
    return new Resolver(() => this.input.spend(STEPS.value), this.sections.text.isLaidOut);
  }

  /** Adds zeros to the current section for the line in hand, and gives where they begin. */
  reserve(count: number): number {
    this.input.spend(STEPS.output);
    this.outputBytes += count;
    if (this.outputBytes > ASSEMBLER_LIMITS.outputBytes) throw tooMuchOutput();
    const { current } = this.sections;
    const startBytes = current.grow(count);
    if (count > 0 && current.section.hasSites) {
      const { sites } = current.fragment;
      const last = sites.at(-1);
      if (last && this.lastFilledAt === this.input.linesRead) last.endBytes += count;
      else sites.push({ startBytes, endBytes: startBytes + count, site: siteOf(this.input) });
      this.lastFilledAt = this.input.linesRead;
    }
    return startBytes;
  }

  /** Refuses to put anything but zeros where nothing is stored. */
  requireStorage(): void {
    const { isBlank, name } = this.sections.current.section.kind;
    if (isBlank)
      throw new Problem(
        `${name} only reserves room, so it cannot hold code or values. Go back to .text or .data first.`,
      );
  }

  emit(bytes: ArrayLike<number>): void {
    const { current } = this.sections;
    if (current.section.kind.isBlank && Array.from(bytes).some(Boolean)) this.requireStorage();
    const offset = this.reserve(bytes.length);
    current.bytes.set(bytes, offset);
  }

  /** Fills a field now if it can be, and otherwise at the end. */
  fill(field: Field, offset: number, value: Value, span: Span): void {
    const { bytes, fragment } = this.sections.current;
    if (value !== 0) this.requireStorage();
    if (!isInteger(value) || !field.write) {
      this.input.spend(STEPS.record);
      fragment.fixups.push({ place: this.input.place(), span, offset, value, field });
      return;
    }
    try {
      const doubt = field.write(bytes, offset, value);
      if (doubt) this.warn(doubt, span);
    } catch (error) {
      this.note(error, this.input, span);
    }
  }

  addGap(measure: Gap['measure'], fill: Gap['fill']): void {
    this.input.spend(STEPS.record);
    this.sections.current.addGap({ place: this.input.place(), measure, fill });
  }

  /** Makes a symbol stand for the address of the next byte. */
  placeLabel(symbol: AssemblySymbol, subsection = this.sections.current): void {
    this.input.spend(STEPS.output);
    if (subsection.section.kind === STRUCTURE) symbol.value = subsection.length;
    else {
      symbol.fragment = subsection.fragment;
      symbol.offset = subsection.length;
    }
    symbol.definedAt = this.input.place();
  }

  /** What `.` stands for. */
  here(): Value {
    const symbol = new AssemblySymbol('.');
    this.placeLabel(symbol);
    return valueOf(symbol);
  }
}
