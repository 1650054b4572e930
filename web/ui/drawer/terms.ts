export const TERMS = {
  registers:
    "The chip's 32 working bytes, in hexadecimal. All arithmetic happens in them. What the last step changed is boxed. Pick one to watch it or to find what wrote it.",
  flags: 'Bits of the status register, SREG, which describe the last result. Branches test them.',
  callStack:
    'The functions that have been called and have not returned, innermost first. Each has a frame of SRAM for its return address, saved registers and variables.',
  cycles:
    'Clock ticks that the instruction takes. With two figures, the second is for a jump or skip that is taken.',
  sram: "The chip's working memory. Static data and buffers fill it from the low end, and the stack grows down from the top.",
} as const;

/** From bit 0 up. */
export const FLAG_MEANINGS = [
  'Carry: the result did not fit in a byte, or a subtraction borrowed.',
  'Zero: the result was 0.',
  "Negative: the result's top bit is 1.",
  'Overflow: the result did not fit in a signed byte.',
  'Sign: the true signed result is below 0.',
  'Half carry: a carry out of the low four bits.',
  'Transfer: one bit, kept for BST and BLD.',
  'Interrupts are enabled.',
] as const;
