/** Where the transport stops inside the transforms, and their rows of the timeline. */
import type { RecordedRun } from '../../../../run/history/recording';
import { endsOf } from '../../../../run/walk/extents';
import { LAYER_BUTTERFLIES } from '../../model/ntt';
import { laneOf, lazyLane } from '../../../../run/walk/lanes';
import type { Guide } from '../../../../run/walk/walk';
import { butterflyCycles, transformsOf } from './transforms';

/** Each stop is where a step has ended, so that its results show. */
export function nttGuide(run: RecordedRun): Guide {
  const transforms = transformsOf(run);
  const starts = transforms.map(({ start }) => start);
  const [loads, stores] = (['butterfly', 'butterfly-done'] as const).map((probe) =>
    transforms.flatMap((each) => butterflyCycles(run, each, probe)),
  );
  const tone = 'arithmetic' as const;
  const layers = transforms.flatMap((each) =>
    each.layers.map((extent, i) => ({ ...extent, label: `Layer ${i + 1}`, tone })),
  );
  const lanes = [
    laneOf('Layers', layers),
    lazyLane('Butterflies', loads, (i) => ({
      start: loads[i],
      end: stores[i],
      label: `Butterfly ${(i % LAYER_BUTTERFLIES) + 1}`,
      tone,
    })),
  ];
  const layerEnds = endsOf(layers);
  return { stops: { layer: [starts, layerEnds], butterfly: [starts, stores] }, lanes };
}
