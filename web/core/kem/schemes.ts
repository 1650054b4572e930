/** Every scheme, by its descriptor. A family adds one line here. */
import { findAddress, type Program } from '../avr/program';
import { InputError, quoted } from '../errors';
import { BABYBEAR_X25519 } from './families/hybrid';
import { ML_KEM_512 } from './families/ml-kem';
import { RLIZARD } from './families/rlizard';
import { BABYBEAR_NO_FEC, BEARS_SCHEMES } from './families/threebears';
import { X25519 } from './families/x25519';
import type { OperationName } from './operations';
import type { Scheme } from './scheme';

export type { Field, KnownAnswerDigests, Scheme } from './scheme';

// prettier-ignore
export const SCHEMES: readonly Scheme[] = [
  ...BEARS_SCHEMES,
  BABYBEAR_NO_FEC,
  ML_KEM_512,
  RLIZARD,
  X25519,
  BABYBEAR_X25519,
];

export function schemeNamed(name: string): Scheme {
  const scheme = SCHEMES.find((candidate) => candidate.name === name);
  if (scheme) return scheme;
  const known = SCHEMES.map((candidate) => candidate.name).join(', ');
  throw new InputError(`There is no scheme ${quoted(name)}. Choose from ${known}.`);
}

/** What a file is taken to be when nothing names its scheme: the first that has the operation. */
export function defaultScheme(op?: OperationName): Scheme {
  return SCHEMES.find(({ operations }) => op && operations.includes(op)) ?? SCHEMES[0];
}

/** The scheme with the most of its phases in a program. A guess, but one that tells families apart. */
export function likelyScheme(program: Program): Scheme | undefined {
  const counts = SCHEMES.map(({ phases }) => {
    const present = phases.filter(({ symbol }) => findAddress(program, symbol) !== undefined);
    return present.some(({ work }) => work !== 'other') ? present.length : 0;
  });
  const most = Math.max(...counts);
  return most > 0 ? SCHEMES[counts.indexOf(most)] : undefined;
}
