/** A process that runs operations of freshly linked images for the build. See meters.ts. */
import { findAddress, loadProgram } from '../../web/core/avr/program';
import { loadHost } from '../../web/core/catalogue';
import { messageOf } from '../../web/core/errors';
import { describeFailure, OperationRun } from '../../web/core/kem/operation-run';
import { completeInputs, DEFAULT_SEED } from '../../web/core/kem/seed';
import type { Reading, Reply, Request } from './meters';

async function measure({ variant, elf, wasm, op, seed = DEFAULT_SEED }: Request): Promise<Reading> {
  const program = loadProgram(elf, variant.id, variant.mcu);
  const host = await loadHost(() => Promise.resolve(wasm), variant.scheme);
  const run = new OperationRun({ program, host }, op, completeInputs(host, op, seed));
  let workStackBytes;
  const wipe = findAddress(program, 'wipe_dead_stack');
  if (wipe !== undefined) {
    run.call.machine.watch(wipe, () => (workStackBytes = run.call.stackBytes));
  }
  const result = run.finish();
  const { cycles, stackBytes, bufferBytes, matchesHost } = result;
  const failure = matchesHost
    ? undefined
    : (describeFailure(result) ?? 'The result differs from the host build.');
  return { cycles, stackBytes, bufferBytes, workStackBytes, failure };
}

process.on('message', (request: Request) => {
  const reply = (message: Reply): unknown => process.connected && process.send?.(message);
  measure(request).then(
    (reading) => reply({ reading }),
    (error: unknown) => reply({ error: messageOf(error) }),
  );
});
