/** A profile's account of SRAM. */
import { unionOf } from '../../avr/address-set';
import type { Stack } from '../../avr/stacks';
import { groupBy } from '../../base/collections';
import { printable } from '../../base/errors';
import { formatAddress, formatCount, plural } from '../../base/format';
import { sum } from '../../base/numbers';
import type { Warning } from '../../base/warning';
import type { Run } from '../../run/run';
import type { MemoryRegion, Profile, StackFrame, StackRow, Timeline } from './types';

/** A run that was saved by an earlier version knows only its stack and static data. */
export function ramBytesOf({ ramBytes, stackBytes, staticRamBytes }: Profile): number {
  return ramBytes ?? stackBytes + staticRamBytes;
}

/** Such a run does not say, but it was of a HEX file if it has neither static data nor symbols. */
export function isStaticRamKnown({
  staticRamKnown,
  staticRamBytes,
  functions,
  tree,
}: Profile): boolean {
  return staticRamKnown ?? (staticRamBytes > 0 || functions[tree[0].fn].symbol !== '(reset)');
}

/** Addresses that were written, though nothing that is known lies there. */
function strayAddresses(
  run: Run,
  claimed: readonly MemoryRegion[],
  { written }: Timeline,
): number[] {
  const { all, called } = run.machine.stack;
  const stray = new Uint8Array(run.program.chip.ramEnd + 1);
  const edges = written.reduce(unionOf, []);
  for (let i = 0; i < edges.length; i += 2) stray.fill(1, edges[i], edges[i + 1]);
  stray.fill(0, 0, run.program.chip.ramStart);
  for (const { address, bytes } of claimed) stray.fill(0, address, address + bytes);
  for (const { lowest, top } of all) stray.fill(0, Math.max(0, lowest + 1), top + 1);
  if (called) stray.fill(0, all[0].top + 1);
  const addresses = [];
  for (let at = stray.indexOf(1); at >= 0; at = stray.indexOf(1, at + 1)) addresses.push(at);
  return addresses;
}

/** Some programs fill all free SRAM with one byte, to see later how far the stack came. */
function isPaint({ machine: { cpu, stack } }: Run, stray: readonly number[]): boolean {
  const last = stray[stray.length - 1];
  const fillsGap = last === stack.lowest && last - stray[0] + 1 === stray.length;
  return fillsGap && stray.every((address) => cpu.data[address] === cpu.data[last]);
}

function strayWarning(stray: readonly number[], painted: boolean): Warning {
  const span = `${formatAddress(stray[0])} to ${formatAddress(stray[stray.length - 1])}`;
  const what = `The program wrote ${plural(stray.length, 'byte')}, from ${span}, outside its known static data, heap and stacks.`;
  const rest = painted
    ? 'They hold one value and reach up to the stack, like a pattern for measuring it, so the RAM figure leaves them out. If they are data, the stack may have overwritten some.'
    : 'The RAM figure counts them, but a stack that runs into them is not noticed.';
  return { kind: 'unclaimed-ram', message: `${what} ${rest}` };
}

export interface MemoryAccount extends Pick<
  Profile,
  'heapBytes' | 'otherRamBytes' | 'ramBytes' | 'memory'
> {
  readonly warnings: readonly Warning[];
}

export function accountForMemory(run: Run, timeline: Timeline): MemoryAccount {
  const { program, machine, buffers } = run;
  const { ramStart, ramEnd } = program.chip;
  const { heap, stack } = machine;
  const claimed: MemoryRegion[] = [
    ...program.staticSections.map((section) => ({ ...section, kind: 'static' as const })),
    ...buffers.map(({ name, address, bytes }) => ({
      name,
      kind: 'buffer' as const,
      address,
      bytes,
    })),
    { name: 'heap', kind: 'heap' as const, address: heap.state.start, bytes: heap.peakBytes },
  ].filter(({ address, bytes }) => bytes > 0 && address >= 0 && address <= ramEnd);
  const stray = strayAddresses(run, claimed, timeline);
  const painted = stray.length > 0 && isPaint(run, stray);
  const otherRamBytes = painted ? 0 : stray.length;
  const regions = claimed.sort((a, b) => a.address - b.address);
  return {
    heapBytes: heap.peakBytes,
    otherRamBytes,
    ramBytes: machine.ramBytes + otherRamBytes,
    memory: { ramStart, ramEnd, stackTop: stack.all[0].top, regions },
    // Where static data is unknown, the program's own warning says as much.
    warnings: stray.length > 0 && program.staticRamKnown ? [strayWarning(stray, painted)] : [],
  };
}

export function stackRows(all: readonly Stack[], nameOf: (id: number) => string): StackRow[] {
  return all.map(({ id, top, deepest, home, variable, floor, blockBytes }) => {
    const below = all
      .filter(
        (other) => other.top < top && other.floor === floor && other.blockBytes === blockBytes,
      )
      .map((other) => other.top + 1);
    const roomBytes = floor > 0 ? Math.max(0, top + 1 - Math.max(floor, ...below)) : undefined;
    return { name: nameOf(id), top, stackBytes: deepest, within: home, variable, roomBytes };
  });
}

/** Which function holds most of a stack, over all its calls, as a sentence. */
export function describeHolder(
  frames: readonly StackFrame[],
  functions: Profile['functions'],
): string {
  const holders = [...groupBy(frames, ({ fn }) => fn)].map(([fn, own]) => ({
    name: printable(functions[fn].name),
    calls: sum(own.map(({ repeats }) => repeats)),
    bytes: sum(own.map(({ bytes }) => bytes)),
  }));
  const { name, calls, bytes } = holders.reduce((most, it) => (it.bytes > most.bytes ? it : most));
  const who = calls > 1 ? `${formatCount(calls)} nested calls of ${name} hold` : `${name} holds`;
  return `Of that stack, ${who} the most: ${plural(bytes, 'byte')}.`;
}
