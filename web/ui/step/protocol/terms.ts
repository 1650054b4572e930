export const TERMS = {
  sponge:
    'A hash with 200 bytes of state. Input is mixed in (absorbed) and output is read out (squeezed), with a stir between blocks.',
  rate: 'The 136 bytes that input goes into and output comes from. When they are used up, the state is permuted.',
  capacity:
    'The 64 bytes that input and output never touch. Keeping them hidden is what makes the hash secure.',
  permutation:
    'Keccak-f[1600]: 24 rounds that stir all 200 bytes. Nearly all hashing time goes here.',
  buffers:
    'Room on the stack for one 3120-bit number each. ME has few, and samples a secret again when it needs it. HS has more, and keeps it.',
  digits:
    'Each tile plots a 3120-bit number as 312 signed digits. A random number fills the tile. Secrets and noise are so small that they look flat.',
  model:
    'The same scheme worked with plain big integers in this page. It shares no code with the chip.',
  nibble:
    'Four bits of the capsule. It is the top of one digit of C, plus 8 if the bit that it carries is 1.',
  boundary:
    "Alice's C differs from Bob's by noise, which moves each dot up or down. A dot that crossed a boundary would be read as the wrong bit.",
  syndrome:
    'The 18-bit remainder of the word, divided by the code’s polynomial. It is zero for a valid word, and otherwise depends only on which bits are wrong.',
  locator:
    'A nine-bit value that stands for one error’s position. It is stepped once for each bit, and becomes 1 at the wrong one.',
} as const;
