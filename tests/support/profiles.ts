import { expect } from 'vitest';
import type { Program } from '../../web/core/program/program';
import { Profiler } from '../../web/core/analysis/profile/profiler';
import type { Profile, StackFrame, Timeline } from '../../web/core/analysis/profile/types';
import { Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { programOf, TINY_MAX_CYCLES, type ProgramOptions } from './assemble';

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

function expectNested({ spans }: Timeline): void {
  const open: (typeof spans)[number][] = [];
  const misplaced = spans.filter((span) => {
    const [parent, sibling] = [open[span.depth - 1], open[span.depth]];
    open.splice(span.depth, Infinity, span);
    const inside = span.depth === 0 || (parent !== undefined && span.endCycle <= parent.endCycle);
    return !inside || (sibling !== undefined && sibling.endCycle > span.startCycle);
  });
  expect(misplaced).toEqual([]);
}

/** What holds of every profile: each way of dividing the cycles or the stack adds up. */
export function balanced(profile: Profile): Profile {
  const { cycles, functions, tree, timeline } = profile;
  expect({
    functions: sum(functions.map((row) => row.selfCycles)),
    tree: tree[0].totalCycles,
    classes: sum(profile.classes.map((row) => row.cycles)),
    work: sum(Object.values(profile.work)),
    longest: Math.max(...functions.map((row) => row.totalCycles)),
  }).toEqual({ functions: cycles, tree: cycles, classes: cycles, work: cycles, longest: cycles });
  expect(sum(profile.peak.frames.map((frame) => frame.bytes))).toBe(profile.stackBytes);
  expect(Math.max(...timeline.stackBytes)).toBe(profile.stackBytes);
  expectNested(timeline);
  return profile;
}

/** A profiler whose run has ended, or has reached `maxCycles`. */
export function profiled(run: Run, maxCycles = TINY_MAX_CYCLES): Profiler {
  const profiler = new Profiler(run);
  finish(run.until(maxCycles));
  return profiler;
}

export function profileFromReset(program: Program, maxCycles?: number): Profile {
  return balanced(profiled(new Run(program), maxCycles).profile());
}

export function profileTiny(source: string, options?: ProgramOptions): Profile {
  return profileFromReset(programOf(source, options));
}

/** Calls, self cycles, total cycles and frame bytes, by name. */
export function costs({ functions }: Profile): Record<string, number[]> {
  return Object.fromEntries(
    functions.map((row) => [
      row.name,
      [row.calls, row.selfCycles, row.totalCycles, row.frameBytes],
    ]),
  );
}

/** Such as `main:0 f×3:6`. */
export function chain({ functions }: Profile, frames: readonly StackFrame[]): string {
  return frames
    .map(
      ({ fn, repeats, bytes }) =>
        `${functions[fn].name}${repeats > 1 ? `×${repeats}` : ''}:${bytes}`,
    )
    .join(' ');
}
