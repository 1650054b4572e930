import { clamp } from '../../base/numbers';
import type { Sliced } from '../sliced';
import type { Grain, Walk } from './walk';

export type Move =
  | { readonly kind: 'forward'; readonly steps: number }
  | { readonly kind: 'back' | 'into' | 'over' | 'out' }
  /** A run of any length, which a breakpoint is expected to cut short. */
  | { readonly kind: 'run'; readonly distance: number };

export interface Cursor {
  readonly position: number;
  readonly grain: Grain;
}

/** The grain itself if the walk has it. Else a middling one, which shows something at each step. */
export function usableGrain(grains: readonly Grain[], wanted: Grain | undefined): Grain {
  const choices = [wanted, 'phase', 'node', 'column', 'round'] as const;
  return (
    choices.find((grain): grain is Grain => grain !== undefined && grains.includes(grain)) ??
    'instruction'
  );
}

export function neighbouringGrain(grains: readonly Grain[], grain: Grain, finer: 1 | -1): Grain {
  return grains[clamp(grains.indexOf(grain) + finer, 0, grains.length - 1)];
}

const OF_ANY_WORK: readonly Grain[] = ['operation', 'phase', 'instruction'];
const OF_KECCAK: readonly Grain[] = ['round', 'keccak-step'];

/** Keccak's grains and a multiplication's do not lie inside each other. */
function nestingWith({ grains }: Walk, grain: Grain): Grain[] {
  const inKeccak = OF_KECCAK.includes(grain);
  return grains.filter((g) => OF_ANY_WORK.includes(g) || OF_KECCAK.includes(g) === inKeccak);
}

/** A MAC, an NTT or a permutation is itself a phase, and other phases hold only instructions. */
function grainInside(walk: Walk, { position, grain }: Cursor): Grain {
  const grains = nestingWith(walk, grain);
  if (grain !== 'phase') return neighbouringGrain(grains, grain, 1);
  const stopsSooner = (inner: Grain): boolean =>
    walk.grains.includes(inner) && walk.next(position, inner) < walk.next(position, grain);
  const inner = neighbouringGrain(grains, grains.includes('mac') ? 'mac' : grain, 1);
  return (['round', inner] as const).find(stopsSooner) ?? 'instruction';
}

/** Into and out change the grain, except where the grain itself nests, as calls and nodes do. */
export function* applyMove(walk: Walk, { position, grain }: Cursor, move: Move): Sliced<Cursor> {
  const { history } = walk;
  if (history) {
    yield* history.approach(position + (move.kind === 'run' ? move.distance : 0));
    if (grain === 'instruction' && (move.kind === 'over' || move.kind === 'out')) {
      return {
        position: yield* history.whenShallower(position, move.kind === 'out' ? 1 : 0),
        grain,
      };
    }
  }
  const stepAt = (other: Grain): Cursor => ({ position: walk.next(position, other), grain: other });
  const stayAt = (target: number | undefined): Cursor | undefined =>
    target === undefined ? undefined : { position: target, grain };
  switch (move.kind) {
    case 'forward': {
      let reached = position;
      for (let i = 0; i < move.steps && reached < walk.end; i++)
        reached = walk.next(reached, grain);
      return { position: reached, grain };
    }
    case 'back':
      return { position: walk.previous(position, grain), grain };
    case 'into':
      return stepAt(grainInside(walk, { position, grain }));
    case 'over':
      return stayAt(walk.over(position, grain)) ?? stepAt(grain);
    case 'out':
      return (
        stayAt(walk.out(position, grain)) ??
        stepAt(neighbouringGrain(nestingWith(walk, grain), grain, -1))
      );
    case 'run':
      return { position: walk.snap(position + move.distance), grain };
  }
}
