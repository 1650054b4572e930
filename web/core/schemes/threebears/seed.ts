import { fromLittleEndian } from '../../base/bytes';
import { bytesFromSeed } from '../../run/kem/seed';
import { ELEMENT_BYTES, reduce } from './model/field';

export function elementFromSeed(seed: string, label: string): bigint {
  return reduce(fromLittleEndian(bytesFromSeed(seed, label, ELEMENT_BYTES)));
}
