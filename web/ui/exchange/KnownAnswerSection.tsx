import { memo, useCallback, useState, type ReactNode } from 'react';
import { imageLabel, type ImageEntry } from '../../core/run/catalogue';
import { formatCount } from '../../core/base/format';
import {
  digestsOf,
  judgeRecords,
  RECORD_COUNT,
  recordInputs,
  type KnownAnswerVerdict,
} from '../../core/run/kem/known-answers';
import { OPERATION_LABELS } from '../../core/run/kem/operations';
import { originOf } from '../../core/run/subject';
import { schemeNamed } from '../../core/schemes/schemes';
import { withElf } from '../designs/opened';
import { Term } from '../parts/Hint';
import { Problem } from '../parts/Problem';
import { useJob, type JobWork } from '../parts/useJob';
import { runExchangeIn } from './exchange-job';

/** A verdict, or a word on what is being done for it. */
type Check = KnownAnswerVerdict | string;

interface CheckCardProps {
  readonly title: string;
  readonly check: Check;
  readonly expected: string;
}

function CheckCard({ title, check, expected }: CheckCardProps): ReactNode {
  const pending = typeof check === 'string';
  return (
    <div className="card check">
      <div className="row">
        <h3>{title}</h3>
        <strong className={`push figure ${pending ? 'muted' : check.passed ? 'good' : 'bad'}`}>
          {pending ? check : check.passed ? '✓ Passed' : '✗ Failed'}
        </strong>
      </div>
      <dl className="small">
        <dt className="muted">SHA-256 expected</dt>
        <dd className="mono">{expected}</dd>
        <dt className="muted">SHA-256 computed here</dt>
        <dd className="mono">{pending ? '–' : check.digest}</dd>
      </dl>
    </div>
  );
}

export const KnownAnswerSection = memo(function KnownAnswerSection({
  image,
}: {
  readonly image: ImageEntry;
}): ReactNode {
  const scheme = schemeNamed(image.scheme);
  const [asked, setAsked] = useState(false);

  const check = useCallback<JobWork<{ onHost: Check; onChip: Check }>>(
    async (job, show) => {
      show({ onHost: 'Running', onChip: 'Waiting' });
      const onHost = await job.run('chip', 'checkHostRecords', [withElf(originOf(image))]);
      const records = recordInputs(scheme, 1);
      const { keygen, encaps, decaps } = await runExchangeIn(job, image, records[0], {
        show: ({ active }) =>
          active &&
          show({
            onHost,
            onChip: `${OPERATION_LABELS[active.op]}: ${formatCount(active.cycles)} cycles`,
          }),
      });
      if (!keygen || !encaps || !decaps)
        throw new Error('The chip refused the inputs of record 0, so it fails the test.');
      const outputs = { keygen: keygen.outputs, encaps: encaps.outputs, decaps: decaps.outputs };
      return { onHost, onChip: judgeRecords(records, [outputs], digestsOf(scheme).firstRecord) };
    },
    [image, scheme],
  );
  const task = useJob(asked ? check : undefined);
  const running = task.status === 'running';
  const shown = (state: Check | undefined): Check =>
    state && (running || typeof state !== 'string') ? state : 'Not run';
  const start = (): void => (asked ? task.restart() : setAsked(true));

  return (
    <section className="stack section" aria-labelledby="known-answers">
      <h2 id="known-answers">Is it really {scheme.commonName ?? scheme.label}?</h2>
      <div className="row">
        <p className="prose muted">
          The <Term of="knownAnswers">known-answer records</Term> for {scheme.label} are made again
          here, and their digests compared. {scheme.digestSource}
        </p>
        <button className="button primary push" onClick={running ? task.cancel : start}>
          {running ? 'Stop the tests' : 'Run the known-answer tests'}
        </button>
      </div>
      {task.error && <Problem onRetry={task.restart}>{task.error}</Problem>}
      <div className="checks">
        <CheckCard
          title={`${RECORD_COUNT} records on the host build`}
          check={shown(task.value?.onHost)}
          expected={digestsOf(scheme).hundredRecords}
        />
        <CheckCard
          title={`Record 0 on the chip, ${imageLabel(image)}`}
          check={shown(task.value?.onChip)}
          expected={digestsOf(scheme).firstRecord}
        />
      </div>
    </section>
  );
});
