/** The Protocol view: what a KEM operation is doing at any cycle, in the scheme's own terms. */
import { formatCount, plural } from '../../base/format';
import { oncePer } from '../../base/memo';
import { findAddress } from '../../program/program';
import type { RecordedRun } from '../../run/history/recording';
import { OPERATION_LABELS } from '../../run/kem/operations';
import { advanceAt } from '../../run/walk/extents';
import { isOfItsScheme, type Painter } from '../../run/walk/painter';
import type { ViewEntry } from '../../run/walk/view-entry';
import { besideBoard } from './board';
import type { Chapter, ProtocolData, Wire } from './data';
import { verdictAt } from './results';
import { permutationsIn } from './sponge';
import type { Moment, Story, Teller } from './story';

function tellerOf(tellers: readonly Teller[], run: RecordedRun): Teller | undefined {
  const has = (symbol: string): boolean => findAddress(run.firmware.program, symbol) !== undefined;
  return tellers.find(({ knows, symbols }) => knows(run) && symbols.every(has));
}

export const storyOf = oncePer((run: RecordedRun, tellers: readonly Teller[]): Story => {
  const teller = tellerOf(tellers, run);
  if (!teller) throw new Error(`Protocol cannot follow ${run.firmware.host.scheme.label}.`);
  return teller.tell(run);
});

function planAt(moment: Moment): Chapter[] {
  const { run, story, cycle } = moment;
  return story.chapters.map(({ title, detail, explanation, start, outcome }, i) => {
    const end = story.chapters.at(i + 1)?.start ?? run.result.cycles;
    const progress = advanceAt({ start, end }, cycle);
    return { title, detail: outcome?.(moment) ?? detail, explanation, start, progress };
  });
}

function describePlan({ run, story }: Moment): string {
  const { op, cycles } = run.result;
  const products = story.steps.filter(({ effects }) => effects?.factors).length;
  const permutations = permutationsIn(run, { start: 0, end: cycles }).length;
  const first = story.steps.at(0);
  return (
    `${OPERATION_LABELS[op]} will take ${formatCount(cycles)} cycles, with ` +
    `${plural(products, story.product)} and ${plural(permutations, 'Keccak permutation')}.` +
    (first ? ` Step forward to ${first.announcement}.` : '')
  );
}

function describeNext({ story, step, running }: Moment): string {
  if (!step || running) return '';
  const next = story.steps.at(story.steps.indexOf(step) + 1);
  return (
    (step.agrees ? '' : ' The model disagrees.') + (next ? ` Next: ${next.announcement}.` : '')
  );
}

function wireOf({ firmware, result }: RecordedRun): Wire | undefined {
  if (result.op === 'keygen') return undefined;
  const message = result.op === 'encaps' ? 'pk' : 'ct';
  const { fields, story } = firmware.host.scheme;
  return { message, bytes: result.inputs[message], fields, suggested: story.suggested };
}

function paint(run: RecordedRun, story: Story, cycle: number): ProtocolData {
  // Between two steps the finished one stays in view, so that nothing flickers.
  const step = story.steps.findLast(({ start }) => start <= cycle);
  const running = step !== undefined && cycle < step.end;
  const moment = { run, story, cycle, step, running };
  const { scene, sentence } = step?.show(moment) ?? {
    scene: besideBoard(moment, { kind: 'plan' }),
    sentence: describePlan(moment),
  };
  return {
    sentence: sentence + describeNext(moment),
    plan: planAt(moment),
    scene,
    notation: story.notation,
    stepEnd: running ? step.end : undefined,
    verdict: verdictAt(moment),
    wire: wireOf(run),
  };
}

export function protocolPainter(
  entry: ViewEntry,
  tellers: readonly Teller[],
): Painter<ProtocolData> {
  // The panels of these steps are gone by the next phase, and their outcomes with them.
  const outcomeCycles = (run: RecordedRun): number[] =>
    storyOf(run, tellers)
      .steps.filter(({ kind }) => kind !== 'element' && kind !== 'wipe')
      .map(({ end }) => end);
  return {
    entry,
    probes: (run) => tellerOf(tellers, run)?.probes(run) ?? [],
    understands: (run) => tellerOf(tellers, run) !== undefined && isOfItsScheme(run),
    paint: (run, cycle) => paint(run, storyOf(run, tellers), cycle),
    guide: (run) => ({ stops: { phase: [outcomeCycles(run)] } }),
  };
}
