import { toLittleEndian } from '../../../../base/bytes';
import type { RecordedRun } from '../../../../run/history/recording';
import { countUpTo } from '../../../../base/search';
import { LINE, loopOnLine, type Algorithm1Step } from '../../model/algorithm1';
import { byteLevelOf, describeByteStep } from './byte-level';
import { chipTrace, readWords, type ChipTrace } from './chip-trace';
import type { AccumulatorByte, TripleMacData } from './data';
import { executedBetween, type Executed } from './executed';
import { ACCUMULATOR_BYTES, moveBy, placesAfter, type BytePlace } from './places';
import { sceneAt } from './scene';
import { nameTerm } from './sentence';
import { momentAt } from './trace';

function readBytes(
  data: Uint8Array,
  home: number,
  places: readonly BytePlace[],
  earlierValue: bigint,
): AccumulatorByte[] {
  const earlier = toLittleEndian(earlierValue, ACCUMULATOR_BYTES);
  return places.map((place, n) => {
    const value = data[typeof place === 'number' ? place : home + n];
    const changed = place !== 'idle' && value !== earlier[n];
    return typeof place === 'number'
      ? { value, changed, place: 'register', register: place }
      : { value, changed, place };
  });
}

function describeMove(trace: ChipTrace, instruction: Executed | undefined): string | undefined {
  const move = instruction && moveBy(instruction, trace.homes);
  if (!move) return undefined;
  const byte = `byte ${move.byte} of Z${move.accumulator}`;
  return move.to === 'stack'
    ? `${byte} is written to the stack, from r${instruction.r}`
    : `${byte} is fetched from the stack into r${move.to}`;
}

function nameStep({ shape }: ChipTrace, { line, term }: Algorithm1Step): string {
  const loop = loopOnLine(line);
  if (!loop || !term) return `Within line ${line}`;
  return `The chip is adding ${nameTerm(loop.product, term, shape.halfWords)} to Z${loop.target}`;
}

/** The view at any cycle of one of the ME kernel's MACs, its end included. */
export function tripleMacOnChip(run: RecordedRun, macIndex: number, cycle: number): TripleMacData {
  const trace = chipTrace(run, macIndex);
  const { events, homes } = trace;
  const started = countUpTo(events.length, (n) => events[n].cycle, cycle);
  const moment = momentAt(trace, Math.max(0, Math.min(started, trace.expected.length) - 1));
  const { step, previous, index } = moment;
  const event = events[index];
  const midStep = cycle > event.cycle;

  const instructions = executedBetween(run.history, event.cycle, trace.positionOf(index + 1));
  const done = instructions.filter((instruction) => instruction.cycle < cycle);
  const frameIsGone = step.line === LINE.end && midStep;
  const places = placesAfter(frameIsGone ? undefined : event.probe, done, homes);

  const position = run.history.seek(cycle);
  const { data } = run.history.machine.cpu;
  const earlier = midStep ? step : previous;
  const bytes = homes.map((home, z) => readBytes(data, home, places[z], earlier.z[z]));
  const scene = sceneAt(trace, moment, { position, r: readWords(data, trace.rAddress), bytes });

  const byteLevel = step.term && byteLevelOf(event.probe, instructions);
  const detail =
    midStep &&
    ((byteLevel && describeByteStep(byteLevel, position)) ??
      describeMove(trace, instructions.at(done.length)));
  const sentence = detail ? `${nameStep(trace, step)}: ${detail}.` : scene.sentence;
  return { ...scene, byteLevel, sentence };
}
