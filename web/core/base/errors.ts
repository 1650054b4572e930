/** Bad input or an unreadable file. The message is one line, written for the user. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Someone else's text, made short and safe to put in a one-line message. */
export function quoted(text: string, maxLength = 40): string {
  const shown = text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
  return `"${printable(shown)}"`;
}

/** Spells out control characters, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

export const ENCODING_ADVICE = 'If it is UTF-16 without a byte-order mark, save it as UTF-8.';

/** Gives what `action` does. However that fails, the user is told `message`. */
export function attempt<Result>(action: () => Result, message: string): Result {
  try {
    return action();
  } catch {
    throw new InputError(message);
  }
}
