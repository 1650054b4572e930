export const TERMS = {
  chipWord:
    'Four bytes, used as one digit of a long number. Each bar is a word, darker when it is larger. The lowest is on the right.',
  toyWord: 'Two decimal digits, used as one digit of a long number. The lowest is on the right.',
  lambda:
    'The point at which each number is cut in two: a = aL + aH·λ. The modulus N = λ² − λ − 1 is chosen so that λ² can be replaced by λ + 1.',
  column:
    'As in long multiplication on paper: all the products of a word j and a word k that have the same j + k, and so the same place value.',
  wraps:
    'The upper columns of a product lie past λ, so they belong to the next part up. Each is summed together with the lower column that it lands on, shifted by one byte (in the toy, one digit) because λ is that much short of a whole number of words.',
  accumulator:
    'A running sum, wide enough for a whole column and its carry. These three are all that the algorithm keeps: no product is ever stored. What the last step changed is bold on yellow.',
  registers:
    'The chip has 32 one-byte registers, and can add only there. They have room for one accumulator, so the other two wait on the stack, in RAM.',
  idle: 'A loop needs only nine of the ten bytes, so the tenth is left out. Before and after the MAC none is in use.',
  model:
    'The same algorithm in JavaScript’s big integers. The chip’s Z0, Z1, Z2, factors and r are compared with it at the start of every step.',
  toy: 'Worked by the big-integer model, not by the chip: the same algorithm in decimal, with words of two digits.',
  cancels:
    'The wrapped column of this row belongs here, times −2. But the one under λ³ = 2λ + 1 adds the same amount times +2, so neither is done.',
  star: 'The product a·b divided by λ, modulo N. The division keeps noise small, and costs nothing.',
} as const;
