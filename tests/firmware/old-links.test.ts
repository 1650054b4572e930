/**
 * Released links, which are in people's slides. Each must keep opening the same view.
 * A Step link names a cycle, so a failure after a firmware change means that the link now shows
 * another moment: give the new firmware a new image id, or migrate the link. Never edit a row.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { imageNamed } from '../../web/core/catalogue';
import { explainExchange } from '../../web/core/explain/exchange';
import { runExchange } from '../../web/core/kem/exchange';
import type { OperationResult } from '../../web/core/kem/operation-run';
import { exchangeInputs } from '../../web/core/links/experiment';
import { readLessonsLink } from '../../web/core/links/lessons-link';
import { parseLink } from '../../web/core/links/link';
import { readNoiseLink } from '../../web/core/links/noise-link';
import { readProfileLink } from '../../web/core/links/profile-link';
import { readStepLink } from '../../web/core/links/step-link';
import { chosenImages, readTradeoffsLink } from '../../web/core/links/tradeoffs-link';
import { machineOnChip } from '../../web/core/views/machine';
import { chipSession } from '../../web/core/walk/session';
import { readExchangeLink } from '../../web/ui/exchange/exchange-link';
import { Stepper } from '../../web/worker/stepper';
import { image, IMAGES, ROOT } from '../support/assets';
import { recordSeeded } from '../support/recordings';

const PUBLIC = new URL('../../public/', import.meta.url).href;
vi.stubGlobal('fetch', (url: URL) => Promise.resolve(new Response(readFileSync(url))));
afterAll(() => vi.unstubAllGlobals());

function opened<T>(
  hash: string,
  read: (values: URLSearchParams) => { state: T; problems: readonly string[] },
) {
  const link = parseLink(hash);
  const { state, problems } = read(link.values);
  expect([link.problem, ...problems]).toEqual([undefined]);
  return state;
}

const STEP_LINKS: readonly (readonly [hash: string, view: string, sentence: string])[] = [
  [
    '#/step',
    'triplemac',
    'The MAC adds a ⋆ b to r in 49 columns, with no product ever stored. It first clears Z0, Z1 and Z2, which will sum one column at a time.',
  ],
  [
    '#/step?v=1&image=me-bbear&seed=goldilocks&op=mac&cycle=50000',
    'triplemac',
    'Line 18 adds 256 × A[7] × (B[44] − B[93]) = 256 × 0x4999f496 × 0x3089473b = 0xdf455baad96f89200 to Z0, which makes 0xf0db377e70c21b7a9b.',
  ],
  [
    '#/step?v=1&image=me-bbear&op=mac&operands=ones&cycle=400000&drawer=1',
    'triplemac',
    'Next, “adc r5, r1” takes 1 cycle to add r1 (0xfe) and the carry (1) to r5 (0xfd). r5 becomes 0xfc and the carry 1.',
  ],
  [
    '#/step?v=1&image=hs-bbear&seed=x&op=mac&a=255&cycle=50000&view=karatsuba&grain=node',
    'karatsuba',
    'Leaf 3 of 27 adds word 6 of a times word 3 of b to column 9: 0x00000000 × 0xb7ca6992 = 0x00000000. That is word product 52 of its 144.',
  ],
  [
    '#/step?v=1&op=mac&cycle=50000&view=limbs&panel=digits&show=b',
    'limbs',
    'Each operand is 392 bytes of SRAM, with its high half starting on a word. a is at 0x0288 and b at 0x0410; r, at 0x0100, is part-way, with 16 bytes changed.',
  ],
  [
    '#/step?v=1&op=mac&cycle=300000&view=compare',
    'compare',
    'ME has begun 2,384 of its 7,203 word products, in 57 bytes of stack. HS has begun 2,163 of its 4,188 word products, in 873 bytes of stack.',
  ],
  [
    '#/step?v=1&op=toy&cycle=12&grain=line',
    'triplemac',
    'Line 16 adds 10 × A[7] × B[1] = 10 × 3 × 45 = 1,350 to Z1, which makes 21,779.',
  ],
  [
    '#/step?v=1&image=hs-bbear&op=toy&cycle=9',
    'karatsuba',
    'Leaf 1 of 27 is small enough to multiply directly: 5 × 9.',
  ],
  [
    '#/step?v=1&image=hs-bbear-eph&flip-ct=6403&op=decaps&cycle=1000000&view=protocol',
    'protocol',
    'MAC 1 of 2 adds the 3120-bit product B₀ ⋆ a₀ to C, the mask that both sides compute: 586,026 of 590,518 cycles done.',
  ],
  [
    '#/step?v=1&image=me-bbear&op=keccak&cycle=60000',
    'phases',
    'Keccak permutation: call 1 of 1, with 60,000 of its 124,781 cycles done.',
  ],
  [
    '#/step?v=1&image=ml-kem-512&op=keygen&cycle=235000&view=ntt',
    'ntt',
    'Butterfly 25 of layer 4 has loaded a = f[40] = 2,704, b = f[56] = −3,838 and ζ = 1,919.',
  ],
];

describe('old links', () => {
  it.each(STEP_LINKS)('%s shows the same moment', async (hash, view, sentence) => {
    const state = opened(hash, (values) => readStepLink(values, IMAGES));
    const pair = ['me-bbear', 'hs-bbear'].map((id) => imageNamed(IMAGES, id));
    const stepper = new Stepper();
    await stepper.open(PUBLIC, state, state.view === 'compare' ? pair : [state.image]);
    while (stepper.record() !== undefined);
    const frame = stepper.frame(state.position, state.view, state.drawer);
    const shown = [frame.picture.view, frame.machine?.sentence ?? frame.sentence];
    expect(shown).toEqual([view, sentence]);
  });

  it.each([
    ['#/exchange', 'hs-bbear', 'clean'],
    ['#/exchange?v=1&image=me-bbear&seed=porridge&flip-ct=7&clock=8', 'me-bbear', 'rejected'],
    ['#/exchange?v=1&image=hs-bbear-eph&seed=goldilocks&flip-ct=7', 'hs-bbear-eph', 'broken'],
  ])('%s runs the same exchange', async (hash, id, kind) => {
    const state = opened(hash, (values) => readExchangeLink(values, IMAGES));
    const { host } = image(state.image.id);
    const results = await runExchange(
      exchangeInputs(state),
      (op, inputs) =>
        ({ op, stop: 'returned', inputs, probed: {}, ...host.call(op, inputs) }) as OperationResult,
    );
    expect([state.image.id, explainExchange(host.scheme, results)?.kind]).toEqual([id, kind]);
  });

  it('to Profile zoom on the same call', () => {
    const hash = '#/profile?v=1&image=hs-bbear&op=mac&zoom=1000-90000&cycle=50000&tab=lines';
    const { subject, cursor, ...rest } = opened(hash, (values) => readProfileLink(values, IMAGES));
    expect(rest).toMatchObject({ tab: 'lines', flame: 'time', zoom: { from: 1000, to: 90_000 } });
    const run = recordSeeded(subject.origin.name, subject.op!);
    expect(machineOnChip(run, chipSession(run).walk.snap(cursor!)).sentence).toBe(
      'Next, “ld r15, X+” takes 2 cycles to load r15 from X (0x3de1, byte 31 of TL) and raise X. r15 becomes 0x58.',
    );
    expect(opened('#/profile', (values) => readProfileLink(values, IMAGES)).subject).toMatchObject({
      origin: { name: 'hs-bbear' },
      op: 'keygen',
      seed: 'goldilocks',
    });
  });

  it('to Trade-offs chart the same images', () => {
    const hash = '#/tradeoffs?v=1&vary=depth&op=mac&size=flash&chip=atmega128&pin=me-bbear';
    const state = opened(hash, (values) => readTradeoffsLink(values, IMAGES));
    expect(state).toMatchObject({
      workload: 'mac',
      size: 'flash',
      scale: 'log',
      conditions: { chip: { name: 'atmega128' } },
      pinned: [{ id: 'me-bbear' }],
    });
    expect(chosenImages(state, IMAGES).map(({ id }) => id)).toEqual(
      expect.arrayContaining([0, 1, 2, 3, 4].map((depth) => `karatsuba${depth}-bbear`)),
    );
  });

  it('to the noise lab hold the same parameters', () => {
    expect(
      opened('#/noise?v=1&preset=babybear&view=digits&digit=100', readNoiseLink),
    ).toMatchObject({
      view: 'digits',
      digit: 100,
      parameters: { dimension: 2, variance128: 72, fec: true, cca: true },
    });
    expect(
      opened('#/noise?v=1&view=melas&d=3&variance=3/4&fec=0&flip=1,273', readNoiseLink),
    ).toMatchObject({
      view: 'melas',
      flips: [1, 273],
      parameters: { dimension: 3, variance128: 96, fec: false },
    });
  });

  it.each([
    ['#/lessons?v=1&lesson=limbs&step=aligned&seed=x', 'limbs', 'aligned'],
    ['#/lessons?v=1&lesson=limbs&step=fold', 'limbs', 'fold'],
  ])('%s finds its step', (hash, lesson, step) => {
    const text = readFileSync(join(ROOT, 'web/lessons', `${lesson}.mdx`), 'utf8');
    const steps = [...text.matchAll(/<Step\s+id="(.*?)"/g)].map(([, id]) => ({ id }));
    const state = opened(hash, (values) => readLessonsLink(values, [{ id: lesson, steps }]));
    expect(state).toMatchObject({ lesson, step });
  });
});
