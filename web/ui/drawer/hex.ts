/** Without `0x`, for tables in which every number is hexadecimal. */
export function hexDigits(value: number, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}
