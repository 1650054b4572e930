import type { ReactNode } from 'react';
import { formatCount, formatShare } from '../../../../core/base/format';
import { sum } from '../../../../core/base/numbers';
import { ELEMENT_BYTES } from '../../../../core/schemes/threebears/model/field';
import { POINTS } from '../../../../core/schemes/threebears/model/toom';
import type {
  ToomData,
  ToomLevel,
  ToomNode,
} from '../../../../core/schemes/threebears/views/toom/data';
import { Term } from '../../../parts/Hint';
import { Tick } from '../../Agreement';
import { CardsView } from '../../CardsView';
import { NodeTree, type DrawnLevel, type DrawnNode } from '../../NodeTree';
import { PROGRESS_WORDS, type AlgorithmViewProps } from '../../view-props';
import { Formula, Value } from '../karatsuba/Notation';
import { Figures } from './Figures';
import { ProductHeader } from './ProductHeader';
import { rivalRows } from './rivals';
import './tuned.css';
import './toom.css';

function drawn({ name, ...node }: ToomNode): DrawnNode {
  const fault = node.holds === false ? ', wrong' : '';
  const description = `${name}, ${formatCount(node.cycles)} cycles, ${PROGRESS_WORDS[node.progress]}${fault}`;
  return { ...node, description };
}

function drawnLevel({ places, sizes, areLeaves }: ToomLevel): DrawnLevel {
  const nodes = places.filter((node) => node !== undefined);
  const noun = areLeaves ? 'leaves' : nodes.length === 1 ? 'product' : 'products';
  const cycles = [...new Set(nodes.map((node) => node.cycles))];
  return {
    name: (
      <>
        <strong>
          {nodes.length} {noun}
        </strong>{' '}
        {sizes.join(', ')} bytes
      </>
    ),
    cost: `${cycles.length > 1 ? '≤ ' : ''}${formatCount(Math.max(...cycles))} ${nodes.length > 1 ? 'each' : 'cycles'}`,
    // The smallest leaves have room for a letter or a tick, but not for both.
    places: places.map(
      (node) =>
        node &&
        drawn(places.length > 9 && node.holds !== undefined ? { ...node, caption: '' } : node),
    ),
  };
}

function Ledger({ data: { cost }, images = [] }: AlgorithmViewProps<ToomData>): ReactNode {
  const { byteProducts, multiplications, cycles, stackBytes, codeBytes } = cost;
  const total = sum(Object.values(cycles));
  const splits = [
    `No split: ${ELEMENT_BYTES} × ${ELEMENT_BYTES}`,
    'Toom-Cook: 9 of 25',
    'Karatsuba: 3 of 4',
  ];
  return (
    <div className="card tuned-ledger">
      <Figures
        title="One MAC"
        units={['cycles', 'bytes of stack']}
        rows={[
          ...rivalRows(images, ['me', 'hs'], 'mac'),
          { name: 'This', values: [total, stackBytes], isOwn: true },
        ]}
      />
      <Figures
        title="It wins by splitting"
        units={['byte products left']}
        rows={[
          ...byteProducts.map((count, i) => ({
            name: splits.at(i) ?? 'Karatsuba again',
            values: [count],
          })),
          {
            name: (
              <Term means="The MUL instructions that the leaves run, counted on the chip.">
                In the leaves
              </Term>
            ),
            values: [multiplications],
            isOwn: true,
          },
        ]}
      />
      <Figures
        title="Where the time goes"
        units={['cycles']}
        rows={[
          { name: `${cost.leaves} leaves`, values: [cycles.leaves], isOwn: true },
          { name: 'Karatsuba’s sums', values: [cycles.karatsuba] },
          { name: 'Toom-Cook’s sums', values: [cycles.toom] },
          { name: 'Reducing', values: [cycles.reduce] },
        ]}
      />
      <p className="figure" data-testid="price">
        <strong>The price:</strong> {formatShare(total - cycles.leaves, total)} of the time is spent
        outside the leaves, and it needs {formatCount(stackBytes)} bytes of stack
        {codeBytes !== undefined && ` and ${formatCount(codeBytes)} of code`}.
      </p>
    </div>
  );
}

export function ToomView(props: AlgorithmViewProps<ToomData>): ReactNode {
  const { data, onSeek } = props;
  const stages = {
    name: (
      <>
        <strong>{POINTS.length} points</strong> in turn
      </>
    ),
    cost: `${formatCount(sum(Object.values(data.cost.cycles)))} cycles`,
    places: data.stages.map(drawn),
  };
  return (
    <CardsView name="toom" className="tuned toom">
      <div className="card">
        <ProductHeader
          data={data}
          noun="MAC"
          compared="The pieces, the values at each point, every node’s factors and product, the equations, their solution and the result are compared with it."
        >
          <Term of="toomCook">Toom-Cook</Term> over <Term of="karatsuba">Karatsuba</Term>
        </ProductHeader>
        <div className="toom-stages">
          <NodeTree label="Toom-Cook steps" levels={[stages]} onSeek={onSeek} />
        </div>
        <NodeTree label="Karatsuba tree" levels={data.levels.map(drawnLevel)} onSeek={onSeek} />
      </div>
      <div className="card toom-step">
        <div>
          <h2 className="figure" data-testid="focus">
            {data.title}
          </h2>
          <p>{data.idea}</p>
        </div>
        <dl data-columns={data.lines.length > 6 ? 2 : 1}>
          {data.lines.map(({ formula, owner, value, holds }) => (
            <div key={formula}>
              <dt>
                <Formula>{formula}</Formula> =
              </dt>
              <dd>
                <Value of={value} owner={owner} /> <Tick holds={holds} />
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <Ledger {...props} />
    </CardsView>
  );
}
