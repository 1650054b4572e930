import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pieceAddress } from '../../web/core/program/probes';
import { formatSourceLine, lineTableOf } from '../../web/core/program/debug/lines';
import { findBreak, type Breakpoints } from '../../web/core/run/history/breakpoints';
import { valuesAt, type RecordedRun } from '../../web/core/run/history/recording';
import { finish } from '../../web/core/run/sliced';
import { machineOnChip } from '../../web/core/run/views/machine';
import { byteLabel } from '../../web/core/run/views/machine/regions';
import { programOf } from '../support/assemble';
import { image, ROOT } from '../support/assets';
import { recordSeeded } from '../support/recordings';
import { runFromReset } from '../support/tiny-history';

const NONE: Breakpoints = { sourceLines: [], algorithmLines: [], bytes: [] };
const keygen = recordSeeded('hs-bbear', 'keygen');
const mac = recordSeeded('me-bbear', 'mac');

/** Every break up to `end`, found forward. Going backward must find the same. */
function breaksOf(
  { history }: RecordedRun,
  breakpoints: Partial<Breakpoints>,
  end: number,
): number[] {
  const walk = (from: number, to: number): number[] => {
    const hit = finish(findBreak(history, { ...NONE, ...breakpoints }, from, to));
    return hit ? [hit.cycle, ...walk(hit.cycle, to)] : [];
  };
  const forward = walk(0, end);
  expect(walk(end + 1, 1).reverse()).toEqual(forward);
  return forward;
}

describe('breakpoints', () => {
  it("stop at an algorithm line's probes", () => {
    const lines = mac.events.named('line');
    const expected = lines.cycles.filter(
      (cycle, i) => cycle < 200_000 && valuesAt(mac, lines.at(i)!).line === 12n,
    );
    expect(expected.length).toBeGreaterThan(5);
    expect(breaksOf(mac, { algorithmLines: [12] }, expected.at(-1)!)).toEqual(expected);
  });

  it.each([
    ['assembly', mac, 20_000],
    ['C', keygen, 6000],
  ])('stop where single steps arrive at a line of %s', (_, run, cycles) => {
    const history = run.history.fork();
    const table = lineTableOf(history.program);
    const arrivals = new Map<string, number[]>();
    const lineOfFrame = new Map<unknown, string | undefined>();
    let cycle = 0;
    for (; cycle < cycles; cycle = history.seek(cycle + 1)) {
      const source = table.lineAt(2 * history.machine.cpu.pc);
      const line = source && formatSourceLine(source);
      const frame = history.calls.frames.at(-1);
      if (line && cycle > 0 && line !== lineOfFrame.get(frame))
        arrivals.set(line, [...(arrivals.get(line) ?? []), cycle]);
      lineOfFrame.set(frame, line);
    }
    const rare = [...arrivals].filter(([, cycles]) => cycles.length <= 10);
    expect(rare.length).toBeGreaterThan(10);
    for (const [line, expected] of rare)
      expect(
        breaksOf(run, { sourceLines: [line] }, history.instructionBefore(cycle)),
        line,
      ).toEqual(expected);
  });

  it('ignore lines and bytes that the program does not have', () => {
    const absent = {
      sourceLines: ['nowhere.c:1', 'nonsense'],
      algorithmLines: [99],
      bytes: [0xffff],
    };
    expect(breaksOf(mac, absent, mac.history.endCycle)).toEqual([]);
  });
});

describe('the machine view', () => {
  it("knows the image by the manifest's digest", () => {
    expect(machineOnChip(mac, 0).program.sha256).toBe(image('me-bbear').sha256);
  });

  it('accounts for all of SRAM and of the stack, at any cycle', () => {
    const { history, callerSp } = keygen;
    const { ramStart, ramEnd } = history.program.chip;
    const spread = Array.from({ length: 60 }, (_, i) =>
      Math.round((history.endCycle * (i + 1)) / 60),
    );
    for (const cycle of [...Array(120).keys(), ...spread]) {
      const { regions, frames, here, sentence } = structuredClone(machineOnChip(keygen, cycle));
      expect([...regions.map(({ address }) => address), ramEnd + 1]).toEqual([
        ramStart,
        ...regions.map(({ address, bytes }) => address + bytes),
      ]);
      expect(frames.reduce((sum, { bytes }) => sum + bytes, 0)).toBe(
        callerSp - history.machine.stack.pointer,
      );
      expect(here.listing.map(({ pcBytes }) => pcBytes)).toContain(here.pcBytes);
      expect(sentence).toMatch(/^(?!.*(undefined|NaN)).{20,200}$/);
    }
  });

  it('labels the arguments of a MAC with the C variables that they are', () => {
    const event = keygen.events.named('mac').at(0)!;
    const { r, a, b } = valuesAt(keygen, event);
    const { regions, frames } = machineOnChip(keygen, event.cycle);
    expect([r, a, b].map((address) => byteLabel(regions, Number(address)))).toEqual([
      'byte 0 of sum',
      'byte 0 of operand',
      expect.stringMatching(/ of slots$/),
    ]);
    const { file, line } = frames[1].place.source!;
    expect(readFileSync(join(ROOT, 'firmware', file), 'utf8').split('\n')[line - 1]).toContain(
      'mac(',
    );
  });

  it("labels an assembly frame from the function's probes", () => {
    const { probe, cycle } = mac.events.named('column').at(30)!;
    const { regions, memory } = machineOnChip(mac, cycle);
    expect(byteLabel(regions, pieceAddress(probe.fields.get('i')![0], memory))).toBe('i');
    expect(regions.flatMap(({ parts }) => parts.map(({ name }) => name))).toEqual(
      expect.arrayContaining(['Z0', 'Z1', 'Z2']),
    );
  });

  it('makes do with addresses for a program without symbols or lines', () => {
    const run = runFromReset(
      programOf('rcall .f; break; .f: push r0; nop; break', { mcu: 'atmega2560' }),
    );
    const { frames, program } = machineOnChip(run, 6);
    expect(frames.map(({ place, bytes }) => [place.functionName, place.source, bytes])).toEqual([
      ['0x0004', undefined, 4],
      ['0x0000', undefined, 0],
    ]);
    expect(program.linesByFile.size).toBe(0);
  });
});
