/**
 * Cuts a source into statements, and tidies each as GNU as does before it reads it: comments go,
 * a character constant becomes its number, and among the operands a space stays only between two
 * words. That last rule decides where a macro's arguments part, so it must be GNU's exactly.
 */
import type { SourceLine } from '../../program/debug/lines';
import { continuesName, ESCAPES, wordEnd } from './characters';

/** Where a statement was typed. */
export interface Origin extends SourceLine {
  /** The whole file. */
  readonly source: string;
  readonly start: number;
  readonly end: number;
}

export interface Line {
  readonly text: string;
  /** Its first word, in lower case. */
  readonly word: string;
  readonly origin: Origin;
  /** What it became when it last used a macro, if it would become that again. */
  lastUse: { readonly macro: object; readonly lines: readonly Line[] } | undefined;
  /** What it has become with arguments in place. Kernels put the same words in a line again and again. */
  tidied: Map<string, readonly Line[]> | undefined;
}

export function lineOf(text: string, origin: Origin): Line {
  const word = text.slice(0, wordEnd(text, 0)).toLowerCase();
  return { text, word, origin, lastUse: undefined, tidied: undefined };
}

/** With the odd spaces that come along when code is copied from a page or a PDF. */
const SPACE = /[^\S\n]|\u200b/;

/** Just past the closing quote, or at the end of the line if there is none. */
function stringEnd(source: string, start: number): number {
  let at = start + 1;
  for (; at < source.length && source[at] !== '\n'; at++) {
    if (source[at] === '"') return at + 1;
    if (source[at] === '\\' && source[at + 1] !== '\n') at++;
  }
  return Math.min(at, source.length);
}

const CHARACTER_CONSTANT = /'(?:\\([ -~])|([\t -~]))'?/y;

type Stage = 'start' | 'mnemonic' | 'operands';

function tidy(source: string, emit: (text: string, start: number, end: number) => void): void {
  let text = '';
  let [start, end] = [0, 0];
  let stage = 'start' as Stage;
  let afterWord = false;
  let afterSpace = false;
  for (let at = 0; at <= source.length;) {
    const character = at < source.length ? source[at] : '\n';
    let next = at + 1;
    if (character === '\n' || character === '$') {
      if (text) emit(text, start, end);
      text = '';
      stage = 'start';
      afterWord = afterSpace = false;
    } else if (character === ';' || (character === '#' && stage === 'start')) {
      next = source.indexOf('\n', at);
      if (next < 0) next = source.length;
    } else if (character === '/' && source[next] === '*') {
      const close = source.indexOf('*/', at + 2);
      // An open comment is left as a statement of its own, to be refused.
      if (close < 0) return emit('/*', at, at + 2);
      next = close + 2;
      afterSpace = true;
    } else if (
      character === ' ' ||
      ((character < ' ' || character > '~') && SPACE.test(character))
    ) {
      afterSpace = true;
    } else {
      const isWord = continuesName(source.charCodeAt(at));
      let token: string | undefined;
      if (isWord) next = wordEnd(source, at);
      else if (character === '"') next = stringEnd(source, at);
      else if (character === "'") {
        CHARACTER_CONSTANT.lastIndex = at;
        const [whole, escaped, plain] = CHARACTER_CONSTANT.exec(source) ?? [];
        if (whole) {
          token = String(plain ? plain.charCodeAt(0) : (ESCAPES[escaped] ?? escaped.charCodeAt(0)));
          next = at + whole.length;
        }
      }

      if (!text) start = at;
      if (stage === 'operands') {
        if (afterSpace && afterWord && (isWord || `"'\\`.includes(character))) text += ' ';
      } else if (character === ':') stage = 'start';
      else if (stage === 'start') stage = 'mnemonic';
      else if (afterSpace) {
        text += ' ';
        stage = 'operands';
      }
      text += token ?? source.slice(at, next);
      afterWord = isWord;
      afterSpace = false;
      end = next;
    }
    at = next;
  }
}

export function linesOfFile(file: string, source: string): Line[] {
  const lines: Line[] = [];
  let line = 1;
  let newline = source.indexOf('\n');
  tidy(source, (text, start, end) => {
    for (; newline >= 0 && newline < start; line++) newline = source.indexOf('\n', newline + 1);
    lines.push(lineOf(text, { file, line, source, start, end }));
  });
  return lines;
}

/** Nearly every expanded line is like this, and a pattern tells it far sooner than `tidy`. */
const ALREADY_TIDY = /^[\w.]+(?::| [\w.,+*%&|^~!<=>()-]+)?$/;

/** What a line of a macro has become, with its arguments in place. */
export function linesOfExpanded(expanded: string, origin: Origin): Line[] {
  if (ALREADY_TIDY.test(expanded)) return [lineOf(expanded, origin)];
  const lines: Line[] = [];
  tidy(expanded, (text) => lines.push(lineOf(text, origin)));
  return lines;
}
