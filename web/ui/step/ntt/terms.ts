export const TERMS = {
  ntt: 'The number-theoretic transform: a Fourier transform with whole numbers modulo q = 3,329. After it, two polynomials can be multiplied pair by pair.',
  butterfly:
    'One multiplication, one sum and one difference, which turn two coefficients into two new ones in the same places. Its diagram looks like a pair of wings.',
  zeta: 'A root of unity: a power of 17, whose 256th power is 1 modulo q. The chip reads it from a table in flash.',
  bars: 'Each bar is one coefficient in SRAM, drawn as its remainder modulo q between −1,664 and 1,664. Noise is so small that it looks flat.',
  unreduced:
    'Any number with the right remainder will do, so the chip saves the time of reducing it as long as it fits 16 bits. Below each is its remainder modulo q.',
  model:
    'The transform of FIPS 203, worked in JavaScript from the same input. Every coefficient that the chip has stored is compared with it, modulo q.',
  product:
    'Two transforms and one inverse, of 896 butterflies each, and 5 multiplications for each of 128 pairs. Long multiplication takes 256 × 256. ML-KEM saves more, by keeping its keys transformed.',
  scaled:
    'The standard ends its inverse by dividing by 128. This firmware has already done so, while scaling one factor of the product.',
} as const;
