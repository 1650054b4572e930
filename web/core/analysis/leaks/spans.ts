/**
 * The values that a 16-bit number can take. A mask of secret bits alone is too wide for a pointer:
 * add a secret byte to 0x01f0, and a carry can reach every bit up to the tenth.
 */

/** `low` plus any offset up to `most` that has only bits of `mask`, modulo 2^16. */
export interface Span {
  readonly low: number;
  readonly mask: number;
  readonly most: number;
}

export function spanOfBits(value: number, taint: number): Span {
  return { low: value & ~taint & 0xffff, mask: taint, most: taint };
}

/** Every bit from the lowest of `mask` to the highest of `most`. */
function filled(mask: number, most: number): number {
  return most === 0 ? 0 : (-1 >>> Math.clz32(most)) & -(mask & -mask);
}

function spanOf(low: number, mask: number, most: number): Span {
  const any = most > 0xffff;
  return {
    low: any ? 0 : low & 0xffff,
    mask: any ? 0xffff : mask & 0xffff,
    most: any ? 0xffff : most,
  };
}

export function spanBetween(least: number, greatest: number): Span {
  return spanOf(least, filled(1, greatest - least), greatest - least);
}

export function shifted({ low, mask, most }: Span, constant: number): Span {
  return spanOf(low + constant, mask, most);
}

export function doubled({ low, mask, most }: Span): Span {
  return spanOf(2 * low, 2 * mask, 2 * most);
}

export function added(a: Span, b: Span): Span {
  const [bits, most] = [a.mask | b.mask, a.most + b.most];
  return spanOf(a.low + b.low, a.mask & b.mask ? filled(bits, most) : bits, most);
}

export function negated({ low, mask, most }: Span): Span {
  return spanOf(-low - most, mask === most ? mask : filled(mask, most), most);
}

export function holds({ low, mask, most }: Span, value: number): boolean {
  const offset = (value - low) & 0xffff;
  return offset <= most && (offset & ~mask) === 0;
}

/** Those of a span's values that agree with the public bits of `value`, until `visit` gives false. */
export function eachValue(
  { low, mask, most }: Span,
  value: number,
  taint: number,
  visit: (other: number) => unknown,
): void {
  let offset = 0;
  do {
    const other = (low + offset) & 0xffff;
    if (((other ^ value) & ~taint & 0xffff) === 0 && visit(other) === false) return;
    offset = (offset - mask) & mask;
  } while (offset !== 0 && offset <= most);
}
