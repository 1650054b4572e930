import { formatCount, formatSigned, plural } from '../../../../base/format';
import { LAYER_BUTTERFLIES, LAYERS, Q, residue } from '../../model/ntt';
import type { ButterflyData, LayerData } from './data';
import type { Transform } from './transforms';

/** What a butterfly makes of a and b. */
export function formulasOf(inverse: boolean): readonly string[] {
  return inverse ? ['a + b', 'ζ(b − a)'] : ['a + ζb', 'a − ζb'];
}

export function titleOf({ inverse, name }: Transform): string {
  return `${inverse ? 'Inverse NTT to' : 'NTT of'} ${name}`;
}

export function openingSentence({ inverse, name, about }: Transform): string {
  return inverse
    ? `The inverse NTT starts: seven layers will join 128 pairs into the 256 coefficients of ${name}, ${about}.`
    : `The NTT starts: seven layers will split ${name}, ${about}, into 128 pairs that can be multiplied one by one.`;
}

export function butterflySentence(butterfly: ButterflyData, inverse: boolean): string {
  const { layer, index, aIndex, bIndex, a, b, zeta, results } = butterfly;
  const taken = `a = f[${aIndex}] = ${formatSigned(a)}, b = f[${bIndex}] = ${formatSigned(b)} and ζ = ${formatCount(zeta)}`;
  const subject = `Butterfly ${index + 1} of layer ${layer + 1}`;
  if (!results) return `${subject} has loaded ${taken}.`;
  const made = formulasOf(inverse).map(
    (formula, i) => `${formula} ≡ ${formatCount(residue(results[i]))}`,
  );
  return `${subject} takes ${taken}, and makes ${made.join(' and ')} (mod ${formatCount(Q)}).`;
}

export function layerSentence(layer: number, { distance, cycles }: LayerData): string {
  const groups = LAYER_BUTTERFLIES / distance;
  return `Layer ${layer + 1} of ${LAYERS} is done: ${LAYER_BUTTERFLIES} butterflies joined coefficients ${distance} apart, with ${plural(groups, 'value')} of ζ, in ${formatCount(cycles)} cycles.`;
}

export function closingSentence({ inverse, name, start, end }: Transform): string {
  const outcome = inverse
    ? `the inverse NTT has made the 256 coefficients of ${name}`
    : `the NTT has turned ${name} into 128 pairs`;
  return `Layer ${LAYERS} of ${LAYERS} is done: ${outcome}, in ${formatCount(end - start)} cycles.`;
}
