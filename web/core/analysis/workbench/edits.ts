/** What a design's edits can have changed, and so what must be run to judge them. */
import { closureOf, groupBy } from '../../base/collections';
import { lineChanges } from '../../base/line-diff';
import { reachedFrom, successorsOf } from '../../program/code-size';
import { chainOf, type Site, type SiteRange } from '../../program/debug/site';
import { siteRangesOf } from '../../program/debug/sites';
import { formatSourceLine } from '../../program/debug/source-line';
import { addressOf, type Program } from '../../program/program';
import { includedBy, isEdited, type DesignFile } from '../../run/build/plan';
import { instructionsOf } from './counting';

const COMMENT = /\/\*[^]*?\*\/|(;|^#).*/gm;
const LABELS = /^([\w.$\\@]+: ?)+/;
const MACRO = /^\.macro ([\w.$]+)/i;
/** The first word of a line that is no directive, assignment or argument of a macro. */
const MNEMONIC = /^[a-z_]\w*(?=$| (?!=))/i;

/** One for each line, without comments, and with single spaces. */
function statementsOf(text: string): string[] {
  return text
    .replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ''))
    .split('\n')
    .map((line) => line.trim().replace(/\s+/g, ' '));
}

/** The lines whose statements are new, or come just after a deletion. */
function editedLines({ path: file, text, shippedText = '' }: DesignFile): Site[] {
  if (text === shippedText) return [];
  const [before, after] = [shippedText, text].map(statementsOf);
  const lines = after.flatMap((statement, i) => (statement ? { file, line: i + 1 } : []));
  return lineChanges(before.filter(Boolean), after.filter(Boolean)).flatMap(({ fromB, toB }) =>
    lines.slice(fromB, Math.max(toB, fromB + 1)),
  );
}

/** The file that was being assembled. */
export function rootOf(site: Site): string {
  return site.within ? rootOf(site.within.site) : site.file;
}

/** The edited files, and those that include one. */
export function affectedFiles(files: readonly DesignFile[]): Set<string> {
  const edited = files.filter(isEdited).map(({ path }) => path);
  const includes = files.map((file) => [file.path, includedBy(file).flat()] as const);
  return closureOf(edited, (path) =>
    includes.flatMap(([user, used]) => (used.includes(path) ? user : [])),
  );
}

/** The assembly files whose code a function can reach by direct jumps and calls. */
export function filesReachedBy(program: Program, symbol: string): Set<string> {
  const reached = new Set<number>();
  reachedFrom(program.flash, addressOf(program, symbol) >> 1, (pc) => {
    reached.add(2 * pc);
    return successorsOf(program.flash, pc);
  });
  const ranges = siteRangesOf(program).filter(({ startBytes }) => reached.has(startBytes));
  return new Set(ranges.map(({ site }) => rootOf(site)));
}

export interface Edits {
  /** The instructions that edited lines made, each with the innermost such line. */
  readonly made: readonly Pick<SiteRange, 'startBytes' | 'site'>[];
  /** Edited instructions that are not in the program. */
  readonly leftOut: readonly Site[];
}

export function editsIn(program: Program, files: readonly DesignFile[]): Edits {
  const statements = new Map(files.map(({ path, text }) => [path, statementsOf(text)]));
  const firstWord = ({ file, line }: Site): string | undefined =>
    MNEMONIC.exec(statements.get(file)?.[line - 1]?.replace(LABELS, '') ?? '')?.[0].toLowerCase();
  const edited = files.flatMap(editedLines);
  if (edited.length === 0) return { made: [], leftOut: [] };
  const numbers = new Set(edited.map(({ line }) => line));
  const keys = new Set(edited.map(formatSourceLine));

  const present = new Set<string>();
  const macrosWithCode = new Set<string>();
  for (const { site } of siteRangesOf(program)) {
    for (const step of chainOf(site)) {
      if (numbers.has(step.line)) present.add(formatSourceLine(step));
      if (step.within) macrosWithCode.add(step.within.name.toLowerCase());
    }
  }
  const macros = new Set(
    [...statements.values()].flat().map((statement) => MACRO.exec(statement)?.[1].toLowerCase()),
  );
  const makesCode = (word: string | undefined): boolean =>
    word !== undefined && (!macros.has(word) || macrosWithCode.has(word));

  const made = instructionsOf(program).flatMap(({ startBytes, site }) => {
    const own = chainOf(site).find(
      (step) => numbers.has(step.line) && keys.has(formatSourceLine(step)),
    );
    // A table's entry may look like an instruction.
    const isData = own && statements.get(site.file)?.[site.line - 1].replace(LABELS, '')[0] === '.';
    return own && !isData ? [{ startBytes, site: own }] : [];
  });
  const leftOut = edited.filter(
    (site) => !present.has(formatSourceLine(site)) && makesCode(firstWord(site)),
  );
  return { made, leftOut };
}

/** Each edited line that has an instruction which did not run, and whether any of its others did. */
export function linesNotRun(
  { made }: Edits,
  ran: (pcWords: number) => boolean,
): { site: Site; partly: boolean }[] {
  return [...groupBy(made, ({ site }) => formatSourceLine(site)).values()].flatMap((line) => {
    const missed = line.filter(({ startBytes }) => !ran(startBytes >> 1));
    return missed.length > 0 ? { site: missed[0].site, partly: missed.length < line.length } : [];
  });
}
