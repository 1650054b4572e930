/** Numbers as the page, the terminal and the docs all show them. */

const grouped = new Intl.NumberFormat('en-US');

export function formatCount(count: number | bigint): string {
  return grouped.format(count);
}

export function formatBytes(bytes: number): string {
  return `${formatCount(bytes)} B`;
}

/** With a true minus sign in place of the hyphen. */
export function withMinus(number: string | number | bigint): string {
  return String(number).replace('-', '−');
}

export function formatSigned(value: number | bigint): string {
  return withMinus(formatCount(value));
}

/** With its sign, even if that is a plus. */
export function formatChange(
  change: number,
  format: (size: number) => string = formatCount,
): string {
  return `${change < 0 ? '−' : change > 0 ? '+' : ''}${format(Math.abs(change))}`;
}

/** Without `0x`. */
export function hexDigits(value: number | bigint, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as "U, V and W". */
export function formatList(items: readonly (string | number)[]): string {
  return new Intl.ListFormat('en-GB').format(items.map(String));
}

export function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

export function formatMilliseconds(milliseconds: number): string {
  const digits = milliseconds < 10 ? 2 : milliseconds < 100 ? 1 : 0;
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return `${milliseconds.toLocaleString('en-US', options)} ms`;
}

export function formatChipTime(cycles: number, clockMHz: number): string {
  return formatMilliseconds(cycles / clockMHz / 1000);
}

/** In whole percent. Only nothing is 0%. */
export function formatShare(part: number, whole: number): string {
  const percent = Math.round((100 * part) / (whole || 1));
  return percent === 0 && part > 0 ? '<1%' : `${percent}%`;
}

/** How far `value` is from `reference`, as a signed percentage. */
export function formatDifference(value: number, reference: number): string {
  return formatChange((100 * (value - reference)) / reference, (size) => `${size.toFixed(1)}%`);
}

export function formatByte(value: number): string {
  return `0x${hexDigits(value, 2)}`;
}

export function formatAddress(address: number): string {
  return `0x${hexDigits(address, 4)}`;
}

/** An address's distance from a symbol, to follow its name. */
export function formatOffset(bytes: number): string {
  return bytes === 0 ? '' : `${bytes < 0 ? '-' : '+'}0x${Math.abs(bytes).toString(16)}`;
}
