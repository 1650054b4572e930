/** Every box that takes typing. A lint rule keeps `<input>` and `<textarea>` out of other files. */
import {
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useState,
  type ChangeEvent,
  type InputHTMLAttributes,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { InputError } from '../../core/base/errors';
import { formatCount } from '../../core/base/format';
import { readNumber, type NumberRange } from '../../core/base/typed-number';
import { FieldError } from './FieldError';
import { declareUnapplied } from './unapplied';

type Box = HTMLInputElement | HTMLTextAreaElement;

interface BoxProps extends Omit<
  InputHTMLAttributes<Box>,
  'type' | 'name' | 'value' | 'defaultValue' | 'onChange' | 'children'
> {
  /** For a box of several lines. */
  readonly rows?: number;
}

interface TextBoxProps extends BoxProps {
  readonly text: string;
  /** Without it, the text can only be selected and copied. */
  readonly onChange?: (text: string, event: ChangeEvent<Box>) => void;
}

/**
 * The bare box, whose text is its owner's state: for a filter, or for a form that works out all that
 * it shows from the text as it stands. A value that outlasts its text needs a `Field`.
 */
export function TextBox({ text, onChange, rows, className, ...rest }: TextBoxProps): ReactNode {
  const props = {
    spellCheck: false,
    autoComplete: 'off',
    autoCapitalize: 'none',
    ...rest,
    className: `field ${className ?? ''}`,
    value: text,
    readOnly: !onChange,
    onChange: (event: ChangeEvent<Box>) => onChange?.(event.target.value, event),
  };
  return rows ? <textarea {...props} rows={rows} /> : <input {...props} type="text" />;
}

type Reading<Value> = { value: Value; error?: undefined } | { value?: undefined; error: string };

/** What `parse` makes of a text, or why it refuses it. */
export function reading<Value>(text: string, parse: (text: string) => Value): Reading<Value> {
  try {
    return { value: parse(text) };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

/** The props of a field that holds a number. */
export function numeric(range: NumberRange): {
  parse: (text: string) => number;
  format: (value: number) => string;
  inputMode: 'numeric' | 'decimal';
} {
  const { whole = true } = range;
  return {
    parse: (text) => readNumber(text, range),
    format: whole ? formatCount : String,
    inputMode: whole ? 'numeric' : 'decimal',
  };
}

export interface FieldProps<Value> extends BoxProps {
  /** What the notice calls it while its text is not applied. */
  readonly name: string;
  readonly label?: ReactNode;
  readonly value: Value;
  /** Throws an `InputError` to refuse the text. */
  readonly parse: (text: string) => Value;
  readonly format?: (value: Value) => string;
  readonly onChange: (value: Value) => void;
  /** Shown while the value's own text is empty. */
  readonly standIn?: string;
  /** For text too long to type again, which outlasts the screen's choices. Its `key` clears it. */
  readonly lasting?: boolean;
  /** Lays the box out among whatever comes between the label and the error. */
  readonly children?: (box: ReactNode) => ReactNode;
}

interface Draft {
  readonly text: string;
  /** The text of the value that it was typed over. It goes when that value does. */
  readonly over: string;
  /** The user has paused or left, so an error is no longer just a number half typed. */
  readonly settled?: true;
}

const PAUSE_MS = 600;

/** Pasted, dropped or dictated, and so not the beginning of something longer. */
function cameWhole(text: string, { nativeEvent }: ChangeEvent): boolean {
  const { inputType = '', data, isComposing } = nativeEvent as Partial<InputEvent>;
  return inputType.startsWith('insertFrom') || (data === text && text.length > 1 && !isComposing);
}

/**
 * A typed value. It is applied on Enter, on leaving and on pasting, and never key by key, since 1 is
 * not what someone who is typing 1,024 means. Until then the results fade and nothing is exported.
 */
export function Field<Value>(props: FieldProps<Value>): ReactNode {
  const { name, label, value, parse, format = String, onChange, ...others } = props;
  const { standIn = '', lasting = false, children = (box) => box, ...rest } = others;
  const ownId = useId();
  const id = rest.id ?? ownId;
  const inUse = format(value);
  const [held, setDraft] = useState<Draft>();
  const draft = held?.over === inUse ? held : undefined;
  if (held && !draft) setDraft(undefined);

  const read = draft && reading(draft.text, parse);
  const unapplied =
    read !== undefined && (read.error !== undefined || format(read.value) !== inUse);
  const error = draft?.settled && read?.error;
  const refused = error !== undefined;

  const settle = (): void => setDraft((last) => last && { ...last, settled: true });
  const onPause = useEffectEvent(settle);
  const typed = draft?.text;
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  useLayoutEffect(() => {
    if (!unapplied) return;
    const focus = (): void => document.getElementById(id)?.focus();
    return declareUnapplied({ name, refused, lasting, focus, discard: () => setDraft(undefined) });
  }, [unapplied, refused, lasting, name, id]);

  const edit = (text: string, event: ChangeEvent): void => {
    const whole = cameWhole(text, event) ? reading(text, parse) : undefined;
    if (whole && whole.error === undefined) {
      onChange(whole.value);
      setDraft({ text, over: format(whole.value) });
    } else if (text === (inUse || standIn)) setDraft(undefined);
    // An error that is on show stays until it is mended, so that the layout holds still.
    else setDraft({ text, over: inUse, settled: whole || refused ? true : undefined });
  };
  /** Gives whether the text is now in use. */
  const apply = (): boolean => {
    if (read?.error !== undefined) {
      settle();
      return false;
    }
    if (read && unapplied) onChange(read.value);
    // The value's own text shows how the typing was read.
    setDraft(undefined);
    return true;
  };
  const press = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' && !event.shiftKey) {
      if (!apply() || rest.rows) event.preventDefault();
    } else if (event.key === 'Escape' && unapplied) {
      event.preventDefault();
      setDraft(undefined);
    }
  };

  return (
    <>
      {label !== undefined && <label htmlFor={id}>{label}</label>}
      {children(
        <TextBox
          {...rest}
          id={id}
          text={typed ?? (inUse || standIn)}
          enterKeyHint="done"
          aria-invalid={refused}
          data-unapplied={unapplied || undefined}
          onChange={edit}
          onKeyDown={press}
          // A look at another window is not the end of the number.
          onBlur={({ target }) => document.activeElement !== target && apply()}
        />,
      )}
      <FieldError error={error} />
    </>
  );
}
