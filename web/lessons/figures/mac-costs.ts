/** One MAC of a kernel under the profiler, and the counts that lessons compare. */
import { toHex } from '../../core/base/bytes';
import { toAligned } from '../../core/schemes/threebears/model/field';
import type { Profile } from '../../core/analysis/profile/types';
import { elementFromSeed } from '../../core/schemes/threebears/seed';
import type { RunPlan } from '../../ui/lessons/run-store';
import { profile, type Profiled } from '../../ui/lessons/runs';

export interface MacCost extends Profiled {
  /** Instructions run. Pushes and pops are neither loads nor stores. */
  readonly multiplies: number;
  readonly loads: number;
  readonly stores: number;
}

function instructions({ classes }: Profile, name: string): number {
  return classes.find((row) => row.name === name)?.instructions ?? 0;
}

function counted(queryFor: (seed: string) => string): RunPlan<MacCost> {
  return {
    async start(context) {
      const run = await profile(queryFor(context.seed)).start(context);
      const [multiplies, loads, stores] = ['multiply', 'load', 'store'].map((name) =>
        instructions(run, name),
      );
      return { ...run, multiplies, loads, stores };
    },
  };
}

export function macOfImage(id: string): RunPlan<MacCost> {
  return counted(() => `image=${id}&op=mac`);
}

/** On the operands that an image's MAC gets from the same seed. */
export function macOfExample(id: string): RunPlan<MacCost> {
  return counted((seed) => {
    const operands = ['r', 'a', 'b'].map((name) => toAligned(elementFromSeed(seed, name)));
    const args = operands.map((bytes) => `public:${bytes.length}=${toHex(bytes)}`);
    return `example=${id}&function=bears_mac&args=${args.join(',')}`;
  });
}

export function cyclesOfClass({ classes }: Profile, ...names: string[]): number {
  return classes.reduce((sum, row) => sum + (names.includes(row.name) ? row.cycles : 0), 0);
}

export function percentSaved(before: number, after: number): number {
  return 100 * (1 - after / before);
}
