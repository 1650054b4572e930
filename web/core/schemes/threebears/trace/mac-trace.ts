/** Runs one MAC and notes its steps as they happen. */
import { InputError, printable } from '../../../base/errors';
import { formatCount } from '../../../base/format';
import { runOperation, type Firmware } from '../../../run/kem/operation-run';
import type { Buffers } from '../../../run/kem/operations';
import { hasPaperMac } from '../paper';
import type { OperationResult } from '../../../run/kem/results';
import type { Run } from '../../../run/run';
import type { Sliced } from '../../../run/sliced';
import { StepReader, type TraceStep } from './steps';

export const DETAILS = ['main', 'lines', 'words'] as const;
export type Detail = (typeof DETAILS)[number];

const MAIN_PROBES = ['column', 'product'];
const LINE_PROBES = [...MAIN_PROBES, 'line', 'node', 'difference', 'recombine'];
const PROBES_OF_DETAIL: Readonly<Record<Detail, readonly string[]>> = {
  main: MAIN_PROBES,
  lines: LINE_PROBES,
  words: [...LINE_PROBES, 'word-product', 'leaf-column'],
};

/** Both are about five times what the slower kernel needs, and bound the output of a runaway one. */
export const MAX_TRACE_CYCLES = 5_000_000;
const MAX_STEPS = 50_000;

export interface MacTrace {
  readonly steps: readonly TraceStep[];
  readonly result: OperationResult;
}

export function* traceMac(
  firmware: Firmware,
  inputs: Buffers,
  detail: Detail,
  maxCycles = MAX_TRACE_CYCLES,
): Sliced<MacTrace> {
  const { probes, name } = firmware.program;
  const { image } = firmware;
  if (image && !hasPaperMac(image)) {
    throw new InputError(
      `${image.id} has neither the ME nor the HS kernel, whose probes a trace reads. Trace me-bbear or hs-bbear, or measure it with "threebears profile".`,
    );
  }
  if (!probes.some((probe) => MAIN_PROBES.includes(probe.name))) {
    throw new InputError(
      `${printable(name)} has no "column" or "product" probes, so there are no steps to trace. ` +
        'Keep its .debug_probes section, or measure it with "threebears run".',
    );
  }
  const reader = new StepReader();
  const steps: TraceStep[] = [];
  const wanted = PROBES_OF_DETAIL[detail];
  // A product's operands are read when its node starts.
  const watched = probes.filter((probe) => [...wanted, 'node'].includes(probe.name));
  const attach = ({ machine }: Run): void => {
    for (const probe of watched) {
      machine.watch(probe.pcBytes, () => {
        const step = reader.read(probe, machine.cpu.data, machine.cpu.cycles);
        if (wanted.includes(probe.name) && steps.push(step) > MAX_STEPS) {
          throw new InputError(
            `The trace has over ${formatCount(MAX_STEPS)} steps. Lower --max-cycles or --detail.`,
          );
        }
      });
    }
  };
  return { result: yield* runOperation(firmware, 'mac', inputs, { maxCycles, attach }), steps };
}
