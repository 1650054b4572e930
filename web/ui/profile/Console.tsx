import { useEffect, useRef, useState, type FormEvent, type ReactNode, type RefObject } from 'react';
import { messageOf, printable } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import type { SerialInput } from '../../core/program/serial-input';
import { CopyButton } from '../parts/CopyButton';
import { TextBox } from '../parts/Field';
import { FieldError } from '../parts/FieldError';
import { Term } from '../parts/Hint';
import { Select } from '../parts/Select';
import type { InputControls } from './input-controls';

/** The console shows the end of a longer output. Copy takes all of it. */
const CONSOLE_CHARACTERS = 20_000;
/** A saved run can hold thousands of messages, and long ones. */
const SHOWN = { messages: 100, bytes: 200 } as const;

const LINE_ENDINGS = {
  Newline: '\n',
  Return: '\r',
  Both: '\r\n',
  'No ending': '',
} as const;
type LineEnding = keyof typeof LINE_ENDINGS;
const ENDING_NAMES = Object.keys(LINE_ENDINGS) as LineEnding[];

/** Scrolls to the end whenever `content` changes. */
function useTail<Box extends HTMLElement>(content: unknown): RefObject<Box | null> {
  const box = useRef<Box>(null);
  useEffect(() => {
    box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [content]);
  return box;
}

function spelledOut(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes.subarray(0, SHOWN.bytes));
  const spelled = printable(text.replaceAll('\r', '\\r').replaceAll('\n', '\\n'));
  return bytes.length > SHOWN.bytes ? `${spelled}…` : spelled;
}

function SentLines({ sent }: { readonly sent: SerialInput }): ReactNode {
  const list = useTail<HTMLOListElement>(sent.length);
  return (
    <ol ref={list} className="bare sent-lines" aria-label="Sent to the program" tabIndex={0}>
      {sent.slice(-SHOWN.messages).map(({ cycle, bytes }, i) => (
        <li key={i}>
          <span className="muted">Sent</span>
          <span className="mono ellipsis">{spelledOut(bytes)}</span>
          <span className="muted figure push">
            {cycle === 0 ? 'at once' : `at cycle ${formatCount(cycle)}`}
          </span>
        </li>
      ))}
    </ol>
  );
}

function InputForm({ input }: { readonly input: InputControls }): ReactNode {
  const [text, setText] = useState('');
  const [ending, setEnding] = useState<LineEnding>('Newline');
  const [error, setError] = useState<string>();
  const [sending, setSending] = useState(false);
  const line = text + LINE_ENDINGS[ending];
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (sending || line === '') return;
    setSending(true);
    input
      .send(line)
      .then(() => {
        setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
        setError(undefined);
      })
      .catch((cause: unknown) => setError(messageOf(cause)))
      .finally(() => setSending(false));
  };
  return (
    <form className="column not-presented" onSubmit={submit}>
      <div className="row input-row">
        <TextBox
          className="mono"
          aria-label="Serial input"
          placeholder="Type a line"
          text={text}
          aria-invalid={error !== undefined}
          onChange={setText}
        />
        <Select
          label="Line ending"
          options={ENDING_NAMES}
          labelOf={(name) => name}
          value={ending}
          onChange={setEnding}
        />
        <button className="button">Send</button>
      </div>
      {input.ended && <p className="muted">The run has ended. Sending starts it again.</p>}
      <FieldError error={error} />
    </form>
  );
}

interface ConsoleProps {
  readonly text: string;
  readonly input: InputControls | undefined;
}

export function Console({ text, input }: ConsoleProps): ReactNode {
  const output = useTail<HTMLPreElement>(`${text.length} ${input?.sent.length}`);
  const lines = text.slice(-CONSOLE_CHARACTERS).split(/\r*\n\r?|\r/);
  return (
    <section className="card column console" aria-label="UART console">
      <div className="row">
        <h2>
          <Term means="What the program has sent over its serial port, and what it is sent.">
            UART
          </Term>{' '}
          console
        </h2>
        <span className="push small">
          <CopyButton label="Copy" what="the UART output" text={() => text} />
        </span>
      </div>
      {input && <InputForm input={input} />}
      <pre ref={output} className="mono" role="group" aria-label="UART output" tabIndex={0}>
        {text.length > CONSOLE_CHARACTERS && '…'}
        {lines.map((line) => line.split('\t').map(printable).join('\t')).join('\n')}
      </pre>
      {input && input.sent.length > 0 && <SentLines sent={input.sent} />}
      {input?.forget && (
        <p className="row again not-presented">
          <span className="muted">Run again:</span>
          {input.dropWaits && (
            <button className="link" onClick={input.dropWaits}>
              with this input at once
            </button>
          )}
          <button className="link" onClick={input.forget}>
            without it
          </button>
        </p>
      )}
    </section>
  );
}
