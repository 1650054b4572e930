import { describe, expect, it } from 'vitest';
import { addressOf } from '../../web/core/program/program';
import { finish } from '../../web/core/run/sliced';
import { macsOf } from '../../web/core/schemes/threebears/views/macs';
import { compareOnChip } from '../../web/core/schemes/threebears/views/compare';
import { lanesToDraw } from '../../web/core/run/walk/lanes';
import { applyMove } from '../../web/core/run/walk/moves';
import { chipSession, toySession } from '../../web/core/schemes/session';
import type { Grain, Walk } from '../../web/core/run/walk/walk';
import { protocolOnChip } from '../support/protocol-view';
import { recordSeeded } from '../support/recordings';

const runs = {
  me: recordSeeded('me-bbear', 'mac'),
  hs: recordSeeded('hs-bbear', 'mac'),
  decaps: recordSeeded('hs-bbear-eph', 'decaps'),
};
const [me, hs, decaps] = Object.values(runs).map((run) => chipSession(run).walk);

/** Every stop strictly between the two ends. */
function stopsOf(walk: Walk, grain: Grain) {
  const stops = [];
  for (let at = walk.next(0, grain); at < walk.end; at = walk.next(at, grain)) stops.push(at);
  return stops;
}

describe('grains', () => {
  it.each([
    ['ME columns', me, 'column', 49],
    ['ME word products', me, 'word-product', 3 * 49 ** 2],
    ['HS word products', hs, 'word-product', 3 * (5 * 12 ** 2 + 4 * 13 ** 2)],
    ['HS leaf columns', hs, 'column', 3 * (5 * 23 + 4 * 25)],
    // Each node starts and ends. The twelve inner ones also subtract and recombine.
    ['HS nodes', hs, 'node', 2 * 39 + 2 * 12],
    ["the edges of a CPA decapsulation's two MACs", decaps, 'mac', 4],
  ] as const)('stop at %s, forward and back', (_, walk, grain, count) => {
    const stops = stopsOf(walk, grain);
    expect(stops).toHaveLength(count);
    expect([...stops, walk.end].map((at) => walk.previous(at, grain))).toEqual([0, ...stops]);
  });

  it('by phase, stop where the bits have been read and where they have been corrected', () => {
    const finished = stopsOf(decaps, 'phase')
      .map((cycle) => protocolOnChip(runs.decaps, cycle).scene)
      .filter((scene) => 'agrees' in scene && scene.agrees);
    expect(finished.map(({ kind }) => kind)).toEqual(['margins', 'code']);
  });

  it('are offered only where they exist', () => {
    expect(me.grains).toEqual(['mac', 'column', 'line', 'word-product', 'instruction']);
    expect(decaps.grains).toEqual([
      'operation',
      'phase',
      'mac',
      'line',
      'node',
      'column',
      'word-product',
      'round',
      'keccak-step',
      'instruction',
    ]);
  });
});

describe('into, over and out', () => {
  const [mac] = macsOf(runs.decaps);

  it('enter, pass and leave a call', () => {
    const call = {
      position: decaps.previous(mac.startCycle, 'instruction'),
      grain: 'instruction',
    } as const;
    const inside = finish(applyMove(decaps, call, { kind: 'into' }));
    runs.decaps.history.seek(inside.position);
    expect(2 * runs.decaps.history.machine.cpu.pc).toBe(
      addressOf(runs.decaps.firmware.program, 'bears_mac'),
    );
    const returned = inside.position + runs.hs.result.cycles;
    expect(finish(applyMove(decaps, call, { kind: 'over' })).position).toBe(returned);
    expect(finish(applyMove(decaps, inside, { kind: 'out' })).position).toBe(returned);
  });

  it('pass and leave a Karatsuba node with its children', () => {
    const [root, firstChild] = runs.hs.events.named('node').cycles;
    // Products come children first: three leaves, their parent, and so on to the root as the 13th.
    const products = runs.hs.events.named('product').cycles;
    expect(
      finish(applyMove(hs, { position: root, grain: 'node' }, { kind: 'over' })).position,
    ).toBe(products[12]);
    expect(
      finish(applyMove(hs, { position: firstChild, grain: 'node' }, { kind: 'over' })).position,
    ).toBe(products[3]);
    expect(
      finish(applyMove(hs, { position: products[3], grain: 'node' }, { kind: 'out' })).position,
    ).toBe(products[12]);
  });

  it('pass and leave a node of the toy model in the same way', () => {
    const toy = toySession('karatsuba', { operands: { r: 0n, a: 12n, b: 34n }, misprint: false });
    const root = toy.walk.next(0, 'node');
    for (const [position, kind] of [
      [root, 'over'],
      [root + 1, 'out'],
    ] as const) {
      const to = finish(applyMove(toy.walk, { position, grain: 'node' }, { kind }));
      expect(toy.sceneAt(to.position, 'auto').sentence).toContain('Level 1, node 1 of 3, is done');
    }
  });

  it('enter a phase without passing its end', () => {
    for (const { startCycle, endCycle, phase } of runs.decaps.result.spans) {
      const inside = finish(
        applyMove(decaps, { position: startCycle, grain: 'phase' }, { kind: 'into' }),
      );
      expect(inside.position).toBeLessThan(endCycle);
      const inner = new Map([
        ['bears_mac', 'line'],
        ['keccak_f1600', 'round'],
      ]);
      expect(inside.grain).toBe(inner.get(phase.symbol) ?? 'instruction');
    }
  });

  it('change the grain where it does not nest', () => {
    const [first, second] = runs.me.events.named('column').cycles;
    const inside = finish(applyMove(me, { position: first, grain: 'column' }, { kind: 'into' }));
    expect(inside.grain).toBe('line');
    expect(finish(applyMove(me, inside, { kind: 'out' }))).toEqual({
      position: second,
      grain: 'column',
    });
  });
});

it('the timeline gains detail down to single instructions, and no segments overlap', () => {
  const start = macsOf(runs.decaps)[0].startCycle + 100_000;
  const zooms = [
    lanesToDraw(decaps, 0, decaps.end),
    lanesToDraw(decaps, start, start + 20),
    lanesToDraw(me, 0, me.end),
  ];
  expect(zooms[0].map(({ name }) => name)).toContain('Phases');
  expect(zooms[1].at(-1)?.name).toBe('Instructions');
  for (const { segments } of zooms.flat()) {
    expect(
      segments.filter(({ start, end }, i) => end < start || start < segments[i - 1]?.end),
    ).toEqual([]);
  }
});

it('side by side, the frames add up to the stack and HS finishes first', () => {
  const midway = compareOnChip(runs.me, runs.hs, 300_000);
  for (const racer of [midway.me, midway.hs]) {
    expect(racer.frames.reduce((sum, frame) => sum + frame.bytes, 0)).toBe(racer.stackBytes);
  }
  const later = compareOnChip(runs.me, runs.hs, 700_000);
  expect(later.hs).toMatchObject({ stackBytes: 0, wordProducts: later.hs.totalWordProducts });
  expect(later.me.wordProducts).toBeLessThan(later.me.totalWordProducts);
  expect(later.agree).toBe(true);
});
