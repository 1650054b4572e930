import { useCallback, useState, type ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import { inAscii } from '../../core/base/typed-number';
import { chipNamed } from '../../core/program/chips';
import type { ImageEntry } from '../../core/run/catalogue';
import { DEFAULT_SEED } from '../../core/run/kem/seed';
import type { Progress } from '../../core/run/sliced';
import { inTurn } from '../../worker/pool';
import { IgnorePicker } from '../checks/IgnorePicker';
import { Checkbox } from '../parts/Checkbox';
import { Field } from '../parts/Field';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import { useFileDrag } from '../parts/useFileDrag';
import { useJob, type JobState, type JobWork } from '../parts/useJob';
import '../programs/files.css';
import { Refusal } from '../programs/Refusal';
import { EntrantLine } from './EntrantLine';
import {
  addYourFile,
  changeYourFile,
  dismissRefusals,
  removeYourFile,
  useYourFiles,
  type YourFile,
} from './your-files';

/** With less static data than a shared secret takes, a file has nothing to lend. */
const LEAST_BUFFER_BYTES = 32;

function useMeasuring({ id, file, told, ignoring, design }: YourFile): JobState<Progress> {
  const work = useCallback<JobWork<Progress>>(
    (job, onProgress) =>
      inTurn(async () => {
        const origin = { ...file.origin, name: id, bytes: file.bytes };
        const subject = { origin, seed: DEFAULT_SEED, ...told };
        changeYourFile(id, { namespaces: await job.run('tradeoffs', 'namespaces', [subject]) });
        const entrant = { id, label: id, subject, reviews: ignoring?.reviews };
        changeYourFile(id, {
          design: await job.run('tradeoffs', 'measure', [entrant], { onProgress }),
        });
      }),
    [id, file, told, ignoring],
  );
  return useJob(design || (file.chips && !told.mcu) ? undefined : work);
}

const LEND_MEANS =
  'A sketch that has its own buffers can lend them, so that they are not counted twice. Name each buffer (pk, sk, ct, ss or coins) and its variable.';

interface LendFieldProps {
  readonly of: YourFile;
  readonly onChange: (lend: string[]) => void;
}

function LendField({ of: { id, told }, onChange }: LendFieldProps): ReactNode {
  return (
    <span className="row small">
      <Term means={LEND_MEANS}>Lends</Term>
      <Field
        name={`Buffers that ${id} lends`}
        aria-label={`Buffers that ${id} lends`}
        placeholder="pk=public_key"
        value={told.lend?.join(' ') ?? ''}
        parse={inAscii}
        onChange={(text) => onChange([text])}
      />
    </span>
  );
}

/** The questions that a file leaves open. Each answer has it measured again. */
function Questions({ of }: { readonly of: YourFile }): ReactNode {
  const { id, file, told, namespaces, design } = of;
  const tell = (part: YourFile['told']): void =>
    changeYourFile(id, { told: { ...told, ...part }, design: undefined });
  const { keygen, encaps } = design?.costs ?? {};
  const mayReadEeprom =
    keygen && !encaps && design?.problems.length !== 0 && !design?.image.publicKey;
  return (
    <>
      {file.chips && (
        <Select
          label={`Chip of ${id}`}
          options={['', ...file.chips.map(({ name }) => name)]}
          labelOf={(name) => (name ? chipNamed(name).label : 'Choose its chip')}
          isDisabled={(name) => !name}
          value={told.mcu ?? ''}
          onChange={(mcu) => tell({ mcu })}
        />
      )}
      {namespaces && namespaces.all.length > 1 && (
        <Select
          label={`Namespace of ${id}`}
          options={['', ...namespaces.all]}
          labelOf={(name) => printable(name) || 'Choose a namespace'}
          isDisabled={(name) => !name}
          value={told.namespace ?? namespaces.usual ?? ''}
          onChange={(namespace) => tell({ namespace })}
        />
      )}
      {(of.ignoring ?? design?.yours?.timing === 'failed') && (
        <IgnorePicker
          file={of.ignoring}
          onChange={(ignoring) => changeYourFile(id, { ignoring, design: undefined })}
        />
      )}
      {(told.lend ?? (design && design.staticRamBytes >= LEAST_BUFFER_BYTES)) && (
        <LendField of={of} onChange={(lend) => tell({ lend })} />
      )}
      {(told.publicKey ?? mayReadEeprom) && (
        <Checkbox
          checked={told.publicKey === 'eeprom'}
          onChange={(inEeprom) => tell({ publicKey: inEeprom ? 'eeprom' : undefined })}
        >
          It reads the key from EEPROM
        </Checkbox>
      )}
    </>
  );
}

function FileLine({ of }: { readonly of: YourFile }): ReactNode {
  const { id, design } = of;
  const measuring = useMeasuring(of);
  return (
    <EntrantLine name={id} {...{ design, measuring }} onRemove={() => removeYourFile(id)}>
      <Questions of={of} />
    </EntrantLine>
  );
}

const YOURS_MEANS =
  'An ELF file with a KEM’s entry points, under any prefix. Its scheme is recognised by its answers, and it is checked for constant time. It never leaves this browser.';

/** Takes files that are dropped anywhere, and says what became of each. */
export function YourFiles({ images }: { readonly images: readonly ImageEntry[] }): ReactNode {
  const { files, refusals } = useYourFiles();
  const [dragging, setDragging] = useState(false);
  useFileDrag(({ type, relatedTarget }, dropped) => {
    setDragging(type === 'dragover' || (type === 'dragleave' && relatedTarget !== null));
    if (type === 'drop') for (const file of dropped) addYourFile(file, images);
  });
  return (
    <>
      {dragging && (
        <div className="drop-target">
          <strong>Drop ELF files to compare them</strong>
          They never leave this browser.
        </div>
      )}
      {refusals.length > 0 && <Refusal reason={refusals.join(' ')} onDismiss={dismissRefusals} />}
      {files.length > 0 && (
        <section className="card trade-files" aria-label="Your files">
          <h2>
            <Term means={YOURS_MEANS}>Your files</Term>
          </h2>
          <ul className="bare">
            {files.map((file) => (
              <FileLine key={file.id} of={file} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
