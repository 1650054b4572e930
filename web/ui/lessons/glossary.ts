/** The whole glossary, and its search. The terms that only lessons use are here, off the first screen. */
import { TERMS } from '../parts/glossary';

const LESSON_TERMS = {
  people: [
    'Alice, Bob and Eve',
    'Alice and Bob are the two sides of an exchange. Eve is the attacker, who hears every message and may change it.',
  ],
  paper: [
    'AVR paper',
    'The research paper that describes the ME and HS designs. The Lessons page cites it. Our ME and HS images are our own code for those designs.',
  ],
  bruteForce: [
    'Brute force',
    'Trying every possible secret. Each further byte makes that 256 times as much work.',
  ],
  callback: [
    'Callback',
    'A function of yours that a library calls, here to take or give the next few bytes of a key or a capsule.',
  ],
  streaming: [
    'Streaming',
    'Making or using a public key or capsule a few bytes at a time, so that the chip never holds it whole. It saves RAM, and costs time.',
  ],
  checkBits: [
    'Check bits',
    'Extra bits that are worked out from a message, so that errors can be found. ThreeBears adds 18 to its 256, which makes the 274 bits that a capsule carries.',
  ],
  coins: ['Coins', 'The random bytes that an operation is given as input.'],
  depth: [
    'Depth (in Karatsuba)',
    'How many times over a product is split. Depth 0 is plain long multiplication, and HS has depth 3.',
  ],
  fold: [
    'Fold',
    'To shorten a number without changing its remainder. Since λ² = λ + 1 modulo N, what lies above λ² is cut off and added to both halves.',
  ],
  keccak: [
    'Keccak',
    'The design behind the standard hash functions SHA-3 and SHAKE. ThreeBears and ML-KEM do all their hashing with it.',
  ],
  state: [
    'Keccak’s state',
    'The 200 bytes that Keccak stirs. They are read as 25 lanes of 64 bits, in five rows of five.',
  ],
  grid: [
    'Lattice',
    'A regular grid of points in many dimensions. Solving LWE amounts to finding the grid point nearest to a given point, so ThreeBears and ML-KEM are called lattice schemes.',
  ],
  leak: [
    'Leak',
    'Any way in which running code gives a secret away, such as by the time that it takes.',
  ],
  load: [
    'Load',
    'An instruction that copies a byte from RAM into a register. It takes two cycles.',
  ],
  lwe: [
    'LWE',
    'Learning with errors: given a matrix M and M·a plus noise, find the small secret a. Without the noise it is school algebra. With it, no fast method is known, even for a quantum computer.',
  ],
  mask: [
    'Bit mask',
    'A byte that is 0xFF for yes and 0 for no. AND with a mask keeps or clears a value, with no branch.',
  ],
  matrix: [
    'Matrix',
    'A table of numbers. The public matrix M is random. M·a multiplies each row by the list a, entry by entry, and adds up.',
  ],
  messageMask: [
    'Message mask',
    'The number that Alice and Bob both compute, nearly alike. Bob adds his message to it, and Alice takes it away. ThreeBears calls it C.',
  ],
  message: [
    'Message',
    'The 256 random bits that Bob hides in the capsule. Both sides hash them to get the shared secret.',
  ],
  modulus: [
    'Modulus',
    'The number by which we divide, to keep only the remainder. ThreeBears’ is the prime N = 2³¹²⁰ − 2¹⁵⁶⁰ − 1, and ML-KEM’s is q = 3,329.',
  ],
  mul: [
    'MUL',
    'The instruction that multiplies two registers. It takes two cycles, and leaves a product of two bytes in r1 and r0.',
  ],
  nist: [
    'NIST',
    'The National Institute of Standards and Technology, in the US. It held the contest that chose ML-KEM.',
  ],
  node: [
    'Node (in Karatsuba)',
    'A product that is split into three smaller ones: ℓ of the low halves, h of the high halves, and m, which is minus the product of their differences.',
  ],
  operand: [
    'Operand',
    'A number that an operation works on. A MAC has three: the factors a and b, and the total r.',
  ],
  operandScanning: [
    'Operand scanning',
    'Long multiplication row by row, as at school. Each row is added into the result in RAM, so it needs many loads and stores.',
  ],
  padding: [
    'Padding',
    'A zero that only fills a gap. Each half of a number has one byte of it, to make whole words. In the toy it is one decimal digit.',
  ],
  pass: [
    'Pass (in tripleMAC)',
    'One turn of the outer loop. It sums column i of all three products, and the columns that wrap round to it. Then it writes one word to each half of r.',
  ],
  polynomial: [
    'Polynomial',
    'ML-KEM computes with lists of 256 numbers modulo 3,329. Such a list is a polynomial, and each number is a coefficient. They multiply like digits, but with no carries.',
  ],
  productScanning: [
    'Product scanning',
    'Long multiplication column by column. A column’s sum stays in registers, so each byte of the result is stored once.',
  ],
  profile: ['Profile', 'A count of where a run’s cycles and stack went, function by function.'],
  reduction: [
    'Reduction',
    'Replacing a number by its remainder, or by a short number with the same remainder.',
  ],
  rounding: [
    'Rounding',
    'Sending only the top bits of each digit: four of ten in ThreeBears. It shortens the capsule, and adds a little error.',
  ],
  rps: [
    'RPS',
    'Reverse product scanning: product scanning on words of four bytes, so that 8 loads feed 16 MULs. Within a word, higher byte products are made before lower ones.',
  ],
  sampling: [
    'Sampling',
    'Turning the output of a hash into random numbers of the kind wanted: large ones for the matrix, and small ones for noise.',
  ],
  size: [
    'Size (of a number)',
    'Its distance from zero, without its sign. Both 2 and −2 have size 2.',
  ],
  store: [
    'Store',
    'An instruction that copies a byte from a register into RAM. It takes two cycles.',
  ],
  tag: ['Tag', 'A short secret value that a guess must match exactly, like a password.'],
  threeBears: [
    'ThreeBears',
    'A post-quantum KEM that computes with 3120-bit integers. BabyBear, MamaBear and PapaBear are its versions, from the smallest. It is not a standard.',
  ],
  timingAttack: ['Timing attack', 'Finding a secret from how long the code that uses it takes.'],
  tripleMac: [
    'tripleMAC',
    'The MAC of the ME design. It makes three products of halves a column at a time, in the accumulators Z0, Z1 and Z2, and never stores a whole product.',
  ],
  wrapping: [
    'Wrapping round',
    'A product of two halves is twice as long as a half. Its upper columns count as lower columns that are worth one more λ, and so go to the next accumulator.',
  ],
  z0: ['Z0', 'tripleMAC’s accumulator for what is worth 1. It goes to the low half of r.'],
  z1: ['Z1', 'tripleMAC’s accumulator for what is worth λ. It goes to the high half of r.'],
  z2: [
    'Z2',
    'tripleMAC’s accumulator for what is worth λ². As λ² = λ + 1, it is added to both Z0 and Z1, and so goes to both halves of r.',
  ],
} as const;

