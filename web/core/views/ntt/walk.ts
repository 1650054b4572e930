/** Where the transport stops inside the transforms, and their rows of the timeline. */
import type { RecordedRun } from '../../history/recording';
import { LAYER_BUTTERFLIES } from '../../model/ntt';
import type { Guide } from '../../run/walk/painter';
import { laneOf, lazyLane } from '../../walk/lanes';
import type { Lane } from '../../walk/walk';
import { butterflyCycles, transformsOf } from './transforms';

/** Sorted lists of cycles. Each stop is where a step has ended, so that its results show. */
export function nttStops(run: RecordedRun): Guide['stops'] {
  const transforms = transformsOf(run);
  const starts = transforms.map(({ start }) => start);
  const layerEnds = transforms.flatMap(({ layers }) => layers.map(({ end }) => end));
  const stores = transforms.flatMap((each) => butterflyCycles(run, each, 'butterfly-done'));
  return { layer: [starts, layerEnds], butterfly: [starts, stores] };
}

export function nttLanes(run: RecordedRun): Lane[] {
  const transforms = transformsOf(run);
  const [loads, stores] = (['butterfly', 'butterfly-done'] as const).map((probe) =>
    transforms.flatMap((each) => butterflyCycles(run, each, probe)),
  );
  const tone = 'arithmetic' as const;
  const layers = transforms.flatMap((each) =>
    each.layers.map((extent, i) => ({ ...extent, label: `Layer ${i + 1}`, tone })),
  );
  return [
    laneOf('Layers', layers),
    lazyLane('Butterflies', loads, (i) => ({
      start: loads[i],
      end: stores[i],
      label: `Butterfly ${(i % LAYER_BUTTERFLIES) + 1}`,
      tone,
    })),
  ];
}
