import type { ReactNode } from 'react';
import type { Shape } from '../../../../core/schemes/threebears/model/shape';
import type {
  ResultState,
  WordRow,
} from '../../../../core/schemes/threebears/views/triple-mac/data';
import {
  formatBytes,
  isDecimal,
} from '../../../../core/schemes/threebears/views/triple-mac/notation';
import { Maths } from './Maths';

interface WordStripProps {
  readonly name: 'A' | 'B' | 'R';
  readonly caption: string;
  readonly shape: Shape;
  readonly row: WordRow & { readonly states?: readonly ResultState[] };
}

/** A number as a row of words, highest on the left, with the words in use raised and spelt out. */
export function WordStrip({ name, caption, shape, row }: WordStripProps): ReactNode {
  const { words, lit, states } = row;
  const toy = isDecimal(shape);
  const text = (index: number): string => formatBytes(shape, words[index], shape.bytesPerWord);
  const fromTop = [...words.keys()].reverse();
  const description = toy ? fromTop.map(text).join(' ') : `${words.length} words`;
  return (
    <div className="tm-strip" data-tone={name.toLowerCase()}>
      <p className="tm-strip-caption">
        <span className="muted">{caption}</span>
        {lit.map((index) => (
          <span key={index}>
            <Maths>{`${name}_{${index}} = `}</Maths>
            <span className="mono">{text(index)}</span>
          </span>
        ))}
      </p>
      <span className="tm-name">{name}</span>
      <div className="tm-words" role="img" aria-label={`${name}: ${description}`}>
        {fromTop.map((index) => (
          <span
            key={index}
            data-lit={lit.includes(index) || undefined}
            data-state={states?.[index]}
            data-half-end={index === shape.halfWords || undefined}
            style={toy ? undefined : { opacity: shade(words[index], shape) }}
          >
            {toy && text(index)}
          </span>
        ))}
      </div>
    </div>
  );
}

function shade(word: bigint, shape: Shape): number {
  return word === 0n ? 0.2 : 0.5 + (0.5 * Number(word)) / Number(shape.word);
}
