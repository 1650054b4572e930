import { expect, it } from 'vitest';
import type { Program } from '../../web/core/program/program';
import { recordOperation } from '../../web/core/run/history/recording';
import type { OperationName } from '../../web/core/run/kem/operations';
import { completeInputs } from '../../web/core/run/kem/seed';
import { finish } from '../../web/core/run/sliced';
import { chipSession } from '../../web/core/schemes/session';
import { image } from '../support/assets';

const asBuilt = (program: Program): Program => program;
const withoutProbes = (program: Program): Program => ({ ...program, probes: [] });

// Each is run as a file that is no image, so only the program itself can tell what it allows.
it.each<[string, string, typeof asBuilt, OperationName, string, string]>([
  [
    'a rebuilt ME',
    'me-bbear-eph',
    asBuilt,
    'decaps',
    'me-bbear-eph',
    'phases protocol limbs triplemac keccak',
  ],
  [
    'a rebuilt HS',
    'hs-bbear-eph',
    asBuilt,
    'decaps',
    'hs-bbear-eph',
    'phases protocol limbs karatsuba keccak',
  ],
  [
    'a copy without probes',
    'hs-bbear-eph',
    withoutProbes,
    'decaps',
    'hs-bbear-eph',
    'phases limbs keccak',
  ],
  [
    'a wrongly guessed scheme',
    'hs-bbear-eph',
    asBuilt,
    'keygen',
    'hs-bbear',
    'phases limbs karatsuba keccak',
  ],
  [
    'another permutation',
    'keccak-fast-bbear',
    asBuilt,
    'keygen',
    'hs-bbear',
    'phases protocol limbs karatsuba keccak',
  ],
  [
    'a BabyBear without its code',
    'hs-bbear-no-fec',
    asBuilt,
    'keygen',
    'hs-bbear-no-fec',
    'phases protocol limbs karatsuba keccak',
  ],
  [
    'MamaBear',
    'fast-mbear-eph',
    asBuilt,
    'decaps',
    'fast-mbear-eph',
    'phases protocol table keccak',
  ],
  ['the hybrid', 'hybrid-shared', asBuilt, 'keygen', 'hybrid-shared', 'phases limbs toom keccak'],
  ['ML-KEM', 'ml-kem-512', asBuilt, 'keygen', 'ml-kem-512', 'phases protocol ntt keccak'],
  ['ML-KEM-1024', 'ml-kem-1024', asBuilt, 'keygen', 'ml-kem-1024', 'phases protocol ntt keccak'],
  ['ML-KEM without probes', 'ml-kem-512', withoutProbes, 'keygen', 'ml-kem-512', 'phases keccak'],
])('offers %s the views that understand it', (_, id, change, op, takenFor, views) => {
  const { host } = image(takenFor);
  const firmware = { program: change(image(id).program), host };
  const session = chipSession(finish(recordOperation(firmware, op, completeInputs(host, op, 'a'))));
  expect(session.views.join(' ')).toBe(views);
  const middle = session.walk.snap(session.walk.end >> 1);
  for (const view of session.views) expect(session.sceneAt(middle, view).picture.view).toBe(view);
});
