import type { ReactNode } from 'react';
import { formatChange, formatCount, hexDigits } from '../../../../core/base/format';
import { countUp, sum } from '../../../../core/base/numbers';
import { describeKeyStorage, formatWriteTime } from '../../../../core/run/kem/explain-image';
import { OPERATION_LABELS } from '../../../../core/run/kem/operations';
import { DIGIT_BITS, ELEMENT_BYTES } from '../../../../core/schemes/threebears/model/field';
import { digitsOf, REAL_SHAPE, type Shape } from '../../../../core/schemes/threebears/model/shape';
import {
  CHUNK_BITS,
  CHUNK_BYTES,
  CHUNKS,
  DIGITS_PER_BYTE,
} from '../../../../core/schemes/threebears/model/stream-rows';
import type { StreamData } from '../../../../core/schemes/threebears/views/stream/data';
import { Term } from '../../../parts/Hint';
import { CardsView } from '../../CardsView';
import type { AlgorithmViewProps } from '../../view-props';
import { WordStrip } from '../triple-mac/WordStrip';
import { Figures } from './Figures';
import { NoiseDigits } from './NoiseDigits';
import { ProductHeader } from './ProductHeader';
import { RamPanel } from './RamPanel';
import { rivalRows } from './rivals';
import '../triple-mac/paper.css';
import './tuned.css';
import './stream.css';

/** The strips draw a number by its chunks, and with no gap between its halves. */
const CHUNKED: Shape = {
  ...REAL_SHAPE,
  bytesPerWord: CHUNK_BYTES,
  word: 1n << BigInt(CHUNK_BITS),
  halfWords: CHUNKS,
};

interface PartProps {
  readonly data: StreamData;
}

/** The packed bytes that hold the digits in use, and what each unpacks to. */
function Unpacking({ data: { packed, digits, meeting } }: PartProps): ReactNode {
  const first = Math.floor((meeting?.from ?? 0) / DIGITS_PER_BYTE);
  const end = Math.ceil((meeting?.to ?? 0) / DIGITS_PER_BYTE);
  return (
    <div className="stream-unpacking">
      <p className="muted figure">
        The noise: {digits.length} <Term of="digit">digits</Term>,{' '}
        <Term of="packedNoise">packed</Term> in {packed.length} bytes
      </p>
      <ul aria-label="The bytes being unpacked" className="mono">
        {countUp(end - first, first)
          .toReversed()
          .map((byte) => (
            <li key={byte}>
              <span className="muted">{hexDigits(packed[byte], 2)}</span>
              <b data-tone="b">
                {Array.from(
                  digits.slice(DIGITS_PER_BYTE * byte, DIGITS_PER_BYTE * (byte + 1)).reverse(),
                  (digit) => formatChange(digit),
                ).join(' ')}
              </b>
            </li>
          ))}
      </ul>
    </div>
  );
}

function Meeting({ data }: PartProps): ReactNode {
  const { row, chunk, meeting, sumBuffer } = data;
  const words = countUp(CHUNKS).map((i) =>
    i === row ? BigInt.asUintN(CHUNK_BITS, chunk ?? 0n) : 0n,
  );
  // A column is stored a chunk lower than the digit that it starts with.
  const written = meeting && Math.max(0, Math.floor((meeting.to * DIGIT_BITS) / CHUNK_BITS) - 2);
  const states = countUp(CHUNKS).map((i) => (i < row ? ('old' as const) : ('summed' as const)));
  return (
    <>
      <WordStrip
        name="A"
        caption={`The stream: ${data.source}. Only one chunk is held.`}
        shape={CHUNKED}
        row={{ words, lit: chunk === undefined ? [] : [row], states }}
      />
      <div className="stream-noise">
        <span className="tm-name" data-tone="b">
          S
        </span>
        <NoiseDigits digits={data.digits} lit={meeting ? [meeting] : []} />
        <Unpacking data={data} />
      </div>
      <WordStrip
        name="R"
        caption={
          sumBuffer
            ? `This sum grows in the caller’s ${sumBuffer}, so it needs no RAM of its own.`
            : 'The sum: the only number that Tiny keeps whole.'
        }
        shape={CHUNKED}
        row={{
          words: digitsOf(data.sum, CHUNKED.word, CHUNKS),
          lit: written === undefined ? [] : [written],
        }}
      />
    </>
  );
}

function Price({ data, images = [] }: AlgorithmViewProps<StreamData>): ReactNode {
  const { operation, cycles, ram, packed } = data;
  const { keyStorage } = operation;
  const sameScheme = images.filter(({ scheme }) => scheme === operation.scheme);
  const [tuned] = rivalRows(images, ['tuned'], 'mac');
  return (
    <div className="card stream-price">
      <Figures
        title={OPERATION_LABELS[operation.name]}
        units={['cycles', 'bytes of RAM']}
        rows={[
          ...rivalRows(sameScheme, ['me', 'hs', 'noise-table'], operation.name),
          {
            name: 'This',
            values: [operation.cycles, sum(ram.deepest.map(({ bytes }) => bytes))],
            isOwn: true,
          },
        ]}
      />
      <div className="figure">
        <p>
          <strong>It wins</strong> by holding {CHUNK_BYTES} + {packed.length} bytes of its two
          factors, in place of {ELEMENT_BYTES} + {ELEMENT_BYTES}.
        </p>
        <p data-testid="price">
          <strong>The price:</strong> every row unpacks all the noise again, and Karatsuba has no
          room. These {CHUNKS} rows take {formatCount(cycles.rows)} cycles
          {tuned && `, and the tuned MAC ${formatCount(tuned.values[0])}`}.
          {keyStorage && (
            <>
              {' '}
              Putting the public key in <Term means={describeKeyStorage(keyStorage)}>
                EEPROM
              </Term>{' '}
              first takes {formatWriteTime(keyStorage)} more.
            </>
          )}
        </p>
      </div>
    </div>
  );
}

export function StreamView(props: AlgorithmViewProps<StreamData>): ReactNode {
  const { data } = props;
  return (
    <CardsView name="stream" className="tuned stream">
      <div className="card stream-meeting">
        <ProductHeader
          data={data}
          noun="product"
          compared="The sum and its carries after every row, and the whole product, are compared with it modulo N."
        >
          A <Term of="stream">stream</Term> meets packed <Term of="noise">noise</Term>:{' '}
          <span className="figure" data-testid="focus">
            row {data.row + 1} of {CHUNKS}
          </span>
        </ProductHeader>
        <Meeting data={data} />
      </div>
      <Price {...props} />
      <RamPanel {...props} />
    </CardsView>
  );
}
