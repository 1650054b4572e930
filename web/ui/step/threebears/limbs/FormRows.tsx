import type { CSSProperties, ReactNode } from 'react';
import type { Operand } from '../../../../core/schemes/threebears/views/limbs';
import {
  formatByte,
  formatWord,
  roleOf,
  type ByteRole,
  type Form,
  type Layout,
} from '../../../../core/schemes/threebears/views/limbs/forms';

const ROLE_MARKS: Readonly<Record<ByteRole, string>> = {
  low: 'L',
  high: 'H',
  zero: '0',
  carry: 'C',
};

interface WordStripProps {
  readonly layout: Layout;
  readonly form: Form;
  readonly bytes: Uint8Array;
}

/** Every word to scale, with a bar for the value of each byte. */
export function WordStrip({ layout, form, bytes }: WordStripProps): ReactNode {
  const { byteRadix, bytesPerWord, halfBytes, words } = layout;
  const highStart = halfBytes + (form === 'aligned' ? 1 : 0);
  const bars = Array.from(bytes, (byte, i) => `M${i + 0.5} ${byteRadix}v${-byte}`).join('');
  const edges = Array.from({ length: words }, (_, i) => `M${i * bytesPerWord} 0V${byteRadix}`);
  return (
    <div className="plot word-strip drawn-over">
      <svg viewBox={`0 0 ${bytes.length} ${byteRadix}`} preserveAspectRatio="none" aria-hidden>
        <rect className="low" width={halfBytes} height={byteRadix} />
        <rect className="high" x={highStart} width={halfBytes} height={byteRadix} />
        <path className="bars" d={bars} />
        <path className="word-edges" d={edges.join('')} />
      </svg>
      <b style={{ left: '25%' }}>L</b>
      <b style={{ left: '75%' }}>H</b>
    </div>
  );
}

interface ByteRowProps {
  readonly layout: Layout;
  readonly form: Form;
  readonly operand: Operand;
  /** The words to magnify, in order. */
  readonly shown: readonly number[];
  readonly picked: number;
  readonly onPick: (word: number) => void;
}

/** Some words, byte by byte. In the aligned form, the bytes that moved slide into place. */
export function ByteRow({ layout, form, operand, shown, picked, onPick }: ByteRowProps): ReactNode {
  const { bytesPerWord, halfBytes } = layout;
  const byteAt = (index: number): ReactNode => {
    const role = roleOf(layout, form, index);
    const place = role === 'low' ? index : index - halfBytes - (form === 'aligned' ? 1 : 0);
    return (
      <span
        key={index}
        className="byte"
        data-role={role}
        data-changed={(form === 'aligned' && operand.onChip?.changed[index]) || undefined}
      >
        <span className="mono">{formatByte(layout, operand[form][index])}</span>
        <small>
          {ROLE_MARKS[role]}
          {(role === 'low' || role === 'high') && place}
        </small>
      </span>
    );
  };
  return (
    <div className="byte-row" data-form={form} style={{ '--bytes': bytesPerWord } as CSSProperties}>
      <strong>{form}</strong>
      {shown.map((word, i) => (
        <button
          key={word}
          className="column"
          // The slider beside it is the way in for the keyboard.
          tabIndex={-1}
          aria-label={`${form} word ${word}: ${formatWord(layout, operand[form], word)}`}
          aria-pressed={word === picked}
          data-after-gap={(i > 0 && shown[i - 1] !== word - 1) || undefined}
          onClick={() => onPick(word)}
        >
          <span className="word-label muted small">word {word}</span>
          <span className="bytes">
            {Array.from({ length: bytesPerWord }, (_, k) => byteAt(word * bytesPerWord + k))}
          </span>
        </button>
      ))}
    </div>
  );
}
