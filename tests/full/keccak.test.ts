/** The assembly permutations linked alone: on other chips, and through the entries of fast.h. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { keccakP } from '@noble/hashes/sha3.js';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadProgram } from '../../web/core/program/load';
import { readProbe } from '../../web/core/program/probes';
import type { Program } from '../../web/core/program/program';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { ROOT } from '../support/assets';
import { auditCall } from '../support/audit';
import { setArgument, startCall } from '../support/calls';
import { callInterrupted } from '../support/interrupts';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const LANE_BYTES = 8;
const MAX_CYCLES = 200_000;
const TRIALS = Number(process.env.KECCAK_TRIALS ?? 4);
const STATE = bytesFromSeed('keccak', 'state', 200);
const scratch = scratchFolder();

function link(kernel: string, mcu: string): Program {
  const file = join(scratch.folder, `${kernel}-${mcu}.elf`);
  const sources = ['board/idle.c', `keccak/${kernel}.s`];
  tool('avr-gcc', [`-mmcu=${mcu}`, '-O2', '-I.', ...sources, '-o', file], {
    cwd: join(ROOT, 'firmware'),
  });
  return loadProgram(readFileSync(file), file);
}

function permuted(state: Uint8Array): Uint8Array {
  const copy = state.slice();
  keccakP(new Uint32Array(copy.buffer));
  return copy;
}

function run(
  program: Program,
  symbol: string,
  state: Uint8Array,
  { counts = [] as readonly number[], padding = 0 } = {},
): { state: Uint8Array; cycles: number; stackBytes: number } {
  const call = startCall(program, symbol, [new Uint8Array(padding), state]);
  [call.buffers[1].address, ...counts].forEach((value, i) => setArgument(call.machine, i, value));
  call.machine.run(MAX_CYCLES);
  expect(call.machine.stop).toEqual({ reason: 'returned' });
  expect(call.read(0)).toEqual(new Uint8Array(padding));
  return { state: call.read(1), cycles: call.cycles, stackBytes: call.stackBytes };
}

describe.each(['faster', 'fast', 'compact'])('%s.s', (kernel) => {
  it.each(['atmega328p', 'atmega128', 'atmega2560'])('is right at any address on the %s', (mcu) => {
    const program = link(kernel, mcu);
    for (const padding of [0, 57, 131, 243, 255]) {
      expect(run(program, 'keccak_f1600', STATE, { padding }).state).toEqual(permuted(STATE));
    }
  });
});

// The figures are those that each source's comments state.
describe.each([
  { kernel: 'faster', cycles: 66_149, stackBytes: 28, savedByLast: 1_444 },
  { kernel: 'fast', cycles: 71_533, stackBytes: 29, savedByLast: 1_725 },
])('fast.h, from $kernel.s', ({ kernel, cycles, stackBytes, savedByLast }) => {
  let program: Program;
  beforeAll(() => {
    program = link(kernel, 'atmega1284');
  });
  const lanes = (state: Uint8Array, ...counts: number[]): ReturnType<typeof run> =>
    run(program, 'keccak_f1600_lanes', state, { counts });

  it(`takes ${cycles} cycles, ${stackBytes} bytes of stack and no static RAM`, () => {
    expect(run(program, 'keccak_f1600', STATE)).toMatchObject({ cycles, stackBytes });
    expect(program.staticRamBytes).toBe(0);
    expect(lanes(STATE, 25, 25).cycles - lanes(STATE, 21, 17).cycles).toBe(12 * 124);
  });

  it('takes one path for every state, and keeps the calling convention', () => {
    const random = Array.from({ length: TRIALS }, (_, i) => bytesFromSeed('keccak', `${i}`, 200));
    const { path } = auditCall(program, 'keccak_f1600', [STATE]);
    for (const state of [new Uint8Array(200), new Uint8Array(200).fill(0xff), ...random]) {
      const audit = auditCall(program, 'keccak_f1600', [state]);
      expect(audit).toMatchObject({ contents: [permuted(state)], path, breaches: [] });
    }
  });

  it('survives an interrupt after every instruction', () => {
    const { call, interrupts } = callInterrupted(program, 'keccak_f1600', [STATE], 30 * cycles);
    expect(call.read(0)).toEqual(permuted(STATE));
    expect(interrupts).toBeGreaterThan(cycles / 2);
  });

  it('passes its probe at the start of each round', () => {
    const { machine } = startCall(program, 'keccak_f1600', [STATE]);
    const rounds: bigint[] = [];
    for (const probe of program.probes.filter(({ name }) => name === 'keccak-round')) {
      machine.watch(probe.pcBytes, () => {
        rounds.push(readProbe(probe, machine.cpu.data).round);
      });
    }
    machine.run(MAX_CYCLES);
    expect(rounds).toEqual(Array.from({ length: 24 }, (_, round) => BigInt(round)));
  });

  it.each([0, 1, 17, 21, 25])('carries on from a state with %i standard lanes', (plain) => {
    const first = lanes(STATE, 25, plain).state;
    const bytes = LANE_BYTES * plain;
    expect(first.slice(0, bytes)).toEqual(permuted(STATE).slice(0, bytes));
    expect(lanes(first, plain, 25).state).toEqual(permuted(permuted(STATE)));
  });

  it('takes lanes of zeros without converting them', () => {
    const block = STATE.slice().fill(0, 17 * LANE_BYTES);
    expect(lanes(block, 17, 25).state).toEqual(permuted(block));
  });

  it('gives the first 40 bytes sooner when it may leave the rest unfinished', () => {
    const before = lanes(STATE, 25, 17).state;
    const last = run(program, 'keccak_f1600_last', before, { counts: [17] });
    expect(last.state.slice(0, 40)).toEqual(permuted(permuted(STATE)).slice(0, 40));
    expect(lanes(before, 17, 5).cycles - last.cycles).toBe(savedByLast);
    expect(last.stackBytes).toBeLessThan(stackBytes);
  });
});
