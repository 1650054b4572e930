/** The calls that a recorded run made, with their arguments read by avr-gcc's convention. */
import { findAddress } from '../../../../program/program';
import type { RecordedRun } from '../../../../run/history/recording';
import { ALIGNED_BYTES } from '../../model/field';
import type { Extent } from '../../../../run/walk/walk';

const FIRST_ARGUMENT_REGISTER = 24;
const MAX_ARGUMENTS = 7;
const RETURN_CYCLES = 5;

export interface Call extends Extent {
  readonly symbol: string;
  /** Register pairs from r25:r24 down. The high half of a one-byte argument means nothing. */
  readonly args: readonly number[];
  /** r24 on return. */
  readonly result: number;
  /** What the first two arguments point to on return, for the length of an element. */
  readonly pointees: readonly Uint8Array[];
}

export function argumentsIn(data: Uint8Array): number[] {
  return Array.from({ length: MAX_ARGUMENTS }, (_, i) => {
    const register = FIRST_ARGUMENT_REGISTER - 2 * i;
    return data[register] | (data[register + 1] << 8);
  });
}

/** Replays the run once, leaping over the kernels, which call none of these. In order of start. */
export function traceCalls(run: RecordedRun, symbols: readonly string[]): Call[] {
  const history = run.history.fork();
  const { machine } = history;
  const { cpu } = machine;
  const calls: Call[] = [];
  const open: (Pick<Call, 'symbol' | 'start' | 'args'> & { entrySp: number })[] = [];

  for (const symbol of symbols) {
    const address = findAddress(history.program, symbol);
    if (address === undefined) continue;
    machine.watch(address, () => {
      open.push({ symbol, start: cpu.cycles, args: argumentsIn(cpu.data), entrySp: cpu.SP });
    });
  }
  machine.onReturn(() => {
    for (let call = open.at(-1); call && call.entrySp < cpu.SP; call = open.at(-1)) {
      open.pop();
      calls.push({
        ...call,
        end: cpu.cycles,
        result: cpu.data[FIRST_ARGUMENT_REGISTER],
        pointees: call.args.slice(0, 2).map((at) => cpu.data.slice(at, at + ALIGNED_BYTES)),
      });
    }
  });

  for (const { phase, startCycle, endCycle } of run.result.spans) {
    if (phase.work === 'other') continue;
    machine.run(startCycle + 1);
    // Stopping short of the return keeps a checkpoint from hiding it.
    history.seek(endCycle - RETURN_CYCLES);
  }
  machine.run(history.endCycle);
  return calls.sort((a, b) => a.start - b.start);
}
