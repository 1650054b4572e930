/** The ways in which ML-KEM's images lay out a polynomial. */
import { countUp } from '../../../../base/numbers';
import type { Algebra, Form } from '../../../protocol/ledger';
import { decode, keyEntry, POLYNOMIAL_BYTES, ZERO, type Polynomial } from '../../model/ml-kem';
import { centred, COEFFICIENTS, residue } from '../../model/ntt';

export const POLYNOMIALS: Algebra<Polynomial> = {
  zero: ZERO,
  equal: (f, g) => f.every((value, i) => value === g[i]),
  plot: (f) => Int16Array.from(f, centred),
};

/** kernels.h's `poly`: signed 16-bit coefficients. */
export const WHOLE: Form<Polynomial> = {
  bytes: 2 * COEFFICIENTS,
  read: (data, address) =>
    Array.from(new Int16Array(data.slice(address, address + 2 * COEFFICIENTS).buffer), residue),
};

/** Twelve bits a coefficient, as in a key. */
export const PACKED: Form<Polynomial> = {
  bytes: POLYNOMIAL_BYTES,
  read: (data, address) => keyEntry(data.subarray(address), 0),
};

const [NOISE_BITS, NOISE_BIAS, NOISE_ROWS] = [3, 4, 8];
const NOISE_BYTES = (COEFFICIENTS * NOISE_BITS) / 8;
const NOISE_COLUMNS = COEFFICIENTS / NOISE_ROWS;

/** kernels.h's `mlkem_noise`: three bits a coefficient, by columns. */
export const PACKED_NOISE: Form<Polynomial> = {
  bytes: NOISE_BYTES,
  read(data, address) {
    const values = decode(data.subarray(address, address + NOISE_BYTES), NOISE_BITS);
    return countUp(COEFFICIENTS).map((i) =>
      residue(
        values[(i % NOISE_COLUMNS) * NOISE_ROWS + Math.floor(i / NOISE_COLUMNS)] - NOISE_BIAS,
      ),
    );
  },
};
