import type { CSSProperties, ReactNode } from 'react';
import { formatAddress, formatCount } from '../../../../core/base/format';
import type {
  Block,
  KaratsubaData,
  ScratchRange,
} from '../../../../core/schemes/threebears/views/karatsuba/data';
import { Term } from '../../../parts/Hint';
import { percent } from '../../../parts/shares';
import { Formula } from './Notation';
import './why.css';

const ROW_NAMES = ['Algorithm 2', 'Level 1', 'Level 2', 'Leaf'];
const STATE_WORDS = { held: 'kept', writing: 'being written', lent: 'lent to the level below' };

/** Z0, Z1 and Z2 of Algorithm 1, at 80 bits each. */
const ME_SUMS_BYTES = 30;

export function MemoryPanel({ data }: { readonly data: KaratsubaData }): ReactNode {
  const { buffers, bytes, rows, address, stackBytes } = data.scratch;
  const isToy = data.source === 'toy';
  const unit = isToy ? 'digits' : 'bytes';
  const placed = (extent: Omit<ScratchRange, 'name'>): CSSProperties => ({
    left: percent(extent.offset, bytes),
    width: percent(extent.bytes, bytes),
  });
  const meSums = placed({ offset: 0, bytes: ME_SUMS_BYTES });
  const describe = (block: Block): string => {
    const where =
      address === undefined ? `digit ${block.offset}` : formatAddress(address + block.offset);
    return `${block.name}: ${block.bytes} ${unit} from ${where}, ${STATE_WORDS[block.state]}`;
  };
  return (
    <div className="k-memory">
      <p className="k-wide figure">
        Karatsuba adds up <strong>whole products</strong>, so HS must store them:{' '}
        <strong>
          {formatCount(bytes)} {unit}
        </strong>{' '}
        of <Term of="scratch">scratch</Term>
        {stackBytes !== undefined && `, of its ${formatCount(stackBytes)} bytes of stack`}.
      </p>
      <strong>ME</strong>
      <div className="k-track k-buffers k-me">
        {!isToy && <span style={meSums} />}
        <p style={isToy ? undefined : { marginLeft: `calc(${meSums.width} + 0.5em)` }}>
          {!isToy && `${ME_SUMS_BYTES} bytes by Algorithm 1, not measured here: `}three column sums,
          and never a whole product
        </p>
      </div>
      <strong>HS</strong>
      <div className="k-track k-buffers figure">
        {buffers.map((buffer) => (
          <span key={buffer.name} style={placed(buffer)}>
            <Formula>{`${buffer.name}, ${buffer.bytes} ${unit}`}</Formula>
          </span>
        ))}
      </div>
      {ROW_NAMES.map((name, level) => [
        <span key={name}>{name}</span>,
        <div key={level} className="k-track">
          {!rows.at(level)?.length && (
            <p className="k-idle muted">
              {level === 0 ? 'nothing here is in use now' : 'not running'}
            </p>
          )}
          {rows.at(level)?.map((block) => (
            <span
              key={block.name}
              role="img"
              title={describe(block)}
              aria-label={describe(block)}
              data-tone={block.owner}
              data-use={block.state}
              style={placed(block)}
            >
              <Formula>{block.name}</Formula>
              {isToy && block.value !== undefined && <b>{block.value.toString()}</b>}
            </span>
          ))}
        </div>,
      ])}
      <p className="k-wide k-key row">
        {Object.entries(STATE_WORDS).map(([state, words]) => (
          <span key={state}>
            <i className="swatch" data-use={state} /> {words}
          </span>
        ))}
        <span className="push">
          Deeper levels add no buffers: each <Term of="borrowing">borrows</Term> from the one above.
        </span>
      </p>
    </div>
  );
}
