import type { ReactNode } from 'react';
import { formatCount } from '../../../../core/base/format';
import { LINE } from '../../../../core/schemes/threebears/model/algorithm1';
import { fromAlignedWords } from '../../../../core/schemes/threebears/model/shape';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { Term } from '../../../parts/Hint';
import type { ViewProps } from '../../view-props';
import { ProductRhombus } from './ProductRhombus';
import { WordStrip } from './WordStrip';

function resultCaption({ r, step }: TripleMacData): string {
  const reducing = step.line >= LINE.reduction;
  const count = r.states.filter((state) => state === (reducing ? 'final' : 'summed')).length;
  return `${count} of ${r.words.length} ${reducing ? 'reduced' : 'written'}`;
}

/** Laid out as on paper: the operands, their products, and the result beneath. */
export function LongMultiplication({ data, onSeek }: ViewProps<TripleMacData>): ReactNode {
  const { shape, source } = data;
  const operandCaption = (name: 'a' | 'b'): string =>
    source === 'toy'
      ? `${name} = ${formatCount(fromAlignedWords(shape, data[name].words))}`
      : `Operand ${name}`;
  return (
    <section className="card tm-paper" aria-label="Operands, products and result">
      <p className="tm-halves">
        <span>
          High half H, × <Term of="lambda">λ</Term>
        </span>
        <span>
          Low half L, {shape.halfWords}{' '}
          <Term
            of="word"
            here={
              source === 'toy'
                ? 'The lowest is on the right.'
                : 'Each bar is a word, darker when it is larger. The lowest is on the right.'
            }
          >
            words
          </Term>
        </span>
        {source === 'toy' && (
          <small className="muted">
            A half has 7 digits, so a spare 0 in front fills its top word.
          </small>
        )}
      </p>
      <WordStrip name="A" caption={operandCaption('a')} shape={shape} row={data.a} />
      <WordStrip name="B" caption={operandCaption('b')} shape={shape} row={data.b} />
      <ProductRhombus data={data} onSeek={onSeek} />
      <WordStrip name="R" caption={`Result r: ${resultCaption(data)}`} shape={shape} row={data.r} />
    </section>
  );
}
