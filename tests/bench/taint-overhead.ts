/** How much of the machine's speed is left while every secret bit is followed. */
import { formatTable } from '../../web/cli/table';
import { callOf } from '../../web/core/kem/calls';
import { operationOf } from '../../web/core/kem/operations';
import { completeInputs, DEFAULT_SEED } from '../../web/core/kem/seed';
import { checkCall } from '../../web/core/leaks/check';
import { DEFAULT_MAX_CYCLES } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { imagesByKernel, runOnChip } from '../support/assets';

const TARGET_RATIO = 0.3;
const ROUNDS = 3;

function megahertz(run: () => { cycles: number }): number {
  const began = performance.now();
  return run().cycles / (performance.now() - began) / 1000;
}

export async function taintOverhead(): Promise<boolean> {
  const rows = imagesByKernel('mac').map((image) => {
    const inputs = completeInputs(image.host, 'decaps', DEFAULT_SEED);
    const call = callOf(operationOf(image.host.scheme, 'decaps'), inputs);
    let [plain, checked] = [0, 0];
    // The two take turns, so that a busy spell slows both.
    for (let round = 0; round < ROUNDS; round++) {
      plain = Math.max(
        plain,
        megahertz(() => runOnChip(image, 'decaps', inputs)),
      );
      checked = Math.max(
        checked,
        megahertz(() => finish(checkCall(image.program, call, DEFAULT_MAX_CYCLES))),
      );
    }
    return { id: image.id, plain, checked, ratio: checked / plain };
  });
  console.log(`Speed of the constant-time check, against a measured run (best of ${ROUNDS})\n`);
  console.log(
    formatTable(
      ['Work', 'Measured MHz', 'Checked MHz', 'Ratio'],
      rows.map(({ id, plain, checked, ratio }) => [
        `${id} decaps`,
        plain.toFixed(1),
        checked.toFixed(1),
        ratio.toFixed(2),
      ]),
    ),
  );
  console.log(`The target is a ratio of at least ${TARGET_RATIO}.`);
  return rows.every(({ ratio }) => ratio >= TARGET_RATIO);
}
