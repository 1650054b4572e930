/**
 * Released links, which are in people's slides. Each must keep opening the same step and values.
 * A Step link names a cycle, so a failure after a firmware change means that the link now shows
 * another moment: give the new firmware a new image id, or migrate the link. Never edit a row.
 */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { machineOnChip, type MachineData } from '../../web/core/run/views/machine';
import { chipSession } from '../../web/core/schemes/session';
import type { ViewChoice } from '../../web/core/schemes/view-entries';
import { exchangeInputs } from '../../web/ui/exchange/exchange-job';
import { exchangeLink } from '../../web/ui/exchange/exchange-link';
import { lessonsLink } from '../../web/ui/lessons/lessons-link';
import { parseLink } from '../../web/ui/links/hash';
import { noiseLink } from '../../web/ui/noise/noise-link';
import { profileLink } from '../../web/ui/profile/profile-link';
import { stepLink } from '../../web/ui/step/step-link';
import { recordIn } from '../../web/ui/step/useRecording';
import { chosenImages, tradeoffsLink } from '../../web/ui/tradeoffs/tradeoffs-link';
import { image, IMAGES, ROOT } from '../support/assets';
import { explainOnHost } from '../support/explanations';
import { useLocalJobs } from '../support/local-job';
import { recordSeeded } from '../support/recordings';
import { RELEASED_STEPS, type ShownStep } from '../support/released-steps';

const newJob = useLocalJobs();

function opened<T>(
  hash: string,
  read: (values: URLSearchParams) => { state: T; problems: readonly string[] },
) {
  const link = parseLink(hash);
  const { state, problems } = read(link.values);
  expect([link.problem, ...problems]).toEqual([undefined]);
  return state;
}

/** The data sheet's values of MCUSR, TWAR and TWDR, which were 0 when the digests were taken. */
const RESET_VALUES: Record<number, number> = { 0x54: 0x01, 0xba: 0xfe, 0xbb: 0xff };

function chipState({ here, memory }: MachineData): ShownStep['chip'] {
  const asReleased = memory.map((byte, address) => byte ^ (RESET_VALUES[address] ?? 0));
  const digest = createHash('sha256').update(asReleased).digest('hex');
  return { pcBytes: here.pcBytes, memory: digest.slice(0, 16) };
}

/** Opens a link as Step through does. */
async function stepShownBy(hash: string): Promise<ShownStep> {
  const state = opened(hash, (values) => stepLink.read(values, IMAGES));
  const job = newJob();
  const { end } = (await recordIn(job, state)).outline;
  const frameOf = (view: ViewChoice) => job.run('debugger', 'frame', [state.position, view, true]);
  const { position, machine, ...opening } = await frameOf(state.view);
  // Auto now opens on a view where it had none. Phases is a tab away, with the released values.
  const isNewer =
    state.view === 'auto' &&
    ['keccak', 'protocol', 'table', 'stream', 'toom'].includes(opening.picture.view);
  const { picture } = isNewer ? await frameOf('phases') : opening;
  const from = { position, grain: 'instruction' } as const;
  const moved = await job.run('debugger', 'move', [
    from,
    { kind: 'run', distance: end },
    state.breakpoints,
  ]);
  return {
    view: picture.view,
    position,
    end,
    breaksAt: moved.stoppedBy ? moved.position : undefined,
    chip: machine && chipState(machine),
    values: picture.data,
  };
}

describe('old links', () => {
  it.each(RELEASED_STEPS)('$hash shows the same step and values', async ({ hash, ...step }) => {
    expect(await stepShownBy(hash)).toMatchObject(step);
  });

  it.each([
    ['#/exchange', 'hs-bbear', 'clean'],
    ['#/exchange?v=1&image=me-bbear&seed=porridge&flip-ct=7&clock=8', 'me-bbear', 'rejected'],
    ['#/exchange?v=1&image=hs-bbear-eph&seed=goldilocks&flip-ct=7', 'hs-bbear-eph', 'broken'],
  ])('%s runs the same exchange', async (hash, id, kind) => {
    const state = opened(hash, (values) => exchangeLink.read(values, IMAGES));
    const { host } = image(state.image.id);
    const explanation = await explainOnHost(host, exchangeInputs(state));
    expect([state.image.id, explanation?.kind]).toEqual([id, kind]);
  });

  it('to Profile zoom on the same call', () => {
    const hash = '#/profile?v=1&image=hs-bbear&op=mac&zoom=1000-90000&cycle=50000&tab=lines';
    const { subject, cursor, ...rest } = opened(hash, (values) => profileLink.read(values, IMAGES));
    expect(rest).toMatchObject({ tab: 'lines', flame: 'time', zoom: { from: 1000, to: 90_000 } });
    const run = recordSeeded(subject.origin.name, subject.op!);
    expect(chipState(machineOnChip(run, chipSession(run).walk.snap(cursor!)))).toEqual({
      pcBytes: 7850,
      memory: '6e15743847f2fae4',
    });
    expect(opened('#/profile', (values) => profileLink.read(values, IMAGES)).subject).toMatchObject(
      {
        origin: { name: 'hs-bbear' },
        op: 'keygen',
        seed: 'goldilocks',
      },
    );
  });

  it('to Trade-offs chart the same images', () => {
    const hash = '#/tradeoffs?v=1&vary=depth&op=mac&size=flash&chip=atmega128&pin=me-bbear';
    const state = opened(hash, (values) => tradeoffsLink.read(values, IMAGES));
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
      opened('#/noise?v=1&preset=babybear&view=digits&digit=100', noiseLink.read),
    ).toMatchObject({
      view: 'digits',
      digit: 100,
      parameters: { dimension: 2, variance128: 72, fec: true, cca: true },
    });
    expect(
      opened('#/noise?v=1&view=melas&d=3&variance=3/4&fec=0&flip=1,273', noiseLink.read),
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
    const state = opened(hash, (values) => lessonsLink.read(values, [{ id: lesson, steps }]));
    expect(state).toMatchObject({ lesson, step });
  });
});
