/** Headwords for the definitions that the screens show on hover. No definition is written here. */
import { TERMS as DRAWER } from '../../ui/drawer/terms';
import { TERMS as NOISE } from '../../ui/noise/terms';
import { GLOSSARY, type GlossaryKey } from '../../ui/parts/glossary';
import { TERMS as KARATSUBA } from '../../ui/step/karatsuba/terms';
import { TERMS as LIMBS } from '../../ui/step/limbs/terms';
import { TERMS as NTT } from '../../ui/step/ntt/terms';
import { TERMS as PROTOCOL } from '../../ui/step/protocol/terms';
import { TERMS as TRIPLE_MAC } from '../../ui/step/triple-mac/terms';
import { TERMS as TRADEOFFS } from '../../ui/tradeoffs/terms';

const HEADWORDS: Readonly<Record<GlossaryKey, string>> = {
  kem: 'KEM',
  postQuantum: 'Post-quantum',
  avr: 'AVR',
  me: 'ME',
  hs: 'HS',
  fast: 'Fast image',
  tiny: 'Tiny image',
  cca: 'CCA',
  cpa: 'CPA',
  seed: 'Seed',
  keygen: 'Key generation',
  encaps: 'Encapsulation',
  decaps: 'Decapsulation',
  mac: 'MAC',
  pk: 'Public key',
  sk: 'Private key',
  ct: 'Capsule',
  ss: 'Shared secret',
  cycles: 'Cycles',
  ram: 'RAM use',
  code: 'Code size',
  flash: 'Flash',
  hashing: 'Hashing time',
  arithmetic: 'Arithmetic time',
  host: 'Host build',
  melas: 'Melas code',
  knownAnswers: 'Known answers',
  hash: 'Hash function',
  stack: 'Stack',
  frame: 'Frame',
  flameGraph: 'Flame graph',
  amdahl: 'Amdahl’s law',
  buffers: 'Buffers',
  eeprom: 'EEPROM',
  implicitRejection: 'Implicit rejection',
  constantTime: 'Constant time',
  mlKem: 'ML-KEM',
  x25519: 'X25519',
};

/** Of a screen's own terms, those that make sense away from its picture. */
const FROM_SCREENS: Readonly<Record<string, string>> = {
  'Call stack': DRAWER.callStack,
  Flags: DRAWER.flags,
  SRAM: DRAWER.sram,
  Noise: NOISE.noise,
  Dimension: NOISE.dimension,
  Variance: NOISE.variance,
  Digit: NOISE.digit,
  Convolution: NOISE.convolution,
  'Confidence interval': NOISE.interval,
  Clarifier: NOISE.clarifier,
  Syndrome: PROTOCOL.syndrome,
  Karatsuba: KARATSUBA.karatsuba,
  Word: KARATSUBA.word,
  'Word product': KARATSUBA.wordProduct,
  'Leaf (in Karatsuba)': KARATSUBA.leaf,
  'Cross term': KARATSUBA.cross,
  'Overhead (in Karatsuba)': KARATSUBA.overhead,
  'Accumulator (in HS)': KARATSUBA.accumulator,
  'Standard form': LIMBS.standard,
  'Aligned form': LIMBS.aligned,
  'Low half (L)': LIMBS.low,
  'High half (H)': LIMBS.high,
  'Carry byte': LIMBS.carry,
  Limb: LIMBS.limb,
  NTT: NTT.ntt,
  Butterfly: NTT.butterfly,
  'Zeta (ζ)': NTT.zeta,
  Sponge: PROTOCOL.sponge,
  'Rate (of the sponge)': PROTOCOL.rate,
  'Capacity (of the sponge)': PROTOCOL.capacity,
  'Keccak permutation': PROTOCOL.permutation,
  Nibble: PROTOCOL.nibble,
  'Error locator': PROTOCOL.locator,
  'Lambda (λ)': TRIPLE_MAC.lambda,
  Column: TRIPLE_MAC.column,
  Registers: TRIPLE_MAC.registers,
  'Star product (⋆)': TRIPLE_MAC.star,
  Image: TRADEOFFS.image,
  'Pareto front': TRADEOFFS.front,
  'Security category': TRADEOFFS.security,
  Energy: TRADEOFFS.energy,
  'Recorded figure': TRADEOFFS.recorded,
};

export interface GlossaryEntry {
  /** Its name in a link. It follows from the headword, so that must not change. */
  readonly id: string;
  readonly headword: string;
  readonly meaning: string;
}

export const ENTRIES: readonly GlossaryEntry[] = [
  ...Object.entries(HEADWORDS).map(([key, headword]) => [headword, GLOSSARY[key as GlossaryKey]]),
  ...Object.entries(FROM_SCREENS),
]
  .map(([headword, meaning]) => {
    const words = headword.toLowerCase().replace(/ \(.*|’/g, '');
    return { id: words.replaceAll(' ', '-'), headword, meaning };
  })
  .sort((a, b) => a.id.localeCompare(b.id, 'en'));

/** The entries that hold every word, those with them in the headword first. */
export function entriesMatching(search: string): GlossaryEntry[] {
  const plain = (words: string): string => words.toLowerCase().replaceAll('’', "'");
  const wanted = plain(search).split(/\s+/);
  const holds = (words: string): boolean => wanted.every((word) => plain(words).includes(word));
  return ENTRIES.filter(({ headword, meaning }) => holds(`${headword} ${meaning}`)).sort(
    (a, b) => Number(holds(b.headword)) - Number(holds(a.headword)),
  );
}
