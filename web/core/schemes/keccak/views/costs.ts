/** A round's cycles, by the work that they went on. */
import { sum } from '../../../base/numbers';
import { lengthOf } from '../../../run/walk/extents';
import { STEPS } from '../model';
import type { Cost } from './data';
import { stepsIn } from './names';
import type { Round, Stretch } from './permutations';

/** A fused stretch counts towards its dearest step. π alone only says where a load puts a byte. */
function workOf({ did }: Stretch): Cost['on'] {
  const step = (['theta', 'rho', 'chi', 'iota'] as const).find((each) => did.includes(each));
  if (step) return step;
  if (did.includes('load') || did.includes('store')) return 'moves';
  return did.includes('pi') ? 'pi' : 'other';
}

export function costsOf(
  { stretches }: Round,
  memoryCycles: readonly number[],
  running: Stretch | undefined,
): Cost[] {
  return ([...STEPS, 'moves', 'other'] as const).flatMap((on) => {
    const own = stretches.filter((stretch) => workOf(stretch) === on);
    if (own.length === 0) return [];
    return {
      on,
      cycles: sum(own.map(lengthOf)),
      memoryCycles: sum(own.map((stretch) => memoryCycles[stretches.indexOf(stretch)])),
      includes: stepsIn(own.flatMap(({ did }) => did)).filter((step) => step !== on),
      running: own.some((stretch) => stretch === running),
    };
  });
}
