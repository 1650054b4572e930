/** Puts arguments into the body of a macro, an `.irp` or an `.irpc`. */
import { quoted } from '../../base/errors';
import { hexDigits } from '../../base/format';
import type { Assembly } from './assembly';
import { nameEnd, wordEnd } from './characters';
import { STEPS } from './limits';
import { linesOfExpanded, type Line } from './lines';
import type { Expander } from './macro';
import { Problem } from './problem';

/** Text, or the index of what goes in its place: the parameters, then `\@`, then LOCAL names. */
type Piece = string | number;

const LOCAL = /^((?:[\w.]+:)*)local (.*)/i;

/** Such as `flags & mask` where `mask` is a parameter, and its backslash was forgotten. */
const SLIP = /[\w)]&([\w.]+)(?![\w.&])/;

function piecesOf(text: string, names: ReadonlyMap<string, number>, isAlternate: boolean): Piece[] {
  const pieces: Piece[] = [];
  let copiedTo = 0;
  const replace = (start: number, end: number, piece: Piece): number => {
    pieces.push(text.slice(copiedTo, start), piece);
    return (copiedTo = end);
  };
  for (let at = 0; at < text.length;) {
    const marker = text[at] === '\\' || text[at] === '&' ? text[at] : '';
    if (marker === '\\' && text[at + 1] === '(') {
      const close = text.indexOf(')', at);
      if (close < 0) throw new Problem('A \\( in this body has no closing bracket.');
      at = replace(at, close + 1, text.slice(at + 2, close));
    } else if (marker === '\\' && text[at + 1] === '&') at += 2;
    else if (marker || isAlternate) {
      const start = at + marker.length;
      let end = marker === '\\' && text[start] === '@' ? start + 1 : nameEnd(text, start);
      const index = names.get(text.slice(start, end));
      if (text[start] !== '@' && end > start) {
        if (isAlternate && text[end] === '&') {
          // With .altmacro, & after any name only joins it to what follows.
          end = index === undefined && marker !== '&' ? replace(end, end + 1, '') : end + 1;
        }
        if (text[end] === (marker === '&' ? '&' : "'")) end++;
      } else if (marker === '&' && text[end] === '&') end++;
      at = index === undefined ? Math.max(end, at + 1) : replace(at, end, index);
    } else at = Math.max(wordEnd(text, at), at + 1);
  }
  return copiedTo === 0 ? [] : [...pieces, text.slice(copiedTo)];
}

interface TemplateLine {
  readonly line: Line;
  /** A line without pieces stays as it is. */
  readonly pieces: readonly Piece[];
}

export class Template implements Expander {
  readonly varies: boolean;
  private readonly lines: readonly TemplateLine[];
  private localNames = 0;

  constructor(
    private readonly assembly: Assembly,
    body: readonly Line[],
    parameters: readonly string[],
    isMacro: boolean,
  ) {
    const { isAlternate, input } = assembly;
    input.spend(STEPS.record + STEPS.line * body.length);
    const names = new Map([...parameters, '@'].map((name, index) => [name, index]));
    this.lines = body.map((line) => {
      const local = isAlternate && isMacro ? LOCAL.exec(line.text) : null;
      for (const name of local?.[2].split(/[ ,]/) ?? []) {
        if (names.has(name))
          throw new Problem(`LOCAL names ${quoted(name)}, which this macro has already.`);
        names.set(name, names.size);
        this.localNames++;
      }
      const [, slip] = (!isAlternate && SLIP.exec(line.text)) || [];
      if (names.has(slip)) {
        const advice = `&${slip} puts the argument in place and drops the &. For a bitwise AND, write &\\${slip}.`;
        assembly.warn(advice, undefined, { line, within: undefined });
      }
      return { line, pieces: local ? [local[1]] : piecesOf(line.text, names, isAlternate) };
    });
    this.varies =
      this.localNames > 0 || this.lines.some(({ pieces }) => pieces.includes(parameters.length));
  }

  expand(values: readonly string[], serial: number): readonly Line[] {
    const { assembly } = this;
    const words = [...values, String(serial)];
    assembly.input.spend(STEPS.value * this.localNames + STEPS.character * this.lines.length);
    for (let i = 0; i < this.localNames; i++) {
      words.push(`.LL${hexDigits(++assembly.localNamesMade, 4)}`);
    }
    const expanded: Line[] = [];
    for (const { line, pieces } of this.lines) {
      if (pieces.length === 0) {
        expanded.push(line);
        continue;
      }
      const parts = pieces.map((piece) => (typeof piece === 'string' ? piece : words[piece]));
      assembly.input.requireRoom(
        STEPS.character * parts.reduce((sum, { length }) => sum + length, 0),
      );
      // Joined, the text is in one piece in memory, and is read much sooner than if it were added up.
      const text = parts.join('');
      assembly.input.spend(STEPS.character * (pieces.length + text.length / 2));
      const tidied = (line.tidied ??= new Map<string, readonly Line[]>());
      let lines = tidied.get(text);
      if (!lines) {
        assembly.input.spend(STEPS.line + STEPS.character * text.length);
        tidied.set(text, (lines = linesOfExpanded(text, line.origin)));
      }
      for (const each of lines) expanded.push(each);
    }
    return expanded;
  }
}
