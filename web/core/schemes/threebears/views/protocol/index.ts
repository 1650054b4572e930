/** The Protocol view: what a KEM operation is doing at any cycle, in the scheme's own terms. */
import type { RecordedRun } from '../../../../run/history/recording';
import { boardAt, workAt } from './board';
import { planAt } from './chapters';
import { codeAt, marginsAt, nibblesAt } from './code-word';
import type { BoardScene, ProtocolData, ProtocolScene } from './data';
import type { StoryMoment } from './moment';
import { hashAt, resultsAt, verdictAt } from './results';
import { sentenceAt } from './sentence';
import { spongeAt } from './sponge';
import { storyOf } from './story';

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
  const { step } = moment;
  const beside = (aside: BoardScene['aside']): BoardScene => ({
    kind: 'board',
    aside,
    board: boardAt(moment),
  });
  switch (step?.kind) {
    case undefined:
      return beside({ kind: 'plan' });
    case 'sample':
      return beside(spongeAt(moment, step));
    case 'load':
    case 'mac':
    case 'add':
    case 'reduce':
    case 'store':
    case 'compare':
      return beside(workAt(moment, step));
    case 'wipe':
      return beside(resultsAt(moment, step));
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
