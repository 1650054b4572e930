import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { formatCount, plural } from '../../../../core/base/format';
import { LEAF_LEVEL } from '../../../../core/schemes/threebears/model/algorithm2-tree';
import type { TreeNode } from '../../../../core/schemes/threebears/views/karatsuba/data';
import type { KaratsubaData } from '../../../../core/schemes/threebears/views/karatsuba/data';
import { LETTERS } from '../../../../core/schemes/threebears/views/karatsuba/notation';
import { Term } from '../../../parts/Hint';
import { PROGRESS_WORDS, type ViewProps } from '../../view-props';
import { Formula } from './Notation';
import './tree.css';

const LEVELS = [
  { noun: 'MAC', method: 'no split' },
  { noun: 'nodes', method: 'ME' },
  { noun: 'nodes', method: '' },
  { noun: 'leaves', method: 'HS' },
];

interface TreePlace {
  readonly level: number;
  readonly index: number;
}

function neighbour({ level, index }: TreePlace, key: string): TreePlace | undefined {
  switch (key) {
    case 'ArrowLeft':
      return { level, index: Math.max(0, index - 1) };
    case 'ArrowRight':
      return { level, index: Math.min(3 ** level - 1, index + 1) };
    case 'ArrowUp':
      return { level: Math.max(0, level - 1), index: Math.floor(index / 3) };
    case 'ArrowDown':
      return level === LEAF_LEVEL ? { level, index } : { level: level + 1, index: 3 * index };
  }
  return undefined;
}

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
    <p className="k-level-name muted">
      <strong>
        {row.length} {LEVELS[level].noun}
      </strong>{' '}
      {sizes.join('–')} {level === 0 ? <Term of="word">{unit}</Term> : unit}
    </p>
  );
}

/** One stop for the Tab key: the arrows move between nodes, and Enter goes to one. */
export function Tree({ data, onSeek }: ViewProps<KaratsubaData>): ReactNode {
  const [focused, setFocused] = useState<TreePlace>({ level: 0, index: 0 });
  const nodes = [rootOf(data), ...data.tree];
  const current = nodes.findLast(({ progress }) => progress === 'active');

  const onKeyDown = (event: KeyboardEvent<HTMLElement>, from: TreePlace): void => {
    const to = neighbour(from, event.key);
    if (!to) return;
    event.preventDefault();
    const row = event.currentTarget.closest('.k-tree')?.querySelectorAll('.k-nodes')[to.level];
    row?.querySelectorAll('button')[to.index].focus();
  };

  return (
    <div
      className="k-tree"
      role="group"
      aria-label="Karatsuba tree. Arrows move, Enter goes there."
    >
      {LEVELS.map(({ method }, level) => {
        const row = nodes.filter((node) => node.level === level);
        return (
          <div key={level} className="k-level" data-level={level}>
            <LevelName row={row} />
            <div className="k-nodes">
              {row.map((node, index) => (
                <div key={index} className="k-slot" data-progress={node.progress}>
                  <button
                    tabIndex={focused.level === level && focused.index === index ? 0 : -1}
                    title={describe(node)}
                    aria-label={describe(node)}
                    aria-current={node === current ? 'step' : undefined}
                    data-wrong={node.isTrueProduct === false || undefined}
                    // A click leaves the arrow keys to the transport.
                    onMouseDown={(event) => event.preventDefault()}
                    onFocus={() => setFocused({ level, index })}
                    onKeyDown={(event) => onKeyDown(event, { level, index })}
                    onClick={() => node.start !== undefined && onSeek(node.start)}
                  >
                    {(level < LEAF_LEVEL || node.isTrueProduct === undefined) && (
                      <Formula>{captionOf(node, data.source === 'toy')}</Formula>
                    )}
                    {node.isTrueProduct !== undefined && (
                      <b className={node.isTrueProduct ? 'good' : 'bad'}>
                        {node.isTrueProduct ? '✓' : '✗'}
                      </b>
                    )}
                  </button>
                </div>
              ))}
            </div>
            <p className="k-level-cost figure muted">
              <strong>{formatCount(data.cost.wordProducts[level])}</strong> {method}
            </p>
          </div>
        );
      })}
    </div>
  );
}
