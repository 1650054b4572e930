/** Where the transport stops inside the permutations, and their rows of the timeline. */
import type { RecordedRun } from '../../../run/history/recording';
import { edgesOf, endsOf } from '../../../run/walk/extents';
import { laneFrom } from '../../../run/walk/lanes';
import type { Extent, Guide, Segment } from '../../../run/walk/walk';
import { nameOfWork } from './names';
import { permutationsOf, type Stretch } from './permutations';

function describeWork({ did }: Stretch): Omit<Segment, keyof Extent> {
  const onlyMoves = did.includes('store') || did.includes('interleave');
  return { ...nameOfWork(did), tone: onlyMoves ? 'other' : 'hashing' };
}

/** Each stop is where a step has ended, so that its results show. */
export function keccakGuide(run: RecordedRun): Guide {
  const permutations = permutationsOf(run);
  const rounds = permutations.flatMap(({ rounds }) => rounds);
  if (rounds.length === 0) return { stops: {} };
  const work = permutations
    .flatMap((each) => [each.opening, ...each.rounds.map((r) => r.stretches), each.closing].flat())
    .filter(({ did }) => did.length > 0);
  const coarse = permutations.flatMap((each) => [...each.opening, ...each.rounds, ...each.closing]);
  const round = [edgesOf(permutations), endsOf(rounds)];
  return {
    stops: { round, ...(work.length > 0 && { 'keccak-step': [...round, endsOf(work)] }) },
    lanes: [
      laneFrom('Rounds', coarse, (item) =>
        'index' in item
          ? { label: `Round ${item.index + 1}`, short: `${item.index + 1}`, tone: 'hashing' }
          : describeWork(item),
      ),
      laneFrom('Steps', work, describeWork),
    ],
  };
}
