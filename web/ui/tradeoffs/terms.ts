import type { Choice } from '../../core/tradeoffs/choices';
import { GLOSSARY } from '../parts/glossary';

export const CHOICE_TERMS: Readonly<Record<Choice, string>> = {
  scheme: 'The algorithm and its parameters. Schemes differ in security, and in what they send.',
  mac: `The code of ThreeBears’ big multiplication. ${GLOSSARY.mac}`,
  depth:
    'How many times a product is split into three of half the size. Each level saves multiplications, and costs additions and RAM.',
  keccak:
    'The code of the permutation behind SHA-3 and SHAKE. In ThreeBears it is about half of the work.',
  noise:
    'How the secret noise is kept: whole, packed, or not at all and sampled again when needed.',
};

export const TERMS = {
  image: 'One build of the firmware: a real ELF file that you can download and run.',
  vary: 'Shows images that differ in this one choice, so that any difference is due to it.',
  front:
    'The images that no other beats in both cycles and size. Each security claim has its own front, among the images that fit and run in constant time.',
  security:
    'NIST’s category, as the designers claim it: higher is stronger. A quantum computer would break a pre-quantum scheme. A hybrid holds while either half does. A draft class is the 2017 draft’s claim. CCA withstands forged capsules, and CPA only listeners.',
  exchange:
    'Key generation, encapsulation and decapsulation: their cycles added, and the most RAM of the three.',
  buffers:
    'RAM with the caller’s keys, capsule, coins and secret added, for the operation that needs most.',
  air: 'Bytes sent: the public key after key generation, and the capsule after encapsulation.',
  energy:
    'Time × current × voltage, for computing only. The current is an assumption: take yours from the data sheet, for your clock and voltage.',
  fit: '“Ran on” means that the image was built for that chip and ran on it with its buffers. “Computed” carries its figures over from another chip, which may move them by a few bytes. Your application’s needs are added to either.',
  recorded: 'Measured by the same simulator when the firmware was built, and checked by CI.',
  reported:
    'Figures from other people’s papers. We did not measure them. The last table gives each source.',
} as const;
