/** The operation's equations, with each entry as SRAM has it at the cursor. */
import { equalBytes } from '../../base/bytes';
import { countUp } from '../../base/numbers';
import { holds } from '../../program/layout';
import { sramAt, type RecordedRun } from '../../run/history/recording';
import type { Board, BoardScene, Buffer, Entry } from './data';
import type { Holding } from './ledger';
import { nameOf } from './names';
import { shareUsed } from './sponge';
import type { Effects, Equation, Moment, Step } from './story';

type Matrix = Exclude<Equation[number], string>;
type Write = Step & { readonly holding: Holding };

/** The parts from which a family builds its equations, for vectors of one length. */
export class Shapes {
  private readonly indices: readonly number[];

  constructor(dimension: number) {
    this.indices = countUp(dimension);
  }

  matrix(caption: string, letter: string, transposed = false): Matrix {
    const name = (i: number, j: number): string =>
      nameOf(letter, ...(transposed ? [j, i] : [i, j]));
    return { caption, rows: this.indices.map((i) => this.indices.map((j) => name(i, j))) };
  }

  column(caption: string, letter: string): Matrix {
    return { caption, rows: this.indices.map((i) => [nameOf(letter, i)]) };
  }

  row(caption: string, letter: string): Matrix {
    return { caption, rows: [this.indices.map((i) => nameOf(letter, i))] };
  }

  single(caption: string, name: string): Matrix {
    return { caption, rows: [[name]] };
  }
}

/** The element that a step draws from the sponge. */
function sampledBy({ effects }: Step): string | undefined {
  return effects?.sponge?.making;
}

export function besideBoard(moment: Moment, aside: BoardScene['aside']): BoardScene {
  return { kind: 'board', board: boardAt(moment), aside };
}

function boardAt(moment: Moment): Board {
  const { story, cycle } = moment;
  const buffers = buffersAt(moment);
  const inRam = new Set(buffers.map((buffer) => buffer.holds));
  const sampled = story.steps.flatMap((step) => (step.start <= cycle && sampledBy(step)) || []);
  const entry = (name: string): Entry => entryAt(moment, name, inRam.has(name));
  return {
    equations: story
      .equationsAt(cycle)
      .map((parts) =>
        parts.map((part) =>
          typeof part === 'string'
            ? part
            : { ...part, rows: part.rows.map((row) => row.map(entry)) },
        ),
      ),
    buffers,
    samplings: sampled.length,
    repeats: sampled.length - new Set(sampled).size,
  };
}

function writesOf(steps: readonly Step[]): Write[] {
  return steps.flatMap((step) =>
    step.effects?.writes ? { ...step, holding: step.effects.writes } : [],
  );
}

function overlap(a: Holding, b: Holding): boolean {
  return a.address < b.address + b.bytes.length && b.address < a.address + a.bytes.length;
}

/** Stack is used again by later calls, so of those that overlap only the nearest in time is shown. */
function buffersAt({ run, story, cycle }: Moment): Buffer[] {
  const writes = writesOf(story.steps);
  const begun = writes.filter(({ start }) => start <= cycle);
  const shown: Write[] = [];
  for (const write of [...begun.toReversed(), ...writes.slice(begun.length)]) {
    if (!shown.some(({ holding }) => overlap(holding, write.holding))) shown.push(write);
  }
  const isThere = ({ start, holding, effects }: Write): boolean => {
    const { address, bytes, lastUse } = holding;
    if (cycle < lastUse) return start <= cycle;
    // A sum that grew in its place in a key or capsule is now just part of that.
    const isCallers = run.buffers.some((buffer) => holds(buffer, address));
    if (effects?.output?.startsWith('in-') && isCallers) return false;
    return equalBytes(sramAt(run, cycle, address, bytes.length), bytes);
  };
  return shown
    .map((write) => ({
      address: write.holding.address,
      bytes: write.holding.bytes.length,
      holds: isThere(write) ? write.holding.name : undefined,
    }))
    .sort((a, b) => a.address - b.address);
}

/** Whether the flips on the wire changed the field of the key or capsule that has this name. */
function wasChanged({ firmware, result, unflipped }: RecordedRun, name: string): boolean {
  const message = result.op === 'decaps' ? 'ct' : 'pk';
  const field = firmware.host.scheme.fields[message].find(({ label }) => label === name);
  if (!field || !unflipped || result.op === 'keygen') return false;
  const [arrived, sent] = [result.inputs, unflipped].map((inputs) =>
    inputs[message].subarray(field.start, field.start + field.bytes),
  );
  return !equalBytes(arrived, sent);
}

function entryAt(moment: Moment, name: string, inRam: boolean): Entry {
  const { run, story, cycle, step, running } = moment;
  const made = (effects?: Effects): Effects['passes'] | Holding =>
    [effects?.writes, effects?.passes].find((element) => element?.name === name);
  const own = story.steps.filter(({ effects }) => made(effects));
  const begun = own.filter(({ start }) => start <= cycle);
  const last = begun.at(-1);
  const writing = last !== undefined && cycle < last.end;
  const modelled = last?.effects?.passes?.name === name;
  const holding = modelled ? undefined : last?.effects?.writes;
  const given = story.given.get(name);
  const output = story.steps.findLast(
    (other) => other.name === name && other.effects?.output && other.end <= cycle,
  )?.effects?.output;

  const state = (): Entry['state'] => {
    if (writing) return 'writing';
    if (inRam) return 'in-ram';
    if (output === 'in-key' || output === 'in-capsule') return output;
    if (given) return given.place;
    if (!last) return 'waiting';
    const added = writesOf(story.steps).some(
      (write) => write.start <= cycle && write.holding.terms?.includes(name),
    );
    return added ? 'added-in' : 'dropped';
  };
  const asGiven = given && !inRam;
  const digits = (): Int16Array => {
    if (asGiven) return given.digits;
    const whole = made(last?.effects)?.digits ?? new Int16Array();
    if (!writing) return whole;
    const sponge = last.effects?.sponge;
    if (sponge?.making === name) return whole.slice(0, whole.length * shareUsed(sponge, cycle));
    return holding?.digitsIn(run.history.dataAt(cycle)) ?? whole;
  };
  const operand = (): Entry['operand'] => {
    const factors = running ? step?.effects?.factors : undefined;
    if (factors?.includes(name)) return factors[0] === name ? 'a' : 'b';
    return factors && step?.name === name ? 'r' : undefined;
  };
  return {
    name,
    about: story.describe(name),
    state: state(),
    operand: operand(),
    digits: digits(),
    tag: asGiven ? undefined : holding?.tag,
    modelled,
    changed: wasChanged(run, name),
    timesSampled: begun.filter((other) => sampledBy(other) === name).length,
    agrees: writing || !holding ? undefined : begun.every(({ agrees }) => agrees),
    sameAsReceived: output === 'same' || output === 'differs' ? output === 'same' : undefined,
    writtenAt: (own.find(({ start }) => start > cycle) ?? own.at(0))?.start,
  };
}
