/** `npm run bench`: runs each benchmark in turn. It fails if one misses its target. */
import { coldPage } from './cold-page';
import { longProfile } from './long-profile';
import { seeking } from './seeking';
import { speed } from './speed';

/** Each prints its figures, and says whether it met its target. */
const BENCHMARKS: readonly (() => Promise<boolean>)[] = [speed, seeking, longProfile, coldPage];

for (const benchmark of BENCHMARKS) {
  if (!(await benchmark())) process.exitCode = 1;
}
