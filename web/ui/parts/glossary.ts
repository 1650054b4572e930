export const GLOSSARY = {
  kem: 'Key encapsulation mechanism. One side publishes a key, the other answers with a capsule, and both end up with the same secret.',
  postQuantum: 'Designed to resist quantum computers, which would break RSA and elliptic curves.',
  avr: 'The family of 8-bit microcontrollers in the classic Arduino boards. Those here have from 2 to 16 KB of RAM.',
  me: 'Memory-efficient, from the paper: multiplies column by column, and samples noise again instead of keeping it. Slower, in less RAM.',
  hs: 'High-speed, from the paper: multiplies with three levels of Karatsuba, and keeps its noise. Faster, in more RAM.',
  fast: 'Our fastest: tuned hashing and multiplication, in more flash.',
  tiny: "Our smallest in RAM. Its BabyBear fits an Arduino Uno's 2 KB.",
  cca: 'Secure against chosen capsules. Alice makes the capsule again and rejects any that differs, so she can reuse her key.',
  cpa: 'Secure against listeners only. Alice does not check the capsule, which is faster, but her key is for one use.',
  seed: 'Text from which all keys and coins are derived. The same seed repeats the same exchange.',
  keygen:
    'Alice turns random bytes into a private key, which she keeps, and a public key, which she sends.',
  encaps:
    "Bob uses Alice's public key to make a fresh secret, and a capsule from which only she can get it.",
  decaps: 'Alice opens the capsule with her private key, and derives the secret.',
  mac: 'Multiply-accumulate: r ← r + a ⋆ b on 3120-bit numbers. The product ⋆ includes the clarifier, a factor that keeps noise small.',
  pk: 'What Alice sends first. Anyone may see it.',
  sk: 'What Alice keeps, and needs to open a capsule.',
  ct: 'The ciphertext that Bob sends back. Only Alice can get the secret from it.',
  ss: 'The 32 bytes that both sides end up with. They never cross the wire.',
  cycles:
    "Ticks of the chip's clock, counted exactly from a function's first instruction through its return.",
  ram: "The deepest that the stack goes, plus static data. The caller's key and capsule buffers are not included.",
  code: "The instructions that an operation's entry point can reach. Constant tables count only in the total.",
  flash: "All the code and constants that go into the chip's program memory.",
  hashing:
    'Cycles inside the core of a hash, such as the Keccak permutation, which expands seeds and derives secrets.',
  arithmetic:
    'Cycles spent multiplying big numbers or polynomials: in ThreeBears, the multiply-accumulate of 3120-bit numbers.',
  host: 'The same C code with portable kernels, compiled to WebAssembly and run directly on this computer.',
  melas:
    'An error-correcting code. Its 18 check bits let Alice find and mend up to two wrong bits.',
  knownAnswers:
    "Fixed inputs from NIST's test generator. Every correct implementation gives the same bytes for them.",
  hash: 'A function that turns any input into bytes that look random. The same input always gives the same bytes.',
  stack:
    'The part of RAM where running functions keep their variables. It grows with each call, and shrinks with each return.',
  frame:
    'The stack that one call holds: its return address, the registers that it saved, and its variables.',
  flameGraph:
    'A chart of calls. Each is a bar as wide as the time that it took, under the call that made it.',
  amdahl:
    'Speeding up one part of a job saves at most the time that this part took. The rest sets the limit.',
  buffers: 'The RAM in which the caller keeps the keys, the capsule, the coins and the secret.',
  eeprom:
    'A small memory that keeps its bytes without power. It is quick to read, slow to write, and wears out with writing.',
  implicitRejection:
    'Alice answers a bad capsule with a decoy: a secret that looks random, hashed from her private key and that capsule. She reports no error.',
  constantTime:
    'No secret decides which instruction runs next, so the time taken tells nothing about any secret.',
  mlKem:
    'The post-quantum KEM that NIST standardised in FIPS 203. It grew out of Kyber, and computes with polynomials.',
  x25519:
    'Diffie-Hellman key agreement on the elliptic curve Curve25519. Its keys are small, but it is not post-quantum.',
} as const;

export type GlossaryKey = keyof typeof GLOSSARY;
