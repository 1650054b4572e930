import type { RecordedRun } from '../../../../run/history/recording';
import { isThreeBears } from '../../descriptor';
import { isOfItsScheme, type Painter } from '../../../../run/walk/painter';
import { BEARS_VIEWS } from '../entries';
import type { ProtocolData } from './data';
import { protocolOnChip } from './index';
import { storyOf } from './story';

/** The ends of the steps whose panel is gone by the next phase, and its outcome with it. */
function outcomeCycles(run: RecordedRun): number[] {
  return storyOf(run)
    .steps.filter(({ kind }) => ['hash', 'read', 'encode', 'correct', 'hide'].includes(kind))
    .map(({ end }) => end);
}

/** The board has room for BabyBear's two rows. */
function isBabyBear({ firmware: { host } }: RecordedRun): boolean {
  return isThreeBears(host.scheme) && host.scheme.parameters.dimension === 2;
}

export const PROTOCOL_PAINTER: Painter<ProtocolData> = {
  entry: BEARS_VIEWS.protocol,
  probes: [
    'byte-absorbed',
    'byte-squeezed',
    'keccak-round',
    'nibbles-read',
    'syndrome-byte',
    'locator-tried',
  ],
  symbols: [
    ...['sample_matrix_entry', 'sample_noise', 'bears_mac', 'bears_hash'],
    ...['element_decode', 'element_reduce', 'element_encode'],
    ...['melas_encode', 'melas_correct', 'rounding_hide', 'rounding_recover'],
    ...['sponge_absorb', 'sponge_finish', 'wipe_dead_stack'],
    // Only the baseline permutation has it. The others rearrange the state that the view reads.
    'keccak_theta',
  ],
  understands: (run) => isBabyBear(run) && isOfItsScheme(run),
  paint: protocolOnChip,
  guide: (run) => ({ stops: { phase: [outcomeCycles(run)] } }),
};
