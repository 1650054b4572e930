/** A transform's coefficients, read from the chip's SRAM and compared with the model's. */
import { oncePer } from '../../../../base/memo';
import { valuesAt, type RecordedRun } from '../../../../run/history/recording';
import { countUpTo } from '../../../../base/search';
import { endsOf } from '../../../../run/walk/extents';
import {
  COEFFICIENTS,
  distanceOf,
  INVERSE_OF_256,
  LAYER_BUTTERFLIES,
  layersOf,
  residue,
  wiringOf,
} from '../../model/ntt';
import { clamp } from '../../../../base/numbers';
import type { ButterflyData, LayerData, NttData } from './data';
import { butterflySentence, closingSentence, layerSentence, openingSentence } from './sentence';
import { BUTTERFLIES, butterflyCycles, transformsOf, type Transform } from './transforms';

/** What does not depend on the cursor. A row is the input, or all that a layer stored. */
interface TransformRecord {
  readonly transform: Transform;
  readonly rows: readonly (readonly number[])[];
  readonly model: readonly (readonly number[])[];
  readonly loads: readonly number[];
  readonly stores: readonly number[];
}

function coefficientsAt({ history }: RecordedRun, { address }: Transform, cycle: number): number[] {
  const bytes = new Uint8Array(2 * COEFFICIENTS);
  bytes.set(history.dataAt(cycle).subarray(address, address + bytes.length));
  const view = new DataView(bytes.buffer);
  return Array.from({ length: COEFFICIENTS }, (_, i) => view.getInt16(2 * i, true));
}

const recordOf = oncePer((transform: Transform, run: RecordedRun): TransformRecord => {
  const edges = [transform.start, ...endsOf(transform.layers)];
  const rows = edges.map((cycle) => coefficientsAt(run, transform, cycle));
  return {
    transform,
    rows,
    model: layersOf(rows[0], transform.inverse),
    loads: butterflyCycles(run, transform, 'butterfly'),
    stores: butterflyCycles(run, transform, 'butterfly-done'),
  };
});

function layerAt(
  { transform, rows, model, stores }: TransformRecord,
  layer: number,
  now: number,
): LayerData {
  const { start, end } = transform.layers[layer];
  const butterflyEnds = stores.slice(LAYER_BUTTERFLIES * layer, LAYER_BUTTERFLIES * (layer + 1));
  const output = new Array<number | undefined>(COEFFICIENTS).fill(undefined);
  for (let i = 0; i < LAYER_BUTTERFLIES && butterflyEnds[i] <= now; i++) {
    const { aIndex, bIndex } = wiringOf(layer, i, transform.inverse);
    for (const index of [aIndex, bIndex]) output[index] = rows[layer + 1][index];
  }
  return {
    distance: distanceOf(layer, transform.inverse),
    progress: now >= end ? 'done' : now > start ? 'active' : 'pending',
    cycles: end - start,
    butterflyEnds,
    output,
    agrees: output.every((c, i) => c === undefined || residue(c) === model[layer + 1][i]),
  };
}

function butterflyAt(
  run: RecordedRun,
  trace: TransformRecord,
  number: number,
  now: number,
): ButterflyData {
  const { transform, model, stores } = trace;
  const read = (probe: string): Record<string, number> => {
    const event = run.events.named(probe).at(BUTTERFLIES * transform.index + number);
    const values = Object.entries(event ? valuesAt(run, event) : {});
    return Object.fromEntries(values.map(([name, value]) => [name, Number(value)]));
  };
  const [layer, index] = [Math.floor(number / LAYER_BUTTERFLIES), number % LAYER_BUTTERFLIES];
  const wiring = wiringOf(layer, index, transform.inverse);
  const places = [wiring.aIndex, wiring.bIndex];
  const matches = (values: readonly number[], row: number): boolean =>
    places.every((place, i) => residue(values[i]) === model[row][place]);

  const { a, b, aAt, bAt, factor } = read('butterfly');
  const stored = stores[number] <= now ? read('butterfly-done') : undefined;
  const results = stored && [stored.a, stored.b];
  const zeta = residue(factor * INVERSE_OF_256);
  const agrees =
    zeta === wiring.zeta &&
    [aAt, bAt].every((address, i) => address === transform.address + 2 * places[i]) &&
    matches([a, b], layer) &&
    (!results || matches(results, layer + 1));
  return { ...wiring, zeta, layer, index, a, b, results, agrees };
}

/** Between transforms it shows the last one, or else the first, at rest. The run must have one. */
export function nttOnChip(run: RecordedRun, cycle: number): NttData {
  const transforms = transformsOf(run);
  const transform = transforms.findLast(({ start }) => start <= cycle) ?? transforms[0];
  const now = clamp(cycle, transform.start, transform.end);
  const trace = recordOf(transform, run);
  const started = countUpTo(BUTTERFLIES, (i) => trace.loads[i], now);
  const butterfly = butterflyAt(run, trace, Math.max(0, started - 1), now);
  const layers = transform.layers.map((_, layer) => layerAt(trace, layer, now));

  const sentence = (): string => {
    if (started === 0) return openingSentence(transform);
    if (now === transform.end) return closingSentence(transform);
    const layer = layers[butterfly.layer];
    return layer.progress === 'done'
      ? layerSentence(butterfly.layer, layer)
      : butterflySentence(butterfly, transform.inverse);
  };
  return {
    sentence: sentence(),
    transforms,
    current: transform.index,
    input: trace.rows[0],
    live: coefficientsAt(run, transform, now),
    layers,
    butterfly,
  };
}
