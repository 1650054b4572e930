/** How sRGB colours look with each kind of dichromacy, and how far apart two of them are. */

type Triple = readonly [number, number, number];
type Matrix = readonly [Triple, Triple, Triple];

/** Red, green and blue in linear light, from 0 to 1. */
export type Colour = Triple;

/** The model of Machado, Oliveira and Fernandes (2009), at full severity. */
// prettier-ignore
export const VISIONS = {
  trichromacy: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  protanopia: [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
  deuteranopia: [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
  tritanopia: [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
} satisfies Record<string, Matrix>;

/** To CIE XYZ, with each row divided by that of the D65 white. */
const TO_XYZ: Matrix = [
  [0.4339, 0.3762, 0.1899],
  [0.2126, 0.7152, 0.0722],
  [0.0177, 0.1095, 0.8728],
];

function each<T>([a, b, c]: readonly [T, T, T], change: (item: T) => number): Triple {
  return [change(a), change(b), change(c)];
}

function times(matrix: Matrix, [r, g, b]: Colour): Triple {
  return each(matrix, ([x, y, z]) => x * r + y * g + z * b);
}

export function seenWith(vision: Matrix, hex: string): Colour {
  const linear = each([1, 3, 5], (at) => {
    const value = parseInt(hex.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return each(times(vision, linear), (value) => Math.min(1, Math.max(0, value)));
}

/** WCAG's contrast ratio, from 1 to 21. */
export function contrast(one: Colour, other: Colour): number {
  const [a, b] = [one, other].map((colour) => times(TO_XYZ, colour)[1] + 0.05);
  return Math.max(a / b, b / a);
}

function toLab(colour: Colour): Triple {
  const [x, y, z] = each(times(TO_XYZ, colour), (value) =>
    value > 216 / 24389 ? Math.cbrt(value) : (841 / 108) * value + 4 / 29,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** The distance in CIELAB: about 2 is just noticeable, and black to white is 100. */
export function distance(one: Colour, other: Colour): number {
  const [a, b] = [toLab(one), toLab(other)];
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}
