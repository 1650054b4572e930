export const GLOSSARY = {
  kem: 'Key encapsulation mechanism. One side publishes a key, the other answers with a capsule, and both end up with the same secret.',
  postQuantum: 'Designed to resist quantum computers, which would break RSA and elliptic curves.',
  avr: 'The family of 8-bit microcontrollers in the classic Arduino boards. Here it is an ATmega1284, with 16 KB of RAM.',
  me: 'Memory-efficient: multiplies column by column, and samples noise again instead of keeping it. Slower, in less RAM.',
  hs: 'High-speed: multiplies with three levels of Karatsuba, and keeps its noise. Faster, in more RAM.',
  cca: 'Secure against chosen capsules. Alice makes the capsule again and rejects any that differs, so she can reuse her key.',
  cpa: 'Secure against listeners only. Alice does not check the capsule, which is faster, but her key is for one use.',
  seed: 'Text from which all keys and coins are derived. The same seed repeats the same exchange.',
  keygen:
    'Alice expands a 40-byte private key into small secret numbers, and hides them under noise in a public key.',
  encaps:
    "Bob uses Alice's public key to make a fresh secret, and a capsule from which only she can get it.",
  decaps:
    'Alice opens the capsule with her private key, corrects up to two errors, and derives the secret.',
  mac: 'Multiply-accumulate: r ← r + a ⋆ b on 3120-bit numbers. The product ⋆ includes the clarifier, a factor that keeps noise small.',
  pk: 'What Alice sends first. Anyone may see it.',
  sk: 'The 40 bytes that Alice keeps. Everything else of hers is derived from them.',
  ct: 'The ciphertext that Bob sends back. It hides a 256-bit message that only Alice can read.',
  ss: 'The 32 bytes that both sides end up with. They never cross the wire.',
  cycles:
    "Ticks of the chip's clock, counted exactly from a function's first instruction through its return.",
  ram: "The deepest that the stack goes, plus static data. The caller's key and capsule buffers are not included.",
  code: "The instructions that an operation's entry point can reach. Constant tables count only in the total.",
  flash: "All the code and constants that go into the chip's program memory.",
  hashing:
    'Cycles inside the Keccak permutation, which expands seeds into the matrix and the noise.',
  arithmetic: 'Cycles inside the multiply-accumulate of 3120-bit numbers.',
  host: 'The same C code with portable kernels, compiled to WebAssembly and run directly on this computer.',
  sureError:
    "Flipping a nibble's top bit always inverts the one message bit that the nibble carries.",
  melas:
    'An error-correcting code. Its 18 check bits let Alice find and mend up to two wrong bits.',
  knownAnswers:
    "Fixed inputs from NIST's test generator. Every correct implementation gives the same bytes for them.",
} as const;

export type GlossaryKey = keyof typeof GLOSSARY;
