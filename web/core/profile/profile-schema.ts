/** Checks that data from a file is a profile that every view can draw. */
import * as z from 'zod/mini';
import { MAX_BUCKETS } from './buckets';
import { MAX_TREE_DEPTH } from './call-tree';
import type { Profile } from './types';

// zod would otherwise try `new Function`, which the page's security policy forbids.
z.config({ jitless: true });

const count = z.int().check(z.gte(0));
const address = count.check(z.lte(0x10000));
const depth = count.check(z.lte(MAX_TREE_DEPTH));
const text = z.string();
const work = z.enum(['hashing', 'arithmetic', 'other']);
const source = z.optional(text);
const frames = z.array(z.object({ fn: count, bytes: count, pc: count, source, repeats: count }));
const cost = { calls: count, selfCycles: count, totalCycles: count, work, firstCycle: count };
const spent = { cycles: count, instructions: count, firstCycle: count };

const shape = z.object({
  name: text,
  mcu: text,
  function: z.optional(text),
  stop: z.enum(['halted', 'returned', 'cycle-limit', 'fault']),
  fault: z.optional(
    z.object({
      kind: z.custom<NonNullable<Profile['fault']>['kind']>((kind) => typeof kind === 'string'),
      pc: count,
      message: text,
      function: text,
      source,
      callStack: frames,
    }),
  ),
  cycles: count,
  stackBytes: count,
  staticRamBytes: count,
  flashBytes: count,
  uart: text,
  registers: z.array(count).check(z.length(32)),
  sreg: count,
  functions: z.array(
    z.object({
      name: text,
      symbol: text,
      pc: count,
      ...cost,
      frameBytes: count,
      codeBytes: count,
      interrupt: z.boolean(),
      source,
    }),
  ),
  tree: z.array(z.object({ fn: count, parent: z.int(), depth, ...cost })).check(z.minLength(1)),
  treeShortened: z.boolean(),
  lines: z.array(z.object({ file: text, line: count, fn: count, pc: count, ...spent })),
  classes: z.array(z.object({ name: text, ...spent })),
  work: z.object({ hashing: count, arithmetic: count, other: count }),
  peak: z.object({ cycle: count, frames }),
  memory: z.object({
    ramStart: address,
    ramEnd: address,
    stackTop: address,
    regions: z.array(
      z.object({ name: text, kind: z.enum(['static', 'buffer']), address, bytes: address }),
    ),
  }),
  timeline: z.object({
    startCycle: count,
    endCycle: count,
    spans: z.array(z.object({ fn: count, depth, startCycle: count, endCycle: count, work })),
    shortestSpanCycles: count,
    bucketCycles: z.int().check(z.gte(1)),
    stackBytes: z.array(count).check(z.maxLength(MAX_BUCKETS)),
    written: z.array(z.array(address)),
  }),
});

function isConsistent(profile: Profile): boolean {
  const { functions, tree, lines, peak, fault, timeline } = profile;
  const users = [tree, lines, peak.frames, fault?.callStack ?? [], timeline.spans];
  return (
    users.every((rows) => rows.every(({ fn }) => fn < functions.length)) &&
    tree.every(({ parent, depth }, i) =>
      i === 0
        ? parent === -1 && depth === 0
        : parent >= 0 && parent < i && depth === tree[parent].depth + 1,
    ) &&
    functions.reduce((sum, row) => sum + row.selfCycles, 0) === profile.cycles &&
    timeline.written.length === timeline.stackBytes.length &&
    (profile.stop === 'fault') === (fault !== undefined)
  );
}

export const profileSchema = shape.check(z.refine(isConsistent));
