import { afterEach, describe, expect, it, vi } from 'vitest';
import { lastCheckpointUpTo } from '../../web/core/run/history/checkpoints';
import type { Recording } from '../../web/core/run/history/recording';
import { Run } from '../../web/core/run/run';
import { finish, nextSlice, STRIDE_CYCLES, type Sliced } from '../../web/core/run/sliced';
import { anchorAt, cycleOfAnchor } from '../../web/core/run/walk/anchor';
import { programOf } from '../support/assemble';
import { image } from '../support/assets';
import { useLocalJobs } from '../support/local-job';
import { patchedElf } from '../support/patch';
import { profiled } from '../support/profiles';
import { recordSeeded } from '../support/recordings';
import { historyFromReset } from '../support/tiny-history';

const newJob = useLocalJobs();

describe('an anchor', () => {
  // The two images share ME's kernel, but reach its first call at different cycles.
  const [made, rebuilt] = ['me-bbear', 'me-bbear-eph'].map((id) => recordSeeded(id, 'encaps'));
  const columnsOf = (run: Recording) => run.events.named('column').cycles;

  it('finds the same step in a build with other cycles', () => {
    const anchor = anchorAt(made, columnsOf(made)[60])!;
    expect(columnsOf(rebuilt)[60]).not.toBe(columnsOf(made)[60]);
    expect(cycleOfAnchor(rebuilt, anchor)).toBe(columnsOf(rebuilt)[60]);
  });

  it('gives back its own cycle in its own run', () => {
    for (let cycle = 50_000; cycle < made.result.cycles; cycle += 654_321) {
      const position = made.history.seek(cycle);
      expect(cycleOfAnchor(made, anchorAt(made, position)!)).toBe(position);
    }
  });

  it('stays in its step if that has become shorter, and is given up if the run lacks it', () => {
    const anchor = { mark: 'column', index: 3, cyclesAfter: 1e6, runCycles: 1 };
    expect(cycleOfAnchor(made, anchor)).toBe(columnsOf(made)[3]);
    expect(cycleOfAnchor(made, { ...anchor, mark: 'node' })).toBeUndefined();
  });
});

describe('any subject', () => {
  const fileOf = (bytes: Uint8Array) =>
    ({ origin: { kind: 'file', name: 'own.elf', bytes }, seed: '' }) as const;

  it('is offered the views that its probes allow', async () => {
    const own = fileOf(patchedElf(image('hs-bbear'), 'main', 'break'));
    const { views, problem } = await newJob().run('debugger', 'record', [[{ ...own, op: 'mac' }]]);
    expect(problem).toBeUndefined();
    expect(views).toContain('karatsuba');
    expect(views).not.toContain('triplemac');
  });

  it('can be stepped up to its fault', async () => {
    const job = newJob();
    const own = fileOf(patchedElf(image('hs-bbear'), 'bears_mac', 'nop; spm'));
    const { views, problem, end } = await job.run('debugger', 'record', [[{ ...own, op: 'mac' }]]);
    expect([views, end]).toEqual([['phases'], 1]);
    expect(problem).toContain('SPM');
  });

  it('can be a run from reset', async () => {
    const job = newJob();
    const own = fileOf(patchedElf(image('hs-bbear'), 'main', 'break'));
    const { end, grains } = await job.run('debugger', 'record', [[own]]);
    const frame = await job.run('debugger', 'frame', [end, 'auto', true]);
    expect(grains).toEqual(['phase', 'instruction']);
    expect([frame.sentence, frame.machine!.sentence]).toEqual(
      Array(2).fill(expect.stringContaining('halted')),
    );
  });

  it('says so if a run from reset faults, and has a phase that leads to main', async () => {
    const job = newJob();
    const own = fileOf(patchedElf(image('hs-bbear'), 'main', 'nop; spm'));
    const { end, problem } = await job.run('debugger', 'record', [[own]]);
    expect(problem).toContain('SPM');
    const frame = await job.run('debugger', 'frame', [end, 'auto', true]);
    expect(frame.machine!.sentence).toContain('SPM');
    expect(frame.picture.data).toMatchObject({ rows: [{ label: 'main', nextStart: end - 1 }] });
  });
});

describe('a long run', () => {
  it('steps over and out of a long call to the cycle that the data sheet gives', () => {
    // RCALL 3, two LDI, 0x4e20 = 20,000 turns of SBIW 2 and BRNE 2 (the last 1), RET 4.
    const program = programOf(`
      rcall wait
      nop
      break
    wait:
      ldi r24, 0x20
      ldi r25, 0x4e
    again:
      sbiw r24, 1
      brne again
      ret`);
    const history = historyFromReset(program, 30_000);
    const returned = 3 + 2 + (20_000 * 4 - 1) + 4;
    expect(finish(history.whenShallower(0, 0))).toBe(returned);
    expect(finish(history.whenShallower(1000, 1))).toBe(returned);
    expect(finish(history.whenShallower(returned, 0))).toBe(returned + 1);
  });

  /** A round takes 5 cycles, and counts itself in r25:r24. */
  const counting = programOf('main: adiw r24, 1; nop; rjmp main');
  const end = 120_000_000;

  it('is sought in strides, after which seeks nearby replay little', () => {
    const { history } = profiled(new Run(counting), end).recording();
    const spacing = history.checkpoints[1].machine.cycles;
    const target = 5 * Math.floor((100 * spacing - 10) / 5);
    const strides = [...history.approach(target)].map(({ cycles }) => cycles);
    expect(strides.length).toBeGreaterThan(2);
    const gap = target - lastCheckpointUpTo(history.checkpoints, target).machine.cycles;
    expect(gap).toBeLessThanOrEqual(2 * STRIDE_CYCLES);
    history.seek(target);
    expect(history.machine.cpu.dataView.getUint16(24, true)).toBe((target / 5) % 65_536);
  });
});

describe('a slice', () => {
  afterEach(() => vi.restoreAllMocks());

  it.each([
    [1, 40],
    [10, 4],
    [500, 1],
  ])('on a computer whose strides take %i ms has %i of them', async (strideMs, strides) => {
    let taken = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => taken * strideMs);
    function* endless(): Sliced<void, number> {
      for (;;) yield ++taken;
    }
    expect(await nextSlice(endless())).toEqual({ done: false, value: strides });
  });
});
