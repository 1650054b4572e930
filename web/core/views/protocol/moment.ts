import type { ProbeEvent } from '../../history/probe-log';
import type { RecordedRun } from '../../history/recording';
import type { Step } from './steps';
import type { Story } from './story';

export interface StoryMoment {
  readonly run: RecordedRun;
  readonly story: Story;
  readonly cycle: number;
  /** The last step to have started, and whether it is still under way. */
  readonly step: Step | undefined;
  readonly running: boolean;
}

export interface StepEvents {
  readonly done: number;
  readonly total: number;
  /** The step's event number `index`. */
  at(index: number): ProbeEvent | undefined;
  readonly last: ProbeEvent | undefined;
}

/** The events of one probe within a step, and how many have happened. */
export function eventsIn(
  { run, cycle }: StoryMoment,
  { start, end }: Pick<Step, 'start' | 'end'>,
  probe: string,
): StepEvents {
  const events = run.events.named(probe);
  const before = events.countUpTo(start);
  const done = events.countUpTo(Math.min(cycle, end)) - before;
  const total = events.countUpTo(end) - before;
  const at = (index: number): ProbeEvent | undefined =>
    index >= 0 && index < total ? events.at(before + index) : undefined;
  return { done, total, at, last: at(done - 1) };
}

/** A copy of part of SRAM as it is at this moment. */
export function sramAt({ run, cycle }: StoryMoment, address: number, length: number): Uint8Array {
  return run.history.dataAt(cycle).slice(address, address + length);
}

/** The step's check against the model, which is known only once it has finished. */
export function agreement({ cycle }: StoryMoment, step: Step): boolean | undefined {
  return cycle < step.end ? undefined : step.agrees;
}
