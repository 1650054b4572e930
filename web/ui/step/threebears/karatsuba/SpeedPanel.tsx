import type { ReactNode } from 'react';
import { formatCount, formatShare } from '../../../../core/base/format';
import type { TreeNode } from '../../../../core/schemes/threebears/views/karatsuba/data';
import type { KaratsubaData } from '../../../../core/schemes/threebears/views/karatsuba/data';
import { LETTERS } from '../../../../core/schemes/threebears/views/karatsuba/notation';
import { Term } from '../../../parts/Hint';
import { Formula } from './Notation';
import './why.css';

const SIDE = 96;
const CAPTIONS = ['no split', '1 level: ME', '2 levels', '3 levels: HS'];

/** The quarter of its parent's square that each product takes. The fourth is what is saved. */
const QUARTERS = { high: [0, 0], middle: [0, 1], low: [1, 1] } as const;

interface Tile {
  readonly x: number;
  readonly y: number;
  readonly node: TreeNode;
}

/** In the order that nodes start, the last one of the level above is a node's parent. */
function tilesOf(tree: readonly TreeNode[]): Tile[] {
  const tiles: Tile[] = [];
  for (const node of tree) {
    const parent = tiles.findLast((tile) => tile.node.level === node.level - 1) ?? { x: 0, y: 0 };
    const [right, down] = QUARTERS[node.role].map((steps) => (steps * SIDE) / 2 ** node.level);
    tiles.push({ x: parent.x + right, y: parent.y + down, node });
  }
  return tiles;
}

export function SpeedPanel({ data: { tree, cost } }: { readonly data: KaratsubaData }): ReactNode {
  const { wordProducts, cycles } = cost;
  const tiles = tilesOf(tree);
  return (
    <div className="k-speed centred-labels">
      {wordProducts.map((count, level) => {
        const side = SIDE / 2 ** level;
        return (
          <figure key={level}>
            <svg
              viewBox={`0 0 ${SIDE} ${SIDE}`}
              role="img"
              aria-label={`${3 ** level} of ${4 ** level} squares are multiplied`}
            >
              <rect className={level === 0 ? 'k-tile' : 'k-saved'} width={SIDE} height={SIDE} />
              {tiles
                .filter(({ node }) => node.level === level)
                .map(({ x, y, node }) => (
                  <g key={node.name}>
                    <rect
                      className="k-tile"
                      data-progress={node.progress}
                      {...{ x, y, width: side, height: side }}
                    />
                    {level === 1 && (
                      <text x={x + side / 2} y={y + side / 2}>
                        {LETTERS[node.role]}
                      </text>
                    )}
                  </g>
                ))}
              {level > 0 && (
                <text x={0.75 * SIDE} y={0.25 * SIDE}>
                  saved
                </text>
              )}
            </svg>
            <figcaption>
              <strong className="figure">{formatCount(count)}</strong>
              {CAPTIONS[level]}
            </figcaption>
          </figure>
        );
      })}
      <div className="k-why">
        <p>
          A square’s area is its <Term of="wordProduct">word products</Term>. Halving both numbers
          gives four quarters, but two are needed only as a sum, and one product gives that:
        </p>
        <p className="k-identity">
          <Formula>aL·bH + aH·bL = ℓ + h − (aL − aH)(bL − bH)</Formula>
        </p>
        <p className="figure">
          So each level keeps <strong>3 of 4</strong>. HS does{' '}
          <strong>{formatShare(wordProducts[3], wordProducts[1])}</strong> of ME’s word products.{' '}
          {cycles
            ? `They take ${formatCount(cycles.products)} cycles here, and all the rest ${formatCount(cycles.total - cycles.products)}.`
            : 'It pays with more additions, which are cheap.'}
        </p>
      </div>
    </div>
  );
}
