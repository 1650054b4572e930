/** The calls that a recorded run made, with their arguments read by avr-gcc's convention. */
import { findAddress } from '../../program/program';
import type { RecordedRun } from '../../run/history/recording';
import { argumentsIn, FIRST_ARGUMENT_REGISTER } from '../../run/passing';
import type { Extent } from '../../run/walk/walk';

const RETURN_CYCLES = 5;

export interface Call extends Extent {
  readonly symbol: string;
  /** Register pairs from r25:r24 down. The high half of a one-byte argument means nothing. */
  readonly args: readonly number[];
  /** r24 on return. */
  readonly result: number;
  /** The traced calls inside it, at any depth, in order of start. */
  readonly inner: readonly Call[];
}

export function byteArgument({ args }: Call, index: number): number {
  return args[index] & 0xff;
}

export function callsOf(calls: readonly Call[], symbol: string): Call[] {
  return calls.filter((call) => call.symbol === symbol);
}

/** Several calls as one, which has the arguments and the result of the last. */
export function joined(calls: readonly Call[]): Call {
  const inner = calls.flatMap((call) => [call, ...call.inner]);
  return { ...calls[calls.length - 1], start: calls[0].start, inner };
}

/** Replays the run once, leaping over the kernels, which call none of these. Gives the outermost calls. */
export function traceCalls(run: RecordedRun, symbols: readonly string[]): Call[] {
  const history = run.history.fork();
  const { machine } = history;
  const { cpu } = machine;
  const outermost: Call[] = [];
  const open: (Pick<Call, 'symbol' | 'start' | 'args'> & { inner: Call[]; entrySp: number })[] = [];

  for (const symbol of new Set(symbols)) {
    const address = findAddress(history.program, symbol);
    if (address === undefined) continue;
    machine.watch(address, () => {
      // A loop may branch back to its function's first instruction.
      if (open.at(-1)?.symbol === symbol) return;
      const args = argumentsIn(cpu.data);
      open.push({ symbol, start: cpu.cycles, args, inner: [], entrySp: cpu.SP });
    });
  }
  machine.onReturn(() => {
    for (let entered = open.at(-1); entered && entered.entrySp < cpu.SP; entered = open.at(-1)) {
      open.pop();
      const call = { ...entered, end: cpu.cycles, result: cpu.data[FIRST_ARGUMENT_REGISTER] };
      if (open.length > 0) open[open.length - 1].inner.push(call, ...call.inner);
      else outermost.push(call);
    }
  });

  for (const { phase, startCycle, endCycle } of run.result.spans) {
    if (phase.work === 'other') continue;
    machine.run(startCycle + 1);
    // Stopping short of the return keeps a checkpoint from hiding it.
    if (endCycle - RETURN_CYCLES > cpu.cycles) history.seek(endCycle - RETURN_CYCLES);
  }
  machine.run(history.endCycle);
  return outermost;
}
