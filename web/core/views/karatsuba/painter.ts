/** The Karatsuba view: Algorithm 2 on the chip's HS kernel, and on the toy model. */
import type { RecordedRun } from '../../history/recording';
import type { Guide, Painter } from '../../run/walk/painter';
import { BEARS_VIEWS } from '../../schemes/threebears/views/entries';
import {
  constantOf,
  lineLane,
  macsOf,
  paintingMacs,
  stopsAtProbes,
  wordProductLane,
} from '../../schemes/threebears/views/macs';
import { laneOf } from '../../walk/lanes';
import type { Segment } from '../../walk/walk';
import { karatsubaOnChip } from './chip';
import type { KaratsubaData } from './data';
import { karatsubaToy } from './toy';

const NODE_PROBES = ['node', 'difference', 'recombine', 'product'];
const NODES_IN_A_MAC = 3 + 9 + 27;

interface NodeSegment extends Segment {
  readonly level: number;
}

/** Every Karatsuba node, in the order that they start. */
function nodeSegments(run: RecordedRun): NodeSegment[] {
  const { events, result } = run;
  const [nodes, products] = [events.named('node'), events.named('product')];
  const endsOfLevel = [1, 2, 3].map((level) =>
    products.cycles.filter((_, i) => constantOf(products.probes[i], 'level') === level),
  );
  const seen = [0, 0, 0];
  return nodes.cycles.map((start, i) => {
    const level = constantOf(nodes.probes[i], 'level');
    const [index, perMac] = [seen[level - 1]++, 3 ** level];
    const label = `${level === 3 ? 'Leaf' : `Level ${level}, node`} ${(index % perMac) + 1} of ${perMac}`;
    return {
      start,
      end: endsOfLevel[level - 1].at(index) ?? result.cycles,
      label,
      tone: 'arithmetic',
      level,
    };
  });
}

function guideOf(run: RecordedRun): Guide {
  const nodes = nodeSegments(run);
  const atLevel = (level: number): Segment[] => nodes.filter((node) => node.level === level);
  return {
    stops: {
      line: stopsAtProbes(run, 'line'),
      node: stopsAtProbes(run, ...NODE_PROBES),
      column: stopsAtProbes(run, 'leaf-column'),
      'word-product': stopsAtProbes(run, 'word-product'),
    },
    lanes: [
      lineLane(run, () => 'arithmetic'),
      laneOf('Level 2 nodes', atLevel(2)),
      laneOf('Leaves', atLevel(3)),
      wordProductLane(run, 'leaf-column'),
    ],
    extents: { node: nodes },
  };
}

export const KARATSUBA_PAINTER: Painter<KaratsubaData> = {
  entry: BEARS_VIEWS.karatsuba,
  probes: ['mac', 'line', ...NODE_PROBES, 'leaf-column', 'word-product'],
  // The tree is drawn with three levels.
  understands: (run) => run.events.named('node').length === NODES_IN_A_MAC * macsOf(run).length,
  ...paintingMacs(karatsubaOnChip),
  guide: guideOf,
  toy: ({ operands }) => karatsubaToy(operands),
};
