/**
 * What the Melas code costs on the chip. Its two images also differ in variance, but the only code
 * that depends on the variance is the sampler, so that part can be measured and set aside.
 */
import { runExchange } from '../kem/exchange';
import { runOperation, type Firmware } from '../kem/operation-run';
import { OPERATION_LABELS, type KemOperation } from '../kem/operations';
import type { OperationResult } from '../kem/results';
import { DEFAULT_SEED, exchangeFromSeed } from '../kem/seed';
import { describeFailure } from '../run/ending';
import { finish } from '../run/sliced';

export const COST_IMAGES = { withCode: 'hs-bbear', without: 'hs-bbear-no-fec' } as const;

const SAMPLER = 'sample_noise';

export interface Cost {
  readonly total: number;
  readonly sampler: number;
}

export type CostName = KemOperation | 'flash' | 'capsule';
export type ImageCosts = Readonly<Record<CostName, Cost>>;

export interface CostDifference {
  readonly withCode: number;
  readonly without: number;
  /** The encoder, the decoder, and the 18 more nibbles to make, read, compare and hash. */
  readonly fromCode: number;
  readonly fromVariance: number;
}

function cyclesOf({ cycles, spans }: OperationResult): Cost {
  const sampling = spans.filter(({ phase }) => phase.symbol === SAMPLER);
  return {
    total: cycles,
    sampler: sampling.reduce((sum, span) => sum + span.endCycle - span.startCycle, 0),
  };
}

export async function measureCosts(firmware: Firmware): Promise<ImageCosts> {
  const { program, host } = firmware;
  const inputs = exchangeFromSeed(host.scheme, DEFAULT_SEED);
  const results = await runExchange(inputs, (op, buffers) => {
    const result = finish(runOperation(firmware, op, buffers));
    if (result.matchesHost) return result;
    const cause = describeFailure(result) ?? 'Its answer differs from that of the host build.';
    throw new Error(`${OPERATION_LABELS[op]} failed for ${host.scheme.label}. ${cause}`);
  });
  const { keygen, encaps, decaps } = results as Required<typeof results>;
  const sampler = program.elf.symbols.find(({ name }) => name === SAMPLER);
  if (!sampler) throw new Error(`The image of ${host.scheme.label} has no ${SAMPLER}.`);
  return {
    keygen: cyclesOf(keygen),
    encaps: cyclesOf(encaps),
    decaps: cyclesOf(decaps),
    flash: { total: program.flashBytes, sampler: sampler.size },
    capsule: { total: encaps.outputs.ct.length, sampler: 0 },
  };
}

export function differenceOf(withCode: Cost, without: Cost): CostDifference {
  const fromVariance = withCode.sampler - without.sampler;
  return {
    withCode: withCode.total,
    without: without.total,
    fromCode: withCode.total - without.total - fromVariance,
    fromVariance,
  };
}
