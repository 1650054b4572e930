/** The Karatsuba view: Algorithm 2 on the chip's HS kernel, and on the toy model. */
import type { RecordedRun } from '../../../../run/history/recording';
import { LEAF_LEVEL } from '../../model/algorithm2-tree';
import type { Painter } from '../../../../run/walk/painter';
import { BEARS_VIEWS } from '../entries';
import {
  constantOf,
  lineLane,
  macsOf,
  paintingMacs,
  stopsAtProbes,
  wordProductLane,
} from '../macs';
import { laneOf } from '../../../../run/walk/lanes';
import type { Guide, Segment } from '../../../../run/walk/walk';
import { karatsubaOnChip } from './chip';
import type { KaratsubaData } from './data';
import { nameOfNode } from './record';
import { karatsubaToy } from './toy';

const NODE_PROBES = ['node', 'difference', 'recombine', 'product'];
const NODES_IN_A_MAC = 3 + 9 + 27;

/** The Karatsuba nodes of one level. */
function nodeSegments({ events, result }: RecordedRun, level: number): Segment[] {
  const [starts, ends] = [events.named('node'), events.named('product')].map(({ cycles, probes }) =>
    cycles.filter((_, i) => constantOf(probes[i], 'level') === level),
  );
  return starts.map((start, i) => {
    const label = nameOfNode(level, (i % 3 ** level) + 1);
    return { start, end: ends.at(i) ?? result.cycles, label, tone: 'arithmetic' };
  });
}

function guideOf(run: RecordedRun): Guide {
  const levels = [1, 2, LEAF_LEVEL].map((level) => nodeSegments(run, level));
  return {
    stops: {
      line: stopsAtProbes(run, 'line'),
      node: stopsAtProbes(run, ...NODE_PROBES),
      column: stopsAtProbes(run, 'leaf-column'),
      'word-product': stopsAtProbes(run, 'word-product'),
    },
    lanes: [
      lineLane(run, () => 'arithmetic'),
      laneOf('Level 2 nodes', levels[1]),
      laneOf('Leaves', levels[2]),
      wordProductLane(run, 'leaf-column'),
    ],
    extents: { node: levels.flat().sort((x, y) => x.start - y.start) },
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
