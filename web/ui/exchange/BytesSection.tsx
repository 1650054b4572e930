import { useId, type ReactNode } from 'react';
import { parseHex, toHex } from '../../core/base/bytes';
import { formatCount } from '../../core/base/format';
import type { Scheme } from '../../core/run/kem/scheme';
import { PASTEABLE_LABELS, type Pasteable } from '../links/subject-fields';
import { CopyButton } from '../parts/CopyButton';
import { Term } from '../parts/Hint';
import { useDraft } from '../parts/useDraft';
import { exchangeInputs } from './exchange-job';
import { onTheWire, outputOf } from './messages';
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

function describeUse(name: Pasteable, { privateKey }: Scheme): string {
  if (name !== 'sk' || privateKey.isCoins) return USES[name];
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
  const field = useDraft(bytes ? toHex(bytes) : '', (text) => {
    const pasted = parseHex(text, `The ${label}`, scheme.bytes[name]);
    replace(pasted);
    return toHex(pasted);
  });
  const reset = (): void => {
    field.discard();
    if (state.given[name]) replace(undefined);
  };

  return (
    <div className="card stack bytes-field">
      <div className="row">
        <label className="strong" htmlFor={id}>
          <Term of={name}>{label}</Term>
        </label>
        <span className="muted small figure">{formatCount(scheme.bytes[name])} bytes</span>
        <span className="row push small">
          <button className="button" disabled={!state.given[name] && !field.error} onClick={reset}>
            Reset<span className="visually-hidden"> {label}</span>
          </button>
          <CopyButton label="Copy" what={label} text={bytes && (() => toHex(bytes))} />
        </span>
      </div>
      <textarea
        id={id}
        rows={4}
        spellCheck={false}
        placeholder={name === 'sk' ? 'Not made yet' : 'Not sent yet'}
        aria-describedby={`${id}-note`}
        {...field.input}
      />
      <p
        id={`${id}-note`}
        className={`small ${field.error ? 'bad' : 'muted'}`}
        role={field.error ? 'alert' : undefined}
      >
        {field.error ??
          `${state.given[name] ? 'Pasted, and used whatever the seed' : 'From the seed'}. ${describeUse(name, scheme)}`}
      </p>
    </div>
  );
}

export function BytesSection(props: PanelProps): ReactNode {
  return (
    <section className="stack section" aria-labelledby="bytes">
      <h2 id="bytes">Keys and capsule</h2>
      <p className="prose muted">
        Copy them out, or paste your own over them and the exchange runs again. Hex may have spaces,
        line breaks, commas or <code>0x</code>. Whatever you paste becomes part of this page's link.
      </p>
      <div className="bytes-fields">
        <BytesField {...props} name="sk" />
        <BytesField {...props} name="pk" />
        <BytesField {...props} name="ct" />
      </div>
    </section>
  );
}
