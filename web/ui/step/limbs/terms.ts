export const TERMS = {
  standard:
    'The plain way to store a long number: one byte after another, least significant first. H starts in the middle of a word.',
  aligned:
    'H is moved up one byte, so that both halves start on a word. A MAC can then treat L and H alike, with no shifting.',
  low: 'The low half of the number: what is left after dividing by λ.',
  high: 'The high half of the number: how many times λ goes into it.',
  zero: 'A byte that is always zero. It fills up a word.',
  carry:
    'A result may be up to 2N, which needs one bit more than L and H hold. This byte keeps it.',
  digit:
    'ThreeBears reads a number as 312 digits in base 1024. Here each is signed: 1023 counts as −1, and carries one into the next digit.',
  limb: 'One piece of a long number, held in a machine word. A 26-bit limb leaves six bits of its word free for carries.',
  wordProduct: 'One 32-bit by 32-bit multiplication. The chip makes it from 16 byte products.',
} as const;
