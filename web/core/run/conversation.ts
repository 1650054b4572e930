/** A run whose serial input is made up as it goes, in answer to its output. */
import { cyclesIn } from '../avr/peripherals/peripheral';
import { UsartRegisters } from '../avr/peripherals/usart-registers';
import { equalBytes } from '../base/bytes';
import { InputError } from '../base/errors';
import type { SerialInput } from '../program/serial-input';
import type { Ending } from './ending';
import type { Run } from './run';
import type { LongWork } from './sliced';

export type SerialAnswer = Uint8Array | string | null | undefined;

/** Is given what the program has sent since the last call, which is never nothing. */
export type SerialResponder = (
  output: Uint8Array,
) => SerialAnswer | Promise<SerialAnswer> | Promise<void> | void;

/** The line is looked at this often. Only the chip's clock decides, so a run always repeats. */
const LOOK_CYCLES = cyclesIn(1);
/** A program that never pauses is answered after this much. */
const LONGEST_TURN_BYTES = 4096;

export interface Sent {
  readonly cycle: number;
  /** How long the line takes to carry it, at the present rate. */
  readonly sendingCycles: number;
}

/** Sends `content` from where the run stands, and adds it to the program's `serial`. */
export function sendNow(run: Run, content: string | Uint8Array): Sent {
  const { cpu, uart, program } = run.machine;
  const { io } = program.chip;
  const cycle = run.cycles + 1;
  uart.send(content, cycle);
  const { frameCycles } = new UsartRegisters(cpu, io, io.consoleUsart);
  return { cycle, sendingCycles: uart.unsentBytes * frameCycles };
}

/** Makes `input` the run's. False if that would change what has already happened. */
export function extendInput(run: Run, input: SerialInput): boolean {
  const { uart } = run.machine;
  const added = input.slice(uart.messages.length);
  const begins = uart.messages.every(
    ({ cycle, bytes }, i) => input.at(i)?.cycle === cycle && equalBytes(input[i].bytes, bytes),
  );
  if (!begins || added.some(({ cycle }) => cycle <= run.cycles)) return false;
  for (const { bytes, cycle } of added) uart.send(bytes, cycle);
  return true;
}

/** As `run.until`. `respond` is called whenever the output pauses, and at the end with the rest. */
export async function* converse(
  run: Run,
  respond: SerialResponder,
  maxCycles: number,
  doing = 'Running',
): LongWork<Ending> {
  const { machine } = run;
  const { uart } = machine;
  const isOver = (): boolean => machine.stop !== undefined || run.cycles >= maxCycles;
  let heardBytes = uart.output.length;
  while (!isOver()) {
    const [bytesBefore, quietBefore] = [uart.output.length, uart.framesComing === 0];
    const lookCycle = Math.min(maxCycles, run.cycles + LOOK_CYCLES);
    yield* run.showing(lookCycle, () => ({ doing, cycles: run.cycles }));
    const news = uart.output.subarray(heardBytes);
    const paused = quietBefore && uart.output.length === bytesBefore;
    if (news.length === 0 || !(paused || isOver() || news.length >= LONGEST_TURN_BYTES)) continue;
    heardBytes += news.length;
    const answer: unknown = (await respond(news.slice())) ?? '';
    if (typeof answer !== 'string' && !(answer instanceof Uint8Array)) {
      throw new InputError('An answer to serial output must be text, a Uint8Array or nothing.');
    }
    if (!isOver()) sendNow(run, answer);
  }
  return yield* run.until(maxCycles, doing);
}
