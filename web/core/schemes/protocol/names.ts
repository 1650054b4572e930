/** A scheme's names for its numbers or polynomials, such as M₀₁. A name also identifies its element. */

const SUBSCRIPTS = '₀₁₂₃₄₅₆₇₈₉';

export function nameOf(letter: string, ...indices: number[]): string {
  return letter + indices.map((index) => SUBSCRIPTS[index]).join('');
}

export function letterOf(name: string): string {
  return [...name].filter((character) => !SUBSCRIPTS.includes(character)).join('');
}

export function indicesOf(name: string): number[] {
  return [...name].map((character) => SUBSCRIPTS.indexOf(character)).filter((index) => index >= 0);
}

/** The part of the capsule that a part made again is compared with: B₀ for B′₀. */
export function arrivedName(name: string): string {
  return name.replace('′', '');
}

/** A term that starts with a minus sign is subtracted. */
export function formatSum(terms: readonly string[]): string {
  return terms.join(' + ').replaceAll('+ −', '− ');
}
