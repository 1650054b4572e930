/**
 * What the checks of every image leave out for the streaming ones: their answers against
 * @noble/post-quantum, their targets, and the entry points that take callbacks.
 */
import { describe, expect, it } from 'vitest';
import { concludeCall, trackCall } from '../../web/core/analysis/leaks/check';
import { secretsLeft } from '../../web/core/analysis/verdict/wiping';
import { flipBits } from '../../web/core/base/bytes';
import { addressOf } from '../../web/core/program/program';
import type { Call, CallArgument } from '../../web/core/run/call';
import { KEM_OPERATIONS, type Buffers, type KemOperation } from '../../web/core/run/kem/operations';
import { exchangeFromSeed } from '../../web/core/run/kem/seed';
import { DEFAULT_MAX_CYCLES, Run } from '../../web/core/run/run';
import { finish } from '../../web/core/run/sliced';
import { image, runOnChip } from '../support/assets';
import {
  digestsOf,
  ML_KEM_SETS,
  nobleExchange,
  shortKeyOf,
  withValue,
  type MlKemSet,
} from '../support/ml-kem-sets';
import { hexOf } from '../support/shared-vectors';

type Coins = Parameters<typeof nobleExchange>[1];

/** `sk` is d ‖ z ‖ H(pk), and `whole` is the standard's private key. */
function exchangeOf(set: MlKemSet, coins: Coins): Buffers {
  const { pk, sk: whole, ct, ss } = nobleExchange(set, coins);
  const sk = shortKeyOf(coins.keygenCoins, whole);
  return { pk, sk, whole, ct, ss, keygenCoins: coins.keygenCoins, encapsCoins: coins.encapsCoins };
}

function jobsOf({ pk, sk, ct, ss, keygenCoins, encapsCoins }: Buffers) {
  return {
    keygen: { inputs: { coins: keygenCoins }, outputs: { pk, sk } },
    encaps: { inputs: { pk, coins: encapsCoins }, outputs: { ct, ss } },
    decaps: { inputs: { sk, ct }, outputs: { ss } },
  };
}

describe.each(ML_KEM_SETS)('$id-stream', (set) => {
  const { k, noble, slowSeed } = set;
  const firmware = image(`${set.id}-stream`);
  const { host, recorded } = firmware;
  const slow = exchangeOf(set, exchangeFromSeed(host.scheme, slowSeed));
  const { pk, sk, whole, ct, encapsCoins: coins } = slow;

  it.each(KEM_OPERATIONS)("gives the standard's bytes in %s, on its slowest seed", (op) => {
    const { inputs, outputs } = jobsOf(slow)[op];
    const result = runOnChip(firmware, op, inputs);
    const { spread, stackBytes, callbackCycles } = recorded[op];
    expect(hexOf(result.outputs)).toEqual(hexOf(outputs));
    expect(result).toMatchObject({ status: 0, cycles: spread?.max, stackBytes, callbackCycles });
    expect(result.cycles).toBeGreaterThan(recorded[op].cycles + 50_000);
    expect(result.bufferBytes).toBe({ keygen: 96 + 64, encaps: 32 + 32, decaps: 32 + 96 }[op]);
    expect(result.ramBytes).toBeLessThanOrEqual(k === 3 ? 1300 : 1600);
    const aim = { keygen: 5_000_000, encaps: 5_500_000, decaps: 11_000_000 }[op];
    if (k <= 3) expect(result.cycles).toBeLessThan(aim);
  });

  it('rejects a capsule whose last u or whose v was changed, in the same time', () => {
    for (const { start, bytes, unit } of host.scheme.fields.ct.slice(-2)) {
      const changed = flipBits(ct, [8 * (start + bytes) - unit.bits]);
      const { outputs, cycles } = runOnChip(firmware, 'decaps', { sk, ct: changed });
      expect(hexOf(outputs)).toEqual(hexOf({ ss: noble.decapsulate(changed, whole) }));
      expect(cycles).toBe(recorded.decaps.spread?.max);
    }
  });

  it('refuses a public key with a value of q or more, writes nothing, and takes q − 1', () => {
    for (const bad of [withValue(pk, 0, 4095), withValue(pk, 256 * k - 1, 3329)]) {
      const { status, spans, outputs } = runOnChip(firmware, 'encaps', { pk: bad, coins });
      expect([status, outputs.ss]).toEqual([-1, new Uint8Array(32)]);
      expect(spans.filter(({ phase }) => phase.symbol === 'port_write')).toEqual([]);
    }
    const edge = withValue(pk, 256 * k - 1, 3328);
    const { cipherText, sharedSecret } = noble.encapsulate(edge, coins);
    const { outputs } = runOnChip(firmware, 'encaps', { pk: edge, coins });
    expect(hexOf(outputs)).toEqual(hexOf({ ct: cipherText, ss: sharedSecret }));
  });

  // The known-answer tests then hold the host build, with its portable kernels, to these digests.
  it('has the digests that @noble/post-quantum gives', () => {
    expect(host.scheme.digests).toEqual(digestsOf(host.scheme, (coins) => exchangeOf(set, coins)));
  });

  it('has the entry points that take callbacks', () => {
    const names = firmware.program.functions.map(({ name }) => name);
    for (const verb of ['keypair', 'enc', 'dec'])
      expect(names).toContain(`mlkem${256 * k}_stream_${verb}`);
  });
});

