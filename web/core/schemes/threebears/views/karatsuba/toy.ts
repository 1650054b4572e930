/** Algorithm 2 on the toy shape. A position is a step of the model; there are no cycles. */
import { PRODUCT_LINES, runAlgorithm2 } from '../../model/algorithm2';
import { childPlaces, levelOnePlaces, type Places } from '../../model/algorithm2-memory';
import { flattenTree, LEAF_LEVEL, type KaratsubaNode } from '../../model/algorithm2-tree';
import { alignedWords, TOY_SHAPE, type MacOperands } from '../../model/shape';
import { abutting, laneOf } from '../../../../run/walk/lanes';
import type { ToyWalk } from '../../../../run/walk/toy-walk';
import type { Lane } from '../../../../run/walk/walk';
import type { KaratsubaData } from './data';
import { nodesAt, recordTree, type MacRecord, type NodeDraft } from './record';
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
  const moments = nodes.flatMap((n) => [n.start, n.differencesAt, n.recombineAt, n.end]);
  const tone = 'arithmetic' as const;
  const laneAt = (name: string, level: number, noun: string): Lane =>
    laneOf(
      name,
      nodesAt(record, level).map(({ start, end, number }) => ({
        start,
        end: end + 1,
        label: `${noun} ${number} of ${3 ** level}`,
        tone,
      })),
    );
  const lineStarts = lines.map(({ line, start }) => ({ start, label: `Line ${line}`, tone }));
  return {
    end,
    stops: {
      mac: [],
      line: [lines.map(({ start }) => start)],
      node: [moments.sort((x, y) => x - y)],
      // A leaf is a single word product.
      'word-product': [nodesAt(record, LEAF_LEVEL).map((leaf) => leaf.end)],
    },
    extents: { node: nodes },
    lanes: [
      laneOf('Algorithm lines', abutting(lineStarts, end)),
      laneAt('Level 1 nodes', 1, 'Node'),
      laneAt('Level 2 nodes', 2, 'Node'),
      laneAt('Leaves', LEAF_LEVEL, 'Leaf'),
    ],
    lineStartingAt: (position) => lines.find(({ start }) => start === position)?.line,
    resultAt: (position) => (position >= end ? alignedWords(TOY_SHAPE, record.result) : undefined),
    viewAt: (position) => viewAt(record, position),
  };
}
