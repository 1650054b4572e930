/**
 * The headword and meaning of each term that a screen explains. ui/lessons/glossary.ts has the rest.
 * Links name a term by its headword, up to any bracket, so that part must not change.
 */
export const TERMS = {
  accumulator: [
    'Accumulator',
    'A running sum, wide enough for a whole column and its carry. What does not fit in a word is carried to the next column. HS keeps one, in nine registers. ME keeps three, and never stores a product.',
  ],
  alignedForm: [
    'Aligned form',
    'H is moved up one byte, so that both halves start on a word. A MAC can then treat L and H alike, with no shifting.',
  ],
  amdahl: [
    'Amdahl’s law',
    'Speeding up one part of a job saves at most the time that this part took. The rest sets the limit.',
  ],
  arithmetic: [
    'Arithmetic time',
    'Cycles spent multiplying big numbers or polynomials: in ThreeBears, the multiply-accumulate of 3120-bit numbers.',
  ],
  assembly: [
    'Assembly',
    'A program written as the chip’s own instructions, one on each line. An assembler turns it into the bytes that go into flash.',
  ],
  avr: [
    'AVR',
    'The family of 8-bit microcontrollers in the classic Arduino boards. Those here have from 2 to 16 KB of RAM.',
  ],
  borrowing: [
    'Borrowing (in Karatsuba)',
    'A node has no buffers of its own. It works in parts of T and Z that the nodes above it are not using at the time.',
  ],
  branch: [
    'Branch',
    'An instruction that goes on at another line if a flag says so, and otherwise at the next. It takes one cycle more when it goes.',
  ],
  buffers: [
    'Buffers',
    'The RAM in which the caller keeps the keys, the capsule, the coins and the secret.',
  ],
  butterfly: [
    'Butterfly',
    'One multiplication, one sum and one difference, which turn two coefficients into two new ones in the same places. Its diagram looks like a pair of wings.',
  ],
  onAir: [
    'Bytes on the air',
    'Bytes sent: the public key after key generation, and the capsule after encapsulation.',
  ],
  callStack: [
    'Call stack',
    'The functions that have been called and have not returned, innermost first. Each has a frame of SRAM for its return address, saved registers and variables.',
  ],
  convention: [
    'Calling convention',
    'The rules by which functions share the registers. One must give back r2 to r17, r28 and r29 as it found them, and r1 as zero.',
  ],
  capacity: [
    'Capacity (of the sponge)',
    'The rest of the 200 bytes, which input and output never touch. Keeping them hidden is what makes the hash secure.',
  ],
  ct: ['Capsule', 'The ciphertext that Bob sends back. Only Alice can get the secret from it.'],
  carryByte: [
    'Carry byte',
    'A result may be up to 2N, which needs one bit more than L and H hold. This byte keeps it.',
  ],
  carryFlag: [
    'Carry flag',
    'One bit, in which an addition leaves its ninth bit and a subtraction its borrow. ADC and SBC take it in again.',
  ],
  cca: [
    'CCA',
    'Secure against chosen capsules. Alice makes the capsule again and rejects any that differs, so she can reuse her key.',
  ],
  clarifier: [
    'Clarifier',
    'The factor λ − 1 = 1/λ in every product. It centres the product, so that neither end has to fold twice.',
  ],
  code: [
    'Code size',
    "The instructions that an operation's entry point can reach. Constant tables count only in the total.",
  ],
  column: [
    'Column',
    'As in long multiplication on paper: all the products of a word j and a word k that have the same j + k, and so the same place value.',
  ],
  interval: [
    'Confidence interval',
    "Wilson's 95% confidence interval: the true rates that the count is consistent with. One such interval in twenty misses.",
  ],
  constantTime: [
    'Constant time',
    'No secret decides which instruction runs next, so the time taken tells nothing about any secret.',
  ],
  convolution: [
    'Convolution',
    'Working out the distribution of a sum from those of its terms, by adding up every way to reach each value.',
  ],
  cpa: [
    'CPA',
    'Secure against listeners only. Alice does not check the capsule, which is faster, but her key is for one use.',
  ],
  crossTerm: [
    'Cross term',
    'The cross term, aL·bH + aH·bL. Long multiplication spends two products on it. Here it costs one, because ℓ and h are known already.',
  ],
  cycles: [
    'Cycles',
    "Ticks of the chip's clock, counted exactly from a function's first instruction through its return.",
  ],
  decaps: [
    'Decapsulation',
    'Alice opens the capsule with her private key, and derives the secret.',
  ],
  boundary: [
    'Decision boundary',
    "The line between the values that Alice reads as 0 and as 1. Her mask differs from Bob's by noise, which moves each value up or down. One that crossed a boundary would be read as the wrong bit.",
  ],
  decodingNoise: [
    'Decoding noise',
    "How far Alice's digit is from the one that Bob's nibble stands for: the noise plus the rounding error. Past 256 either way, she misreads the bit.",
  ],
  design: [
    'Design',
    'An image that is built here in the browser, from your choices and your edits of its assembly.',
  ],
  digit: [
    'Digit',
    'ThreeBears reads a 3120-bit number as 312 digits of ten bits, each from 0 to 1023. Each message bit rides on one digit. Read as a signed digit, 1023 counts as −1, and carries one into the next.',
  ],
  dimension: [
    'Dimension',
    'How many 3120-bit numbers a secret has: 2 for BabyBear, 3 for MamaBear and 4 for PapaBear.',
  ],
  eeprom: [
    'EEPROM',
    'A small memory that keeps its bytes without power. It is quick to read, slow to write, and wears out with writing.',
  ],
  encaps: [
    'Encapsulation',
    "Bob uses Alice's public key to make a fresh secret, and a capsule from which only she can get it.",
  ],
  energy: [
    'Energy',
    'Time × current × voltage, for computing only. The current is an assumption: take yours from the data sheet, for your clock and voltage.',
  ],
  locator: [
    'Error locator',
    'A nine-bit value that stands for one error’s position. It is stepped once for each bit, and becomes 1 at the wrong one.',
  ],
  fast: ['Fast image', 'Our fastest: tuned hashing and multiplication, in more flash.'],
  fit: [
    'Fit (on a chip)',
    '“Ran on” means that the image was built for that chip and ran on it with its buffers. “Computed” carries its figures over from another chip, which may move them by a few bytes. Your application’s needs are added to either.',
  ],
  flags: [
    'Flags',
    'Bits of the status register, SREG, which describe the last result. Branches test them.',
  ],
  flameGraph: [
    'Flame graph',
    'A chart of calls. Each is a bar as wide as the time that it took, under the call that made it.',
  ],
  flash: ['Flash', "All the code and constants that go into the chip's program memory."],
  frame: [
    'Frame',
    'The stack that one call holds: its return address, the registers that it saved, and its variables.',
  ],
  hash: [
    'Hash function',
    'A function that turns any input into bytes that look random. The same input always gives the same bytes.',
  ],
  hashing: [
    'Hashing time',
    'Cycles inside the core of a hash, such as the Keccak permutation, which expands seeds and derives secrets.',
  ],
  highHalf: [
    'High half (H)',
    'How many times λ goes into a number: the number divided by λ and rounded down, even if it is negative.',
  ],
  host: [
    'Host build',
    'The same C code with portable kernels, compiled to WebAssembly and run directly on this computer.',
  ],
  hs: [
    'HS',
    'The paper’s high-speed design, in our code. It multiplies with three levels of Karatsuba, and keeps its noise. Faster, in more RAM.',
  ],
  image: ['Image', 'One build of the firmware: a real ELF file that you can download and run.'],
  implicitRejection: [
    'Implicit rejection',
    'Alice answers a bad capsule with a decoy: a secret that looks random, hashed from her private key and that capsule. She reports no error.',
  ],
  interleaving: [
    'Interleaving',
    'Storing a lane so that its byte j holds bits j, j + 8, …, j + 56. Rotating the lane then moves no bit from one byte into another.',
  ],
  karatsuba: [
    'Karatsuba',
    'Cut two numbers in half, and their product has four parts. Karatsuba gets all four from three multiplications and a few additions.',
  ],
  permutation: [
    'Keccak permutation',
    'Keccak-f[1600]: 24 rounds that stir all 200 bytes. Nearly all hashing time goes here.',
  ],
  kem: [
    'KEM',
    'Key encapsulation mechanism. One side publishes a key, the other answers with a capsule, and both end up with the same secret.',
  ],
  kernel: [
    'Kernel',
    'A routine in which much of the time goes, such as the MAC or the Keccak permutation. It can be called and measured by itself.',
  ],
  keygen: [
    'Key generation',
    'Alice turns random bytes into a private key, which she keeps, and a public key, which she sends.',
  ],
  knownAnswers: [
    'Known answers',
    "Fixed inputs from NIST's test generator. Every correct implementation gives the same bytes for them.",
  ],
  lambda: [
    'Lambda (λ)',
    'The point at which each number is cut in two, and so the place value of its high half: a = aL + aH·λ. The modulus N = λ² − λ − 1 is chosen so that λ² can be replaced by λ + 1, which is why some terms go to both halves.',
  ],
  lane: [
    'Lane (of Keccak)',
    'One of the 25 pieces of 64 bits in the Keccak state. They stand in a 5 × 5 square, and lane (x, y) is in column x and row y.',
  ],
  lattice: ['Lattice security', "The draft's estimate of the work of a lattice attack, in bits."],
  leaf: [
    'Leaf (in Karatsuba)',
    'A product that is split no further. Every word of a is multiplied by every word of b.',
  ],
  limb: [
    'Limb',
    'One piece of a long number, held in a machine word. A 26-bit limb leaves six bits of its word free for carries.',
  ],
  lowHalf: ['Low half (L)', 'The low half of the number: what is left after dividing by λ.'],
  mac: [
    'MAC',
    'Multiply-accumulate: r ← r + a ⋆ b on 3120-bit numbers. The product ⋆ includes the clarifier, a factor that keeps noise small.',
  ],
  me: [
    'ME',
    'The paper’s memory-efficient design, in our code. It multiplies column by column, and samples noise again instead of keeping it. Slower, in less RAM.',
  ],
  melas: [
    'Melas code',
    'An error-correcting code. Its 18 check bits let Alice find and mend up to two wrong bits.',
  ],
  mlKem: [
    'ML-KEM',
    'The post-quantum KEM that NIST standardised in FIPS 203. It grew out of Kyber, and computes with polynomials.',
  ],
  model: [
    'Model',
    'The same algorithm, worked in this page with JavaScript’s own numbers and big integers. It shares no code with the chip.',
  ],
  nibble: [
    'Nibble',
    'Four bits of the capsule. It is the top of one digit of C, plus 8 if the bit that it carries is 1.',
  ],
  noise: [
    'Noise',
    'Small random numbers added to the key and the capsule. They hide the secrets, and leave Alice and Bob with slightly different digits.',
  ],
  ntt: [
    'NTT',
    'The number-theoretic transform: a Fourier transform with whole numbers modulo q = 3,329. After it, two polynomials can be multiplied pair by pair.',
  ],
  overhead: [
    'Overhead (in Karatsuba)',
    'Measured cycles that are not spent multiplying: subtracting halves, copying, adding up, and loop work.',
  ],
  packedNoise: [
    'Packed noise',
    'A digit of noise has only five values, and 5 × 5 × 5 is less than 256, so three digits fit a byte. Multiplying the byte by 5 brings the next digit out at its top.',
  ],
  paretoFront: [
    'Pareto front',
    'The images that no other beats in both cycles and size. Each security claim has its own front, among the images that fit and run in constant time.',
  ],
  parity: [
    'Parity',
    'The XOR, written ⊕, of some bits: 1 if an odd number of them are 1. In Keccak a column is the same bit of five lanes that stand one above another.',
  ],
  passes: [
    'Passes',
    'How many times a line ran. The Workbench gives each line’s passes and cycles. A macro’s lines add up all of its uses.',
  ],
  pointer: [
    'Pointer',
    'Two registers that together hold an address in RAM. The chip has three: X is r27:r26, Y is r29:r28 and Z is r31:r30.',
  ],
  postQuantum: [
    'Post-quantum',
    'Designed to resist quantum computers, which would break RSA and elliptic curves.',
  ],
  sk: ['Private key', 'What Alice keeps, and needs to open a capsule.'],
  pk: ['Public key', 'What Alice sends first. Anyone may see it.'],
  ram: [
    'RAM use',
    "The deepest that the stack goes, plus static data. The caller's key and capsule buffers are not included.",
  ],
  ramWithBuffers: [
    'RAM with buffers',
    'RAM with the caller’s keys, capsule, coins and secret added, for the operation that needs most.',
  ],
  rate: [
    'Rate (of the sponge)',
    'The bytes of the state that input goes into and output comes from: 136 in ThreeBears, and 168, 136 or 72 in ML-KEM. When they are used up, the state is permuted.',
  ],
  recorded: [
    'Recorded figure',
    'Measured by the same simulator when the firmware was built, and checked by CI.',
  ],
  registers: [
    'Registers',
    'The chip’s 32 working bytes. All arithmetic happens in them. In ME they have room for one accumulator, so the other two wait on the stack, in RAM.',
  ],
  reported: [
    'Reported figure',
    'Figures from other people’s papers. We did not measure them. The table of reported figures in Trade-offs gives each source.',
  ],
  round: [
    'Round (of Keccak)',
    'The five steps θ (theta), ρ (rho), π (pi), χ (chi) and ι (iota), done once each. A permutation is 24 rounds.',
  ],
  slice: [
    'Slice (of Keccak)',
    'Here, the same byte of all 25 interleaved lanes, which fits in the registers. That is eight of the one-bit slices of FIPS 202.',
  ],
  scratch: [
    'Scratch (in Karatsuba)',
    'Memory on the stack for working that is thrown away afterwards. TL and TH hold the two factors of a product of halves, and Z holds the product.',
  ],
  security: [
    'Security category',
    'NIST’s category, as the designers claim it, from 1 (as strong as AES-128) to 5 (AES-256). A quantum computer would break a pre-quantum scheme. A hybrid holds while either half does. A draft class is the 2017 draft’s claim. CCA withstands forged capsules, and CPA only listeners.',
  ],
  seed: [
    'Seed',
    'A short input from which longer random values are derived. In this app it is the text behind every key and random choice, so the same seed repeats the same exchange.',
  ],
  ss: ['Shared secret', 'The 32 bytes that both sides end up with. They never cross the wire.'],
  sponge: [
    'Sponge',
    'A hash with 200 bytes of state. Input is mixed in (absorbed) and output is read out (squeezed), with a stir between blocks.',
  ],
  sram: [
    'SRAM',
    "The chip's working memory. Static data and buffers fill it from the low end, and the stack grows down from the top.",
  ],
  stack: [
    'Stack',
    'The part of RAM where running functions keep their variables. It grows with each call, and shrinks with each return.',
  ],
  standardForm: [
    'Standard form',
    'The plain way to store a long number: one byte after another, least significant first. H starts in the middle of a word.',
  ],
  starProduct: [
    'Star product (⋆)',
    'The product a·b divided by λ, modulo N, which is the same as a·b·(λ − 1). The division keeps noise small, and costs nothing.',
  ],
  stream: [
    'Stream (in Tiny)',
    'A long number that arrives in chunks of ten bytes, from the hash or from a buffer. Each chunk is used and forgotten, so the number is never whole in RAM.',
  ],
  syndrome: [
    'Syndrome',
    'An 18-bit checksum: the remainder of the word, divided by the code’s polynomial. It is zero for a valid word, and otherwise depends only on which bits are wrong.',
  ],
  multiplesTable: [
    'Table of multiples',
    'Fast makes every small multiple of one factor once. The digits of the noise then only pick entries to add, so no byte is multiplied.',
  ],
  testCase: [
    'Test case',
    'Inputs whose right answer is known. Passing many is evidence that code is right, but not proof.',
  ],
  tiny: [
    'Tiny image',
    "Our smallest in RAM. Its BabyBear fits an Arduino Uno's 2 KB, with the public key in EEPROM.",
  ],
  toomCook: [
    'Toom-Cook',
    'A way to multiply long numbers with few products. Each number is read as a polynomial, the two are multiplied at a few points, and the product is solved for. The tuned MAC makes 9 products in place of 25.',
  ],
  toyModel: [
    'Toy model',
    'The same algorithm on a tiny modulus, in words of two decimal digits. The model works it out. No chip runs it, so it has no cycles.',
  ],
  unrolling: [
    'Unrolling',
    'Writing out the work of a loop several times, so that it counts and branches less often. It saves cycles, and costs flash.',
  ],
  variance: [
    'Variance',
    'The mean square of a noise digit. More makes attacks harder, and failures likelier.',
  ],
  wiping: [
    'Wiping',
    'Overwriting the stack and the registers before an operation returns, so that no later code can find a secret there.',
  ],
  word: [
    'Word',
    'The piece of a long number that is multiplied in one go, like one digit on paper: 4 bytes on the chip, and 2 decimal digits in the toy model.',
  ],
  wordProduct: [
    'Word product',
    'One word times one word. The chip makes this 32-bit by 32-bit multiplication from 16 byte products. Nearly all the time of a long multiplication goes into these, so fewer is faster.',
  ],
  x25519: [
    'X25519',
    'Diffie-Hellman key agreement on the elliptic curve Curve25519. Its keys are small, but it is not post-quantum.',
  ],
  zeta: [
    'Zeta (ζ)',
    'A root of unity: a power of 17, whose 256th power is 1 modulo q. The chip reads it from a table in flash.',
  ],
} as const;

export type GlossaryKey = keyof typeof TERMS;

export function meaningOf(term: GlossaryKey): string {
  return TERMS[term][1];
}
