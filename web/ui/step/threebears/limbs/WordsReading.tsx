import { useRef, useState, type ReactNode } from 'react';
import { formatAddress } from '../../../../core/base/format';
import { clamp, countUp } from '../../../../core/base/numbers';
import type { Operand, OperandName } from '../../../../core/schemes/threebears/views/limbs';
import {
  formatWord,
  type Form,
  type Layout,
} from '../../../../core/schemes/threebears/views/limbs/forms';
import { Term } from '../../../parts/Hint';
import { useWidth } from '../../../parts/useWidth';
import { ByteRow, WordStrip } from './FormRows';
import { Picker } from './Picker';
import './words.css';

/** The most words that fit across the stage with large bytes. */
const MAX_WORDS_SHOWN = 8;
/** In less than this width, in pixels, there is room for only a few bytes. */
const NARROW = { width: 640, bytes: 8 };

/** All of them if they fit, or else both ends and the three round the one picked. */
function wordsShown({ words, bytesPerWord }: Layout, picked: number, narrow: boolean): number[] {
  if (narrow) {
    const count = NARROW.bytes / bytesPerWord;
    const first = clamp(picked + 1 - count / 2, 0, words - count);
    return countUp(count).map((i) => first + i);
  }
  if (words <= MAX_WORDS_SHOWN) return countUp(words);
  const middle = clamp(picked, 2, words - 3);
  return [0, middle - 1, middle, middle + 1, words - 1];
}

interface WordsReadingProps {
  readonly layout: Layout;
  readonly name: OperandName;
  readonly operand: Operand;
}

export function WordsReading({ layout, name, operand }: WordsReadingProps): ReactNode {
  const [picked, setPicked] = useState(layout.words / 2 - 1);
  const [replays, setReplays] = useState(0);
  const { onChip } = operand;
  const { bytesPerWord, halfBytes, words } = layout;
  const box = useRef<HTMLDivElement>(null);
  const width = useWidth(box);
  const shown = wordsShown(layout, picked, width > 0 && width < NARROW.width);
  const rows = { layout, operand, shown, picked, onPick: setPicked };
  const strip = (form: Form): ReactNode => (
    <Picker
      label={`Word of the ${form} form`}
      count={words}
      value={picked}
      valueText={`Word ${picked} is ${formatWord(layout, operand[form], picked)}`}
      onChange={setPicked}
    >
      <WordStrip layout={layout} form={form} bytes={operand[form]} />
    </Picker>
  );
  return (
    <div ref={box} className="words-reading">
      <h2>
        <Term of="standardForm">Standard form</Term>
        <small className="muted">
          {onChip ? 'Derived from the chip’s bytes.' : 'From the model.'} H starts inside word{' '}
          {words / 2 - 1}. Least significant byte on the left.
        </small>
      </h2>
      {strip('standard')}
      <ByteRow form="standard" {...rows} />
      <ByteRow key={`${name} ${replays}`} form="aligned" {...rows} />
      {strip('aligned')}
      <h2>
        <Term of="alignedForm">Aligned form</Term>
        <small className="muted">
          {onChip ? 'Read from the chip’s SRAM.' : 'From the model.'} H has moved up one byte, and
          starts on word {words / 2}.
        </small>
        <button className="button push" onClick={() => setReplays(replays + 1)}>
          Replay the shift
        </button>
      </h2>
      <div className="row footer">
        <p className="figure" data-testid="inspected">
          <strong>Word {picked}</strong>: standard{' '}
          <span className="mono">{formatWord(layout, operand.standard, picked)}</span>, aligned{' '}
          <span className="mono">{formatWord(layout, operand.aligned, picked)}</span>
          {onChip && ` at ${formatAddress(onChip.address + picked * bytesPerWord)}`}
        </p>
        <ul className="bare row push legend">
          <li>
            <i data-role="low">L</i> <Term of="lowHalf">low {halfBytes} bytes</Term>
          </li>
          <li>
            <i data-role="high">H</i> <Term of="highHalf">high {halfBytes} bytes</Term>
          </li>
          <li>
            <i data-role="zero">0</i>{' '}
            <Term means="A byte that is always zero. It fills up a word.">zero byte</Term>
          </li>
          <li>
            <i data-role="carry">C</i> <Term of="carryByte">carry byte</Term>
          </li>
          {onChip && name === 'r' && (
            <li>
              <i data-changed>ab</i> changed
            </li>
          )}
        </ul>
      </div>
    </div>
  );
}