export const GLOSSARY = { ...TERMS, ...LESSON_TERMS };

export type TermKey = keyof typeof GLOSSARY;

/** What else a reader may have heard a term called. */
const OTHER_NAMES: Readonly<Partial<Record<TermKey, readonly string[]>>> = {
  avr: ['ATmega', 'Arduino Uno', 'microcontroller'],
  boundary: ['threshold'],
  bruteForce: ['exhaustive search'],
  cca: ['chosen-ciphertext attack', 'IND-CCA'],
  checkBits: ['274', 'parity bits', 'error correction'],
  cpa: ['chosen-plaintext attack', 'IND-CPA', 'ephemeral'],
  crossTerm: ['middle term'],
  ct: ['ciphertext', 'ct'],
  cycles: ['clock', 'MHz'],
  decaps: ['decaps'],
  encaps: ['encaps'],
  grid: ['lattice-based cryptography'],
  hs: ['high-speed', 'Algorithm 2'],
  image: ['firmware'],
  implicitRejection: ['decoy secret', 'Fujisaki-Okamoto transform'],
  keccak: ['SHA-3', 'SHAKE', 'cSHAKE'],
  kem: ['key encapsulation mechanism', 'key exchange'],
  keygen: ['keygen'],
  leak: ['side channel'],
  load: ['LD'],
  lwe: ['learning with errors', 'module LWE'],
  mac: ['multiply-accumulate'],
  me: ['memory-efficient', 'Algorithm 1'],
  mlKem: ['Kyber', 'FIPS 203'],
  modulus: ['modulo', 'N'],
  noise: ['error'],
  ntt: ['number-theoretic transform'],
  operandScanning: ['schoolbook multiplication'],
  overhead: ['bookkeeping'],
  people: ['eavesdropper'],
  permutation: ['Keccak-f[1600]', 'keccak_f1600'],
  pk: ['pk'],
  polynomial: ['coefficient'],
  postQuantum: ['PQC', 'quantum-safe'],
  productScanning: ['Comba’s method'],
  rounding: ['compression'],
  rps: ['reverse product scanning'],
  size: ['magnitude', 'absolute value'],
  sk: ['secret key', 'sk'],
  sram: ['RAM'],
  starProduct: ['⋆', '*'],
  state: ['state', 'Keccak state'],
  store: ['ST'],
  threeBears: ['BabyBear', 'BBear', 'MamaBear', 'PapaBear'],
  tripleMac: ['triple MAC'],
  x25519: ['Curve25519', 'elliptic curve'],
};

export interface GlossaryEntry {
  /** Its name in a link. */
  readonly id: string;
  readonly headword: string;
  readonly otherNames: readonly string[];
  readonly meaning: string;
}

const ENTRIES: readonly GlossaryEntry[] = Object.entries(GLOSSARY)
  .map(([key, [headword, meaning]]) => ({
    id: headword
      .toLowerCase()
      .replace(/ \(.*|[’,]/g, '')
      .replaceAll(' ', '-'),
    headword,
    otherNames: OTHER_NAMES[key as TermKey] ?? [],
    meaning,
  }))
  .sort((a, b) => a.id.localeCompare(b.id, 'en'));

function plain(words: string): string {
  return words
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\s\p{Pd}]+/gu, ' ')
    .trim();
}

/** The entries that hold every word: one of just that name first, then those with them in a name. */
export function glossaryEntries(search = ''): GlossaryEntry[] {
  const wanted = plain(search);
  const holds = (text: string): boolean =>
    wanted.split(' ').every((word) => plain(text).includes(word));
  const rank = ({ headword, otherNames, meaning }: GlossaryEntry): number => {
    const names = [headword.replace(/ \(.*/, ''), ...otherNames];
    return [
      names.some((name) => plain(name) === wanted),
      holds(headword),
      holds(names.join(' ')),
      holds([headword, ...otherNames, meaning].join(' ')),
    ].indexOf(true);
  };
  return ENTRIES.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
}