// The sets share this code.
describe('the entry points that take callbacks', () => {
  const { program, host } = image('ml-kem-512-stream');
  const all = exchangeOf(ML_KEM_SETS[0], exchangeFromSeed(host.scheme, 'callbacks'));
  const CONTEXT = 0x1234;

  const value = (number: number): CallArgument => ({ kind: 'value', value: number });
  const [read, write] = ['port_read', 'port_write'].map((name) => addressOf(program, name));
  const secret = (bytes: Uint8Array): CallArgument => ({ kind: 'secret', bytes });
  const room = (bytes: number): CallArgument => ({
    kind: 'public',
    bytes: new Uint8Array(bytes).fill(0xa5),
  });
  const given = (bytes: Uint8Array): CallArgument => ({ kind: 'public', bytes, port: 'in' });
  const sent: CallArgument = { kind: 'public', bytes: new Uint8Array(800), port: 'out' };
  const [reads, writes, context] = [read / 2, write / 2, CONTEXT].map(value);

  /** Arguments past the function's own connect the port. */
  const CALLS: Record<KemOperation, Call & { at: number; gives: Uint8Array; sends?: Uint8Array }> =
    {
      keygen: {
        name: 'mlkem512_stream_keypair',
        args: [writes, context, room(96), secret(all.keygenCoins), sent],
        ...{ at: 2, gives: all.sk, sends: all.pk },
      },
      encaps: {
        name: 'mlkem512_stream_enc',
        args: [writes, reads, context, room(32), secret(all.encapsCoins), given(all.pk), sent],
        ...{ at: 3, gives: all.ss, sends: all.ct },
      },
      decaps: {
        name: 'mlkem512_stream_dec',
        args: [reads, context, room(32), secret(all.sk), given(all.ct)],
        ...{ at: 2, gives: all.ss },
      },
    };

  /** Lists the calls of the callbacks, which fail once `failAfter` bytes have passed either way. */
  function watchCallbacks({ machine }: Run, failAfter = Infinity) {
    const { data, dataView } = machine.cpu;
    const calls: { context: number; offset: number; count: number; failed: boolean }[] = [];
    let passed = 0;
    for (const [address, countRegister] of [
      [read, 18],
      [write, 20],
    ]) {
      machine.watch(address, () => {
        const [context, offset] = [24, 22].map((register) => dataView.getUint16(register, true));
        const count = data[countRegister];
        calls.push({ context, offset, count, failed: (passed += count) >= failAfter });
      });
      const { endBytes } = program.functions.find(({ startBytes }) => startBytes === address)!;
      machine.watch(endBytes - 2, () => (data[25] = Number(passed >= failAfter)));
    }
    return calls;
  }

  it.each(KEM_OPERATIONS)('%s is right, takes constant time, and wipes', (op) => {
    const call = CALLS[op];
    let calls: ReturnType<typeof watchCallbacks> = [];
    const tracker = finish(
      trackCall(program, call, DEFAULT_MAX_CYCLES, (run) => (calls = watchCallbacks(run))),
    );
    const { run } = tracker;
    expect([run.returnValue, run.read(call.at)]).toEqual([0, call.gives]);
    expect([...run.machine.peripherals.port.output]).toEqual([...(call.sends ?? [])]);
    expect(finish(concludeCall(tracker, call, DEFAULT_MAX_CYCLES)).constantTime).toBe(true);
    expect(secretsLeft(tracker)).toEqual([]);
    expect(calls.filter(({ context, count }) => context !== CONTEXT || count > 48)).toEqual([]);
    if (op !== 'decaps') return;
    const offsets = calls.flatMap(({ offset, count }) =>
      Array.from({ length: count }, (_, i) => offset + i),
    );
    expect(offsets, 'the capsule is read once, in order').toEqual([...all.ct.keys()]);
  });

  // Each place from which a callback is called fails once.
  it.each([
    ['keygen', [1, 800]],
    ['encaps', [1, 800, 801, 800 + 640 + 1, 800 + 768 + 768]],
    ['decaps', [1, 768]],
  ] as const)('%s stops at a callback that fails, and zeroes its output', (op, failures) => {
    for (const failAfter of failures) {
      const run = new Run(program, CALLS[op]);
      const calls = watchCallbacks(run, failAfter);
      finish(run.until(DEFAULT_MAX_CYCLES));
      expect([run.ending.stop, run.returnValue]).toEqual(['returned', -2]);
      expect(run.read(CALLS[op].at)).toEqual(new Uint8Array(CALLS[op].gives.length));
      expect(calls.filter(({ failed }) => failed)).toHaveLength(1);
    }
  });

  it('makes a key in the place of its coins', () => {
    const key = secret(Uint8Array.of(...all.keygenCoins, ...new Uint8Array(32)));
    const args = [writes, context, key, value(program.freeRamStart)];
    const run = new Run(program, { name: CALLS.keygen.name, args });
    finish(run.until(DEFAULT_MAX_CYCLES));
    expect([run.returnValue, run.read(2)]).toEqual([0, all.sk]);
  });
});
