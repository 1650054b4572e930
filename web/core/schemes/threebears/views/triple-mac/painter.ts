/** The tripleMAC view: Algorithm 1 on the chip's ME kernel, and on the toy model. */
import { LINE } from '../../model/algorithm1';
import type { RecordedRun } from '../../../../run/history/recording';
import type { Painter } from '../../../../run/walk/painter';
import { BEARS_VIEWS } from '../entries';
import {
  constantOf,
  lineLane,
  macsOf,
  paintingMacs,
  stopsAtProbes,
  toneOfLine,
  wordProductLane,
} from '../macs';
import { laneOf } from '../../../../run/walk/lanes';
import type { Lane, Segment } from '../../../../run/walk/walk';
import { tripleMacOnChip } from './chip';
import type { TripleMacData } from './data';
import { tripleMacToy } from './toy';

function columnLane(run: RecordedRun): Lane {
  const { cycles, probes } = run.events.named('line');
  const startsOf = (line: number): number[] =>
    cycles.filter((_, i) => constantOf(probes[i], 'line') === line);
  const [columns, reductions] = [startsOf(LINE.column), startsOf(LINE.reduction)];
  const segments = macsOf(run).flatMap(({ startCycle, endCycle }) => {
    const starts = [...columns, ...reductions].filter(
      (cycle) => startCycle <= cycle && cycle < endCycle,
    );
    return starts.map((start, i): Segment => {
      const label = reductions.includes(start) ? 'Final reduction' : `Column ${i}`;
      return { start, end: starts.at(i + 1) ?? endCycle, label, tone: 'arithmetic' };
    });
  });
  return laneOf('Columns', segments);
}

export const TRIPLE_MAC_PAINTER: Painter<TripleMacData> = {
  entry: BEARS_VIEWS.triplemac,
  probes: ['mac', 'column', 'line', 'word-product'],
  // Another kernel may borrow the probes' names, but has no such accumulators.
  understands: ({ events }) => events.named('line').at(1)?.probe.fields.has('Z0') === true,
  ...paintingMacs(tripleMacOnChip),
  guide: (run) => ({
    stops: {
      column: stopsAtProbes(run, 'column'),
      line: stopsAtProbes(run, 'line'),
      'word-product': stopsAtProbes(run, 'word-product'),
    },
    lanes: [columnLane(run), lineLane(run, toneOfLine), wordProductLane(run, 'line')],
  }),
  toy: ({ operands, misprint }) => tripleMacToy(operands, misprint),
};
