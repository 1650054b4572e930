/** Algorithm 2 on the toy shape. A position is a step of the model; there are no cycles. */
import { PRODUCT_LINES, runAlgorithm2 } from '../../model/algorithm2';
import { childPlaces, levelOnePlaces, type Places } from '../../model/algorithm2-memory';
import { flattenTree, LEAF_LEVEL, type KaratsubaNode } from '../../model/algorithm2-tree';
import { TOY_SHAPE, type MacOperands } from '../../model/shape';
import { countUp } from '../../numbers';
import type { Segment, ToyWalk } from '../../walk/walk';
import type { KaratsubaData } from './data';
import { NEVER, recordTree, type MacRecord, type NodeDraft } from './record';
import { viewAt } from './view';

function toyRecord(operands: MacOperands): MacRecord {
  const model = runAlgorithm2(TOY_SHAPE, operands);
  const facts = new Map<KaratsubaNode, NodeDraft>();
  let position = 0;
  const visit = (node: KaratsubaNode, places: Places): void => {
    const draft: NodeDraft = { start: ++position, places };
    if (node.children.length > 0) {
      draft.differencesAt = ++position;
      childPlaces(TOY_SHAPE, node, places).forEach((at, i) => visit(node.children[i], at));
      draft.recombineAt = ++position;
    }
    facts.set(node, { ...draft, end: ++position });
  };
  const lines = model.lines.map(({ line, before }) => {
    const start = ++position;
    const product = model.products.find(({ role }) => PRODUCT_LINES[role] === line);
    if (product) visit(product, levelOnePlaces(TOY_SHAPE));
    return { line, start, before };
  });
  const products = recordTree(model, (node) => facts.get(node));
  const { result } = model;
  const end = position + 1;
  return { shape: TOY_SHAPE, operands, model, start: 0, end, lines, products, result };
}

export function karatsubaToy(operands: MacOperands): ToyWalk<KaratsubaData> {
  const record = toyRecord(operands);
  const { end, lines } = record;
  const nodes = flattenTree(record.products);
  const atLevel = (level: number): typeof nodes => nodes.filter((n) => n.model.level === level);
  const stopsAt = (positions: readonly number[]): number[] =>
    [0, ...positions.filter((position) => position !== NEVER), end].sort((x, y) => x - y);
  const segment = (start: number, until: number, label: string): Segment => ({
    start,
    end: until,
    label,
    tone: 'arithmetic',
  });
  const laneAt = (level: number, noun: string): Segment[] =>
    atLevel(level).map((node) =>
      segment(node.start, node.end + 1, `${noun} ${node.number} of ${3 ** level}`),
    );
  return {
    end,
    grains: ['mac', 'line', 'node', 'word-product', 'instruction'],
    stops: {
      mac: stopsAt([]),
      node: stopsAt(nodes.flatMap((n) => [n.start, n.differencesAt, n.recombineAt, n.end])),
      // A leaf is a single word product.
      'word-product': stopsAt(atLevel(LEAF_LEVEL).map((leaf) => leaf.end)),
      instruction: countUp(end + 1),
    },
    nodes: nodes.toSorted((x, y) => x.start - y.start),
    lanes: {
      'Algorithm lines': lines.map(({ line, start }, i) =>
        segment(start, lines.at(i + 1)?.start ?? end, `Line ${line}`),
      ),
      'Level 1 nodes': laneAt(1, 'Node'),
      'Level 2 nodes': laneAt(2, 'Node'),
      Leaves: laneAt(LEAF_LEVEL, 'Leaf'),
    },
    lineStartingAt: (position) => lines.find(({ start }) => start === position)?.line,
    viewAt: (position) => viewAt(record, position),
  };
}
