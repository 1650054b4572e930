import type { ProbeEvent } from '../../../../run/history/probe-log';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Extent } from '../../../../run/walk/walk';
import type { Count } from './data';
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

export interface StepEvents extends Count {
  readonly all: readonly ProbeEvent[];
  /** The latest to have happened. */
  readonly last: ProbeEvent | undefined;
}

/** The events of one probe within a step, and how many have happened. */
export function eventsIn({ run, cycle }: StoryMoment, step: Extent, probe: string): StepEvents {
  const all = run.events.named(probe).between(step.start, step.end);
  const past = all.filter((event) => event.cycle <= cycle);
  return { done: past.length, total: all.length, all, last: past.at(-1) };
}

/** A copy of part of SRAM as it is at this moment. */
export function sramAt({ run, cycle }: StoryMoment, address: number, length: number): Uint8Array {
  return run.history.dataAt(cycle).slice(address, address + length);
}

/** The step's check against the model, which is known only once it has finished. */
export function agreement({ cycle }: StoryMoment, step: Step): boolean | undefined {
  return cycle < step.end ? undefined : step.agrees;
}
