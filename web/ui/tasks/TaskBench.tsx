import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { documentKind, readDocument } from '../../core/base/documents';
import { messageOf } from '../../core/base/errors';
import { pack, unpack } from '../../core/base/packing';
import { ANSWER_FORMAT, sourceOf } from '../../core/teaching/tasks/answer-file';
import { TASK_FORMAT, type TaskFile } from '../../core/teaching/tasks/format';
import { readTask, type Task } from '../../core/teaching/tasks/task';
import { starterOf } from '../../core/teaching/tasks/wording';
import type { Place } from '../editor/AssemblyEditor';
import { DraftMenu, DraftNotices } from '../editor/drafts/DraftMenu';
import { useDrafts } from '../editor/drafts/useDrafts';
import type { Editable } from '../links/useLinkedState';
import { download } from '../parts/download';
import { Problem } from '../parts/Problem';
import { Share } from '../parts/Share';
import { Bench } from '../workbench/Bench';
import { useAchievements } from './achievements';
import { AnswerEditor } from './AnswerEditor';
import { Brief, RulesCard } from './Brief';
import { MarksCard, VerdictCard } from './Results';
import { AFRESH, draftAsked, OWN, tasksLink, type TasksState } from './tasks-link';
import { pathOf, useMarking } from './useMarking';

interface TaskBenchProps extends Editable<TasksState> {
  readonly task: Task;
  /** Under which its answers are kept. */
  readonly group: string;
  /** Keeps a teacher's task in this browser, and with `open` goes to it. */
  readonly keep: (file: TaskFile, open: boolean) => void;
  readonly ladder: (buttons: ReactNode) => ReactNode;
}

function linkedAnswer(packed: string | undefined): { source?: string; error?: string } {
  try {
    return packed === undefined ? {} : unpack(ANSWER_FORMAT, packed);
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** A student's side of a task. */
export function TaskBench({ task, group, state, update, keep, ladder }: TaskBenchProps): ReactNode {
  const drafts = useDrafts(ANSWER_FORMAT, {
    group,
    id: draftAsked(state),
    onOpen: (id) => update({ draft: id ?? AFRESH, answer: undefined }, 'replace'),
  });
  const linked = useMemo(() => linkedAnswer(state.answer), [state.answer]);
  const source = drafts.current?.value.source ?? linked.source ?? starterOf(task);
  const followed = useMarking(task, source);
  const achievements = useAchievements();
  const [goTo, setGoTo] = useState<Place>();
  const path = pathOf(task);
  const isOwn = state.task === OWN;

  const change = (to: string): void => {
    // Without its task, an answer could not be opened again once the link is lost.
    if (isOwn && !drafts.current) keep(task.file, false);
    drafts.save({ source: to }, `My ${task.signature.name}`);
  };
  const current = followed.stale ? undefined : followed.value;
  // Looking at someone else's answer earns nothing.
  const note = useEffectEvent(() => current && drafts.current && achievements.note(group, current));
  useEffect(() => void note(), [current]);

  const save = (): string => {
    download(path, new Blob([source], { type: 'text/plain' }));
    return path;
  };
  const open = (contents: Uint8Array, name: string): void => {
    if (documentKind(contents) === TASK_FORMAT.kind)
      keep(readTask(readDocument(TASK_FORMAT, contents, name)).file, true);
    else drafts.create({ source: sourceOf({ name, contents }) }, name);
  };
  const link = (): string =>
    tasksLink.write({
      task: state.task,
      answer: pack(ANSWER_FORMAT, { source }),
      packed: isOwn ? pack(TASK_FORMAT, task.file) : undefined,
    });

  const toolbar = (
    <>
      {ladder(
        <>
          <DraftMenu drafts={drafts} />
          <Share
            format={ANSWER_FORMAT}
            value={{ source }}
            name={task.signature.name}
            link={link}
            save={save}
            onFile={open}
          />
        </>,
      )}
      {linked.error && (
        <Problem>
          The link’s answer could not be opened, so the starter is shown. {linked.error}
        </Problem>
      )}
      <DraftNotices drafts={drafts} />
    </>
  );
  const editor = (
    <>
      <Brief task={task} />
      <AnswerEditor
        {...{ path, source, followed, goTo }}
        chip={task.chip}
        scope={drafts.current?.id ?? state.answer ?? group}
        onChange={change}
      />
    </>
  );
  const results = (
    <>
      <VerdictCard task={task} followed={followed} onShow={(place) => setGoTo({ ...place })} />
      <MarksCard
        task={task}
        verdict={followed.value?.verdict}
        stale={followed.stale}
        earlier={achievements.of(group)}
        onBringBack={(earlier) =>
          drafts.create({ source: earlier }, `Earlier ${task.signature.name}`)
        }
      />
      <RulesCard task={task} />
    </>
  );
  const caveats = [`The answer runs on a simulated ${task.chip.label}.`];
  return <Bench {...{ toolbar, editor, results, caveats }} />;
}
