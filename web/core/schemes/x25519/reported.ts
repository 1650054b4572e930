import type { FigureOf, Reported } from '../../run/kem/family';

/** Table 3 counts one scalar multiplication as an encapsulation, and one as a decapsulation. */
function curve25519(version: string, cycles: number, ram: number, flashBytes: number): Reported {
  const each = (value: number): FigureOf => ({ encaps: value, decaps: value, x25519: value });
  return {
    label: `Curve25519 ${version}, one multiplication`,
    scheme: 'x25519',
    platform: 'AVR',
    source: 'Düll et al., in the ThreeBears paper’s Table 3',
    cycles: each(cycles),
    ramBytes: each(ram),
    flashBytes,
  };
}

export const X25519_REPORTED: readonly Reported[] = [
  curve25519('ME', 14_146_844, 510, 9912),
  curve25519('HS', 13_900_397, 494, 17_710),
];
