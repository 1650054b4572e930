/** `npm run bench`: runs each benchmark in turn. It fails if one misses its target. */
import { measuringOverhead } from './measuring-overhead';
import { profiling } from './profiling';
import { seeking } from './seeking';
import { taintOverhead } from './taint-overhead';

/** Each prints its figures, and says whether it met its target. */
const BENCHMARKS: readonly (() => Promise<boolean>)[] = [
  measuringOverhead,
  seeking,
  profiling,
  taintOverhead,
];

for (const benchmark of BENCHMARKS) {
  if (!(await benchmark())) process.exitCode = 1;
}
