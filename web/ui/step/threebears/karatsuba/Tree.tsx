import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../../core/base/format';
import { LEAF_LEVEL } from '../../../../core/schemes/threebears/model/algorithm2-tree';
import type { TreeNode } from '../../../../core/schemes/threebears/views/karatsuba/data';
import type { KaratsubaData } from '../../../../core/schemes/threebears/views/karatsuba/data';
import { LETTERS } from '../../../../core/schemes/threebears/views/karatsuba/notation';
import { Term } from '../../../parts/Hint';
import { NodeTree, type DrawnLevel } from '../../NodeTree';
import { PROGRESS_WORDS, type ViewProps } from '../../view-props';
import { Formula } from './Notation';

const LEVELS = [
  { noun: 'MAC', method: 'no split' },
  { noun: 'nodes', method: 'ME' },
  { noun: 'nodes', method: '' },
  { noun: 'leaves', method: 'HS' },
];

/** The MAC itself, drawn as one more node. */
function rootOf({ shape, start, focus }: KaratsubaData): TreeNode {
  const finished = focus.kind === 'result';
  return {
    name: 'The MAC',
    level: 0,
    role: 'low',
    words: 2 * shape.halfWords,
    progress: finished ? 'done' : 'active',
    operands: undefined,
    z: undefined,
    isTrueProduct: finished ? focus.isRight : undefined,
    start,
  };
}

function captionOf({ level, role, words, operands }: TreeNode, isToy: boolean): string {
  if (level === 0) return 'r + a ⋆ b';
  if (level === 1) {
    const size = isToy && operands ? operands.join(' × ') : `${words} × ${words} words`;
    return `${LETTERS[role]}\u2002${size}`;
  }
  return level === 2 && !isToy ? `${LETTERS[role]}\u2002${words}` : LETTERS[role];
}

function describe({ name, level, role, words, progress, isTrueProduct }: TreeNode): string {
  const product = level === 0 ? '' : `${role} product ${LETTERS[role]}, `;
  const fault = isTrueProduct === false ? ', wrong' : '';
  return `${name}: ${product}${plural(words, 'word')}, ${PROGRESS_WORDS[progress]}${fault}`;
}

function LevelName({ row }: { readonly row: readonly TreeNode[] }): ReactNode {
  const [{ level }] = row;
  const sizes = [...new Set(row.map(({ words }) => words))].sort((x, y) => x - y);
  const unit = sizes[0] === 1 ? 'word' : 'words';
  return (
    <>
      <strong>
        {row.length} {LEVELS[level].noun}
      </strong>{' '}
      {sizes.join('–')} {level === 0 ? <Term of="word">{unit}</Term> : unit}
    </>
  );
}

export function Tree({ data, onSeek }: ViewProps<KaratsubaData>): ReactNode {
  const nodes = [rootOf(data), ...data.tree];
  const current = nodes.findLast(({ progress }) => progress === 'active');
  const levels = LEVELS.map(({ method }, level): DrawnLevel => {
    const row = nodes.filter((node) => node.level === level);
    return {
      name: <LevelName row={row} />,
      cost: (
        <>
          <strong>{formatCount(data.cost.wordProducts[level])}</strong> {method}
        </>
      ),
      places: row.map((node) => ({
        caption: (level < LEAF_LEVEL || node.isTrueProduct === undefined) && (
          <Formula>{captionOf(node, data.source === 'toy')}</Formula>
        ),
        description: describe(node),
        progress: node.progress,
        isCurrent: node === current,
        holds: node.isTrueProduct,
        start: node.start,
      })),
    };
  });
  return <NodeTree label="Karatsuba tree" levels={levels} onSeek={onSeek} />;
}
