export const TERMS = {
  karatsuba:
    'Cut two numbers in half, and their product has four parts. Karatsuba gets all four from three multiplications and a few additions.',
  word: 'The piece of a long number that is multiplied in one go: 4 bytes on the chip, 2 decimal digits in the toy model.',
  wordProduct:
    'One word times one word. Nearly all the time of a long multiplication goes into these, so fewer is faster.',
  stopHere:
    'The word products that a MAC would need if the numbers of this level were multiplied word by word, with no more splitting.',
  leaf: 'A product that is split no further. Every word of a is multiplied by every word of b.',
  difference:
    'The size of the low half minus the high half. Its sign is kept apart, so that the next level multiplies only numbers that are not negative.',
  weight:
    'The place value of the high half. Multiplying by it only moves a number up by whole words.',
  cross:
    'The cross term, aL·bH + aH·bL. Long multiplication spends two products on it. Here it costs one, because ℓ and h are known already.',
  lambda:
    'The place value of the high half of a, b and r. Modulo N, λ² = λ + 1, which is why some terms go to both halves.',
  highHalf:
    'The number divided by λ and rounded down, even if it is negative. The low half is the remainder, which never is. R holds the sums so far.',
  overhead:
    'Measured cycles that are not spent multiplying: subtracting halves, copying, adding up, and loop work.',
  borrows:
    'A node has no buffers of its own. It works in parts of T and Z that the nodes above it are not using at the time.',
  scratch:
    'Working memory on the stack. TL and TH hold the two factors of a product of halves, and Z holds the product.',
  accumulator:
    'A running sum, kept in nine registers. It adds up one column, and what does not fit in a word is carried to the next.',
  equation:
    'Cut each of the products ℓ, m and h into a high half H and a low half L. The two halves of the result are then these sums.',
  model:
    'The same algorithm, worked with JavaScript’s BigInt. Operands, differences and products read from the chip are compared with it.',
  toy: 'Worked with BigInt on a tiny modulus, in words of two decimal digits. No chip runs it, so it has no cycles.',
} as const;
