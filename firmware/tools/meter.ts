/** A process that runs operations of freshly linked images for the build. See meters.ts. */
import { findAddress, loadProgram } from '../../web/core/avr/program';
import { loadHost } from '../../web/core/catalogue';
import { messageOf } from '../../web/core/errors';
import { runOperation } from '../../web/core/kem/operation-run';
import { describeWrongAnswer } from '../../web/core/kem/results';
import { schemeNamed } from '../../web/core/kem/schemes';
import { completeInputs, DEFAULT_SEED } from '../../web/core/kem/seed';
import type { Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import type { Reading, Reply, Request } from './meters';

async function measure({ variant, elf, wasm, op, seed = DEFAULT_SEED }: Request): Promise<Reading> {
  const program = loadProgram(elf, variant.id, variant.mcu);
  const host = await loadHost(() => Promise.resolve(wasm), schemeNamed(variant.scheme));
  let workStackBytes;
  const wipe = findAddress(program, 'wipe_dead_stack');
  const attach = (run: Run): void => {
    if (wipe !== undefined) run.machine.watch(wipe, () => (workStackBytes = run.stackBytes));
  };
  const result = finish(
    runOperation({ program, host }, op, completeInputs(host, op, seed), { attach }),
  );
  const { cycles, stackBytes, bufferBytes } = result;
  const failure = describeWrongAnswer(result);
  return { cycles, stackBytes, bufferBytes, workStackBytes, failure };
}

process.on('message', (request: Request) => {
  const reply = (message: Reply): unknown => process.connected && process.send?.(message);
  measure(request).then(
    (reading) => reply({ reading }),
    (error: unknown) => reply({ error: messageOf(error) }),
  );
});
