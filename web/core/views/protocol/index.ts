/** The Protocol view: what a KEM operation is doing at any cycle, in the scheme's own terms. */
import type { RecordedRun } from '../../history/recording';
import { boardAt, workAt } from './board';
import { planAt } from './chapters';
import { codeAt, marginsAt, nibblesAt } from './code-word';
import type { ProtocolData, ProtocolScene } from './data';
import type { StoryMoment } from './moment';
import { hashAt, resultsAt, verdictAt } from './results';
import { sentenceAt } from './sentence';
import { spongeAt } from './sponge';
import { storyOf } from './story';

export type * from './data';

export function protocolOnChip(run: RecordedRun, cycle: number): ProtocolData {
  const story = storyOf(run);
  const step = story.steps.findLast(({ start }) => start <= cycle);
  const running = step !== undefined && cycle < step.end;
  const moment = { run, story, cycle, step, running };
  const scene = sceneAt(moment);
  return {
    sentence: sentenceAt(moment, scene),
    plan: planAt(moment),
    scene,
    stepEnd: running ? step.end : undefined,
    verdict: verdictAt(moment),
  };
}

/** Between two steps the finished one stays in view, so that nothing flickers. */
function sceneAt(moment: StoryMoment): ProtocolScene {
  const { step, story } = moment;
  switch (step?.kind) {
    case undefined:
      return {
        kind: 'board',
        aside: { kind: 'plan', firstStep: story.steps.at(0)?.start ?? 0 },
        board: boardAt(moment),
      };
    case 'sample':
      return { kind: 'board', aside: spongeAt(moment, step), board: boardAt(moment) };
    case 'load':
    case 'mac':
    case 'add':
    case 'reduce':
    case 'store':
    case 'compare':
      return { kind: 'board', aside: workAt(moment, step), board: boardAt(moment) };
    case 'wipe':
      return { kind: 'board', aside: resultsAt(moment, step), board: boardAt(moment) };
    case 'hash':
      return hashAt(moment, step);
    case 'read':
      return marginsAt(moment, step);
    case 'encode':
    case 'correct':
      return codeAt(moment, step);
    case 'hide':
      return nibblesAt(moment, step);
  }
}
