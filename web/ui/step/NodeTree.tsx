import { useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Advance } from '../../core/run/walk/walk';
import { leaveFocus } from '../parts/pointer';
import './threebears/karatsuba/tree.css';

export interface DrawnNode {
  readonly caption: ReactNode;
  readonly description: string;
  readonly progress: Advance;
  readonly isCurrent: boolean;
  /** Whether its product is right, once that is known. */
  readonly holds: boolean | undefined;
  readonly start: number | undefined;
}

export interface DrawnLevel {
  /** They stand to the left and to the right of its nodes. */
  readonly name: ReactNode;
  readonly cost: ReactNode;
  /** Three for each place of the level above. A place may be empty. */
  readonly places: readonly (DrawnNode | undefined)[];
}

interface NodeTreeProps {
  readonly label: string;
  readonly levels: readonly DrawnLevel[];
  readonly onSeek: (position: number) => void;
}

type Place = readonly [level: number, index: number];

const MOVES: Readonly<Partial<Record<string, (from: Place) => Place>>> = {
  ArrowLeft: ([level, index]) => [level, index - 1],
  ArrowRight: ([level, index]) => [level, index + 1],
  ArrowUp: ([level, index]) => [level - 1, Math.floor(index / 3)],
  ArrowDown: ([level, index]) => [level + 1, 3 * index],
};

/** One stop for the Tab key: the arrows move between nodes, and Enter goes to one. */
export function NodeTree({ label, levels, onSeek }: NodeTreeProps): ReactNode {
  const [focused, setFocused] = useState<Place>([0, 0]);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>, from: Place): void => {
    const to = MOVES[event.key]?.(from);
    if (!to) return;
    event.preventDefault();
    const tree = event.currentTarget.closest('.k-tree');
    tree?.querySelector<HTMLElement>(`[data-place='${to.join()}']`)?.focus();
  };

  return (
    <div className="k-tree" role="group" aria-label={`${label}. Arrows move, Enter goes there.`}>
      {levels.map(({ name, cost, places }, level) => (
        <div key={level} className="k-level" data-level={level}>
          <p className="k-level-name muted">{name}</p>
          <div className="k-nodes">
            {places.map((node, index) => (
              <div
                key={index}
                className="k-slot"
                data-progress={node?.progress}
                data-leaf={!levels.at(level + 1)?.places[3 * index] || undefined}
              >
                {node && (
                  <button
                    tabIndex={focused[0] === level && focused[1] === index ? 0 : -1}
                    title={node.description}
                    aria-label={node.description}
                    aria-current={node.isCurrent ? 'step' : undefined}
                    data-place={[level, index].join()}
                    data-wrong={node.holds === false || undefined}
                    onMouseDown={leaveFocus}
                    onFocus={() => setFocused([level, index])}
                    onKeyDown={(event) => onKeyDown(event, [level, index])}
                    onClick={() => node.start !== undefined && onSeek(node.start)}
                  >
                    {node.caption}
                    {node.holds !== undefined && (
                      <b className={node.holds ? 'good' : 'bad'}>{node.holds ? '✓' : '✗'}</b>
                    )}
                  </button>
                )}
              </div>
            ))}
          </div>
          <p className="k-level-cost figure muted">{cost}</p>
        </div>
      ))}
    </div>
  );
}
