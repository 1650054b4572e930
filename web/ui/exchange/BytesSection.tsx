import { useId, type ReactNode } from 'react';
import { toHex } from '../../core/base/bytes';
import { messageOf, quoted } from '../../core/base/errors';
import { capitalised, formatCount } from '../../core/base/format';
import { MAX_KEY_FILE_BYTES, readBytes } from '../../core/base/keys/read-bytes';
import { isKeygenCoins } from '../../core/run/kem/scheme';
import { wantedInput } from '../../core/schemes/wanted-inputs';
import { PASTEABLE_LABELS, type Pasteable } from '../links/subject-fields';
import { CopyButton } from '../parts/CopyButton';
import { Field } from '../parts/Field';
import { FieldError } from '../parts/FieldError';
import { Term } from '../parts/Hint';
import { readFile } from '../parts/read-file';
import { useUnapplied } from '../parts/unapplied';
import { useWhile } from '../parts/useWhile';
import { FileButton } from '../parts/FileButton';
import { exchangeInputs } from './exchange-job';
import { hasEnded, onTheWire, outputOf } from './messages';
import type { PanelProps } from './useExchange';

const USES: Record<Pasteable, string> = {
  sk: 'Alice makes her keys from it.',
  pk: 'Bob encapsulates to it.',
  ct: 'Alice decapsulates it.',
};

function privateKeyOf({ state, run, scheme }: PanelProps): Uint8Array | undefined {
  if (scheme.privateKey.isCoins) return exchangeInputs(state).keygenCoins;
  return state.given.sk ?? outputOf(run.results.keygen, 'sk');
}

function describeUse(name: Pasteable, { scheme, state }: PanelProps): string {
  const { privateKey } = scheme;
  if (name !== 'sk' || privateKey.isCoins) return USES[name];
  if (state.given.sk && isKeygenCoins(scheme, state.given.sk))
    return `It is the key's short form. ${USES.sk}`;
  if (privateKey.startsWithCoins) return USES.sk;
  return privateKey.publicKeyAt === undefined
    ? 'Alice decapsulates with it. Paste its public key too.'
    : 'Alice decapsulates with it, and sends the public key that it holds.';
}

function BytesField(props: PanelProps & { readonly name: Pasteable }): ReactNode {
  const { name, state, update, scheme } = props;
  const id = useId();
  const label = PASTEABLE_LABELS[name];
  const bytes = name === 'sk' ? privateKeyOf(props) : (onTheWire(props, name) ?? state.given[name]);

  // What is pasted is what arrives, so earlier flips of that message go.
  const replace = (pasted: Uint8Array | undefined): void =>
    update({
      given: { ...state.given, [name]: pasted },
      flips: name === 'sk' ? state.flips : { ...state.flips, [name]: [] },
    });
  const read = (source: string | Uint8Array, what: string): Uint8Array =>
    readBytes(source, wantedInput(what, scheme, name));
  const fieldName = capitalised(label);
  const edited = useUnapplied().find((field) => field.name === fieldName);
  const [fileError, setFileError] = useWhile<string | undefined>(state);
  const open = async (file: File): Promise<void> => {
    edited?.discard();
    try {
      replace(read(await readFile(file, MAX_KEY_FILE_BYTES), `The file ${quoted(file.name)}`));
    } catch (failure) {
      setFileError(messageOf(failure));
    }
  };
  const reset = (): void => {
    edited?.discard();
    setFileError(undefined);
    if (state.given[name]) replace(undefined);
  };

  return (
    <div
      className="card stack bytes-field"
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        // Elsewhere on this screen, a dropped file is refused.
        event.preventDefault();
        event.stopPropagation();
        void open(event.dataTransfer.files[0]);
      }}
    >
      <div className="row">
        <label className="strong" htmlFor={id}>
          <Term of={name}>{label}</Term>
        </label>
        <span className="muted small figure">
          {formatCount(bytes?.length ?? scheme.bytes[name])} bytes
        </span>
      </div>
      <Field
        id={id}
        name={fieldName}
        lasting
        rows={4}
        placeholder={`Not ${name === 'sk' ? 'made' : 'sent'}${hasEnded(props.run) ? '' : ' yet'}`}
        aria-describedby={`${id}-note`}
        value={state.given[name] && (bytes ?? state.given[name])}
        standIn={bytes && toHex(bytes)}
        parse={(text) => (text.trim() === '' ? undefined : read(text, `The ${label}`))}
        format={(given) => (given ? toHex(given) : '')}
        onChange={replace}
      />
      <FieldError error={edited ? undefined : fileError} />
      <div className="row small">
        <button
          className="button"
          disabled={!state.given[name] && !edited && !fileError}
          onClick={reset}
        >
          Reset<span className="visually-hidden"> {label}</span>
        </button>
        <FileButton
          label={
            <>
              Open<span className="visually-hidden"> {label}</span>…
            </>
          }
          onPick={(file) => void open(file)}
        />
        <CopyButton label="Copy" what={label} text={bytes && (() => toHex(bytes))} />
      </div>
      <p id={`${id}-note`} className="small muted" hidden={edited !== undefined}>
        {state.given[name] ? 'Pasted, and used whatever the seed' : 'From the seed'}.{' '}
        {describeUse(name, props)}
      </p>
    </div>
  );
}

export function BytesSection(props: PanelProps): ReactNode {
  return (
    <section className="stack section" aria-labelledby="bytes">
      <h2 id="bytes">Keys and capsule</h2>
      <p className="prose muted">
        Copy them out, or paste or open your own and the exchange runs again. They may be hex,
        base64, PEM, DER, a C array or a record of a NIST file. Whatever you give becomes part of
        this page's link, so do not use a key that guards anything.
      </p>
      <div className="bytes-fields" key={props.scheme.name}>
        <BytesField {...props} name="sk" />
        <BytesField {...props} name="pk" />
        <BytesField {...props} name="ct" />
      </div>
    </section>
  );
}
