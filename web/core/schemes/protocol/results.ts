/** How an operation ends: its verdict on a capsule, its outputs, and the wiping of its stack. */
import { equalBytes } from '../../base/bytes';
import { formatCount } from '../../base/format';
import { POINTER_REGISTERS } from '../../program/debug/effects';
import { sramAt, type RecordedRun } from '../../run/history/recording';
import { OPERATION_LABELS } from '../../run/kem/operations';
import type { Extent } from '../../run/walk/walk';
import { besideBoard } from './board';
import type { CapsuleVerdict, Results } from './data';
import type { Heading, Moment, Step } from './story';

const OUTPUT_LABELS: Readonly<Record<string, string>> = {
  pk: 'Public key',
  sk: 'Private key',
  ct: 'Capsule',
  ss: 'Shared secret',
};

export function verdictAt({ run, story, cycle }: Moment): CapsuleVerdict | undefined {
  if (!run.events.named('verdict').lastUpTo(cycle)) return undefined;
  const rejected = Boolean(run.result.probed.verdict?.rejected);
  const differences = story.steps.flatMap(({ difference }) => difference ?? []);
  return { rejected, differences, agrees: rejected === story.expected.rejects };
}

/** A chapter's outcome. */
export function verdictWord(moment: Moment): string | undefined {
  const verdict = verdictAt(moment);
  return verdict && (verdict.rejected ? 'rejected' : 'accepted');
}

export const FALLBACK_HEADING: Heading = {
  title: 'Fallback',
  detail: 'hash the capsule',
  explanation:
    'Hash the rejection secret, which a bad capsule gets instead. It is always made, so that the time tells nothing.',
};

export const WIPE_HEADING: Heading = {
  title: 'Wipe',
  detail: 'zero the stack',
  explanation: 'Overwrite every secret left on the stack.',
};

function describeReturn(moment: Moment, { outputs, refusal }: Results): string {
  const { op, cycles } = moment.run.result;
  const after = `after ${formatCount(cycles)} cycles`;
  if (refusal) return `${OPERATION_LABELS[op]} has refused its input, and returned −1 ${after}.`;
  const made = outputs.map(({ label }) => `the ${label.toLowerCase()}`).join(' and ');
  const check = outputs.every(({ agrees }) => agrees) ? 'agrees' : 'disagrees';
  const rejected = verdictAt(moment)?.rejected
    ? ' The capsule was rejected, so Bob does not share this secret.'
    : '';
  return `${OPERATION_LABELS[op]} has returned ${made} ${after}, and the model ${check}.${rejected}`;
}

export function wipeStep(run: RecordedRun, { start, end }: Extent): Step {
  const { history, result, firmware } = run;
  history.seek(start);
  const { SP: top, dataView } = history.machine.cpu;
  const total = dataView.getUint16(POINTER_REGISTERS.X, true);
  const refusals: Partial<Record<string, string>> = firmware.host.scheme.story.refusal ?? {};
  return {
    kind: 'wipe',
    ...{ start, end, name: 'stack', announcement: 'wipe the stack', agrees: true },
    show(moment) {
      const outputs = Object.entries(moment.story.expected.outputs).map(([name, expected]) => {
        const bytes = result.outputs[name];
        const label = verdictAt(moment)?.rejected ? 'Rejection secret' : OUTPUT_LABELS[name];
        return { label, bytes, agrees: equalBytes(bytes, expected) };
      });
      // The wipe pushes zeros downward, and then puts SP back.
      const stack = sramAt(run, moment.cycle, top - total + 1, total);
      const done = total - 1 - stack.findLastIndex((byte) => byte !== 0);
      const refusal = result.status === 0 ? undefined : refusals[result.op];
      const results = { kind: 'results', outputs, refusal, wiped: { done, total } } as const;
      return {
        scene: besideBoard(moment, results),
        sentence: moment.running
          ? `Wiping the stack, so that no secret stays in RAM: ${formatCount(done)} of ${formatCount(total)} bytes are zero.`
          : describeReturn(moment, results),
      };
    },
  };
}
