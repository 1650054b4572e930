/** Follows ml-kem/stream.c, which works on an eighth of a polynomial at a time and keeps hashes open. */
import { byteArgument, callsOf, joined, type Call } from '../../../protocol/calls';
import { indicesOf } from '../../../protocol/names';
import type { Step } from '../../../protocol/story';
import { ntt } from '../../model/ml-kem';
import { COEFFICIENTS } from '../../model/ntt';
import { PACKED, PACKED_NOISE, WHOLE } from './forms';
import { SPONGE_SYMBOLS, spongeUse } from './hashes';
import type { Element } from './reference';
import { mlKemTeller, type Parts } from './story';

const PIECES = 8;
const PIECE_SYMBOLS = [
  ...['mlkem_start_entry', 'mlkem_sample_piece', 'mlkem_transform_piece'],
  ...['mlkem_multiply_piece', 'mlkem_add_piece'],
];

const STAYS_OPEN =
  'A message is never whole in RAM, so this hash stays open and takes each part as it passes.';

function isPieceUnpacked(call: Call): boolean {
  return call.symbol === 'mlkem_decode_pairs' && byteArgument(call, 2) < COEFFICIENTS / 2;
}

/** Joins the calls of one product, and those of one stretch of a hash. Each is named by its last. */
function gather(calls: readonly Call[]): Call[] {
  const gathered: Call[] = [];
  let group: Call[] = [];
  const close = (): void => {
    // A key that is refused stops being hashed just after a piece of it was unpacked.
    const symbol = group.findLast((call) => !isPieceUnpacked(call))?.symbol;
    if (symbol) gathered.push({ ...joined(group), symbol });
    group = [];
  };
  for (const call of calls) {
    const isPiece = PIECE_SYMBOLS.includes(call.symbol);
    const hashing = group.some(({ symbol }) => SPONGE_SYMBOLS.includes(symbol));
    if (!isPiece && !isPieceUnpacked(call) && !SPONGE_SYMBOLS.includes(call.symbol)) {
      close();
      gathered.push(call);
      continue;
    }
    if (isPiece && hashing) close();
    group.push(call);
    const isWhole = callsOf(group, 'mlkem_add_piece').length === PIECES;
    if (isWhole || call.symbol === 'fips202_finish') close();
  }
  return gathered;
}

const RECOVERY = 'start_v_from_u';

/** That function is inlined. It starts by scaling what `absorb_u` left, and ends by packing it. */
function gatherRecovery(calls: readonly Call[]): readonly Call[] {
  const first = calls.findLastIndex(({ symbol }) => symbol === 'absorb_u') + 1;
  const last = calls.findLastIndex(({ symbol }) => symbol === 'mlkem_encode_key');
  if (first === 0 || last < first) return calls;
  const recovery = { ...joined(calls.slice(first, last + 1)), symbol: RECOVERY };
  return calls.toSpliced(first, last + 1 - first, recovery);
}

function productStep({ run, reference, elements }: Parts, call: Call): Step {
  const { ledger } = elements;
  const perPiece = (symbol: string): Call[] => {
    const all = callsOf(call.inner, symbol);
    return all.slice(0, all.length / PIECES);
  };
  const noises = perPiece('mlkem_transform_piece').map(({ args }): Element => {
    const noise = ledger.use(args[1], call);
    return { ...noise, expected: ntt(noise.expected) };
  });
  // A stored factor is in RAM, or else is t, from the port.
  const stored = perPiece('mlkem_decode_pairs').map(({ args }) =>
    run.result.op === 'decaps'
      ? ledger.use(args[1], call)
      : reference.keyEntry('t', indicesOf(noises[0].name)[0]),
  );
  const entries = callsOf(call.inner, 'mlkem_start_entry').map((start) =>
    reference.matrixEntry(byteArgument(start, 2), byteArgument(start, 3)),
  );
  return elements.multiply(call, perPiece('mlkem_add_piece')[0].args[0], PACKED, {
    factors:
      run.result.op === 'decaps'
        ? [...entries, ...noises, ...stored]
        : [...entries, ...stored, ...noises],
    multiplications: perPiece('mlkem_multiply_piece').length,
    sponge: entries.length > 0 ? spongeUse(run, call, entries[0].name, 'SHAKE128') : undefined,
  });
}

export const STREAMING_TELLER = mlKemTeller({
  symbols: ['mlkem_sample_packed', 'absorb_u', 'mlkem_decode_pairs', ...PIECE_SYMBOLS],
  memory:
    'Room for one sum, and for noise at 3 bits a coefficient. A secret is sampled again each time that it is needed, and transformed an eighth at a time.',
  gather: (calls) => gather(gatherRecovery(calls)),
  makers: (parts) => {
    const { run, elements, hashes } = parts;
    let capsuleHashed = false;
    const stretch = (call: Call): Step => {
      if (run.result.op !== 'decaps') return hashes.key(call, STAYS_OPEN);
      const again = capsuleHashed;
      capsuleHashed ||= call.symbol === 'fips202_finish';
      const check = ' The capsule is accepted if it has the same hash as the one that arrived.';
      return hashes.capsule(call, again, STAYS_OPEN + (again ? check : ''));
    };
    return {
      mlkem_sample_packed: (call) => elements.sample(call, PACKED_NOISE),
      mlkem_decode_pairs: (call) => elements.repack(call, WHOLE),
      mlkem_add_piece: (call) => productStep(parts, call),
      absorb_u: (call) => elements.compressIntoHash(call),
      [RECOVERY]: (call) => elements.recoverColumn(call),
      fips202_absorb: stretch,
      fips202_finish: stretch,
    };
  },
});
