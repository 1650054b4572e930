/** What is derived from avr8js's source must do what avr8js does, for every opcode. */
import { shake128 } from '@noble/hashes/sha3.js';
import { avrInstruction, CPU } from 'avr8js';
import { describe, expect, it } from 'vitest';
import { FLAG, SPH, SREG } from '../../web/core/program/chips';
import {
  executeBurst,
  executeOne,
  planOf,
  replan,
  SINGLY,
  uncountedCycles,
} from '../../web/core/avr/execute';
import { AddressSet } from '../../web/core/avr/address-set';
import { FaultSignal } from '../../web/core/avr/faults';
import { GuardedCpu } from '../../web/core/avr/guards';
import { decode, operandBits } from '../../web/core/program/opcodes';
import { Tally } from '../../web/core/analysis/profile/tally';
import { programOf } from '../support/assemble';

/** Pointers and SP stay below this, so that only so much need be compared. */
const WINDOW = 0x400;
const PC = 0x1000;
const RANDOM = shake128(new Uint8Array(), { dkLen: 0x10000 + 4 * WINDOW });
const EDGES = [0, 0, 1, 0x0f, 0x7f, 0x80, 0xff, 0xff];
/** A one-word and a two-word instruction for a skip to pass. The first is an address in SRAM too. */
const NEXT_WORDS = [0x0321, 0x940c];

/** Runs avr8js's own function, then mends by the manual what errata.test.ts shows it gets wrong. */
function stockInstruction(cpu: CPU): void {
  const { data, progMem } = cpu;
  const opcode = progMem[cpu.pc];
  const encoding = decode(opcode);
  const name = encoding?.mnemonic ?? '';
  const field = (letter: string): number => (encoding ? operandBits(encoding, opcode, letter) : 0);
  const immediate = name.endsWith('i');
  const d = data[field('d') + (immediate ? 16 : 0)];
  const [left, right] = name === 'neg' ? [0, d] : [d, immediate ? field('K') : data[field('r')]];
  const before = data[SREG];
  const carry = /^(adc|sbci?|cpc)$/.test(name) ? before & FLAG.C : 0;
  const set = (flag: number, on: unknown) => (data[SREG] = (data[SREG] & ~flag) | (on ? flag : 0));

  avrInstruction(cpu);
  if (/^ad[dc]$/.test(name)) set(FLAG.H, (left & 15) + (right & 15) + carry > 15);
  if (/^(subi?|sbci?|cp[ci]?|neg)$/.test(name)) {
    set(FLAG.H, (left & 15) < (right & 15) + carry);
    if (left - right - carry === -256) set(FLAG.Z, before & FLAG.Z);
  }
  if (name === 'neg' && d === 0x80) data[SREG] ^= FLAG.V | FLAG.S;
  if (name === 'sbiw') set(FLAG.H, before & FLAG.H);
  if (name === 'fmulsu') data[SREG] ^= FLAG.Z;
  if (name === 'cbi') cpu.cycles++;
  if (name.startsWith('ret') && cpu.pc22Bits && (data[cpu.SP - 1] | data[cpu.SP]) === 0) {
    cpu.pc = (data[cpu.SP - 2] << 16) % progMem.length;
  }
}

function stateFor(opcode: number, round: number): Uint8Array {
  const state = RANDOM.slice(opcode + round * WINDOW, opcode + (round + 1) * WINDOW);
  if (round % 2) for (let i = 0; i < 32; i++) state[i] = EDGES[state[i] % EDGES.length];
  // X, Y, Z and SP point into SRAM, unless the instruction only computes with them.
  if (/^(ld|st|$)/.test(decode(opcode)?.mnemonic ?? '')) state[27] = state[29] = state[31] = 2;
  state[SPH] = 2;
  // In one round, a return address is within the larger flash.
  if (round === 1) state[0x201 + state[SPH - 1]] &= 1;
  return state;
}

describe.each(['atmega1284', 'atmega2560'])('on the %s', (mcu) => {
  const program = programOf('nop', { mcu });
  const { flash } = program;
  flash.set(new Uint16Array(RANDOM.buffer));
  const stock = new CPU(flash, program.chip.ramEnd - 0xff);
  const cpu = new GuardedCpu(program);
  const plan = new Int32Array(flash.length);
  const tally = new Tally(flash, 0, 0, new AddressSet(program.chip.ramEnd));
  const setPlan = (...entries: number[]) => entries.forEach((it, i) => replan(plan, PC + i, it));

  function start(on: CPU, state: Uint8Array): void {
    on.data.set(state);
    [on.pc, on.cycles] = [PC, 0];
  }
  const windowOf = ({ data }: CPU): Buffer => Buffer.from(data.buffer, 0, WINDOW);
  const [expected, actual] = [windowOf(stock), windowOf(cpu)];

  /** Each way to run one instruction. It gives false if it leaves that to another. */
  const ways: Record<string, () => boolean> = {
    singly() {
      executeOne(cpu, plan[PC]);
      return true;
    },
    plain: () => !executeBurst(cpu, plan, 1, 0, undefined, WINDOW),
    counting: () => !executeBurst(cpu, plan, 1, 0, undefined, WINDOW),
    inspecting: () => !executeBurst(cpu, plan, 1, 0, { beforeInstruction() {} }),
  };

  /** The flow rises at the instruction and falls after it, and is level where it led. It is cleared again. */
  function countedOnce(ran: boolean): boolean {
    const { flow, settled } = tally;
    const cycles = settled.cycles[PC] + flow[PC] * uncountedCycles(flash[PC]);
    const right =
      flow[PC] === Number(ran) && flow[PC + 1] === -Number(ran) && cycles === cpu.cycles;
    flow[PC] = flow[PC + 1] = 0;
    return right && flow[cpu.pc] === 0;
  }

  it('runs all 65,536 opcodes as avr8js does, singly and in each kind of burst', () => {
    const wrong = new Set<string>();
    const inBursts = new Set<string | undefined>();
    for (let opcode = 0; opcode <= 0xffff; opcode++) {
      setPlan(planOf(opcode));
      const name = decode(opcode)?.mnemonic;
      for (let round = 0; round < 3; round++) {
        flash.set([opcode, NEXT_WORDS[name === 'lds' || name === 'sts' ? 0 : round >> 1]], PC);
        const state = stateFor(opcode, round);
        start(stock, state);
        stockInstruction(stock);
        for (const [way, run] of Object.entries(ways)) {
          start(cpu, state);
          cpu.counts = way === 'counting' ? tally : undefined;
          tally.countedTo = tally.settled.cycles[PC] = 0;
          const ran = run();
          if (ran && way !== 'singly') inBursts.add(name);
          const right = ran
            ? cpu.pc === stock.pc && cpu.cycles === stock.cycles && actual.equals(expected)
            : cpu.pc === PC && cpu.cycles === 0 && actual.equals(state);
          const counted = way !== 'counting' || countedOnce(ran);
          if (!right || !counted) wrong.add(`${name ?? opcode} ${way}`);
        }
      }
    }
    expect([...wrong]).toEqual([]);
    expect([...inBursts]).toEqual(
      expect.arrayContaining(['adc', 'mul', 'ldd', 'st', 'push', 'call', 'rcall', 'ret']),
    );
  });

  it.each([
    ['ld r0, -X', 0x900e, 0],
    ['ld r0, -X', 0x900e, program.chip.ramStart],
    ['st X+, r0', 0x920d, SREG],
    ['st X+, r0', 0x920d, program.chip.ramEnd + 1],
  ])('leaves %s (%d) with X = %d out of a burst, untouched', (_, opcode, x) => {
    start(cpu, stateFor(opcode, 0));
    cpu.dataView.setUint16(26, x, true);
    const before = cpu.data.slice();
    setPlan(planOf(opcode));
    expect(executeBurst(cpu, plan, 1, 0, undefined)).toBe(true);
    expect([cpu.pc, cpu.cycles, Buffer.compare(cpu.data, before)]).toEqual([PC, 0, 0]);
  });

  const [RCALL_OVER_ONE, RET, PUSH, POP] = [0xd001, 0x9508, 0x920f, 0x900f];
  const returnBytes = cpu.pc22Bits ? 3 : 2;

  it('logs the calls and returns of a burst, with how far its PUSHes took SP', () => {
    const counts = new Tally(flash, 0, 0, new AddressSet(program.chip.ramEnd));
    start(cpu, stateFor(0, 0));
    [cpu.SP, cpu.counts] = [0x300, counts];
    setPlan(planOf(RCALL_OVER_ONE), SINGLY, planOf(PUSH), planOf(POP), planOf(RET));
    executeBurst(cpu, plan, 100, 0, undefined, WINDOW);
    cpu.counts = undefined;
    // By the manual, RCALL takes one cycle more than it pushes, RET two more, and PUSH and POP 2 each.
    const [inside, called] = [0x300 - returnBytes, returnBytes + 1];
    expect([...counts.calls.subarray(0, counts.logged)]).toEqual([
      ...[program.chip.ramEnd, PC, PC + 2, inside, called],
      ...[inside - 1, PC + 4, PC + 1, 0x300, called + 4 + returnBytes + 2],
    ]);
  });

  it.each([
    [
      'a call that goes below the quiet part of the stack',
      RCALL_OVER_ONE,
      0x301 - returnBytes,
      WINDOW,
    ],
    ['a call that someone listens to', RCALL_OVER_ONE, 0, 0x300],
    ['a return that someone listens to', RET, 0, 0x300 + returnBytes],
    ['an RCALL that only makes room', 0xd000, 0, WINDOW],
    ['a call beyond flash', 0x95fe, 0, WINDOW],
  ])('leaves %s out of a burst', (_, opcode, quietSp, callerSp) => {
    start(cpu, new Uint8Array(WINDOW));
    cpu.SP = 0x300;
    setPlan(planOf(opcode));
    expect(executeBurst(cpu, plan, 1, quietSp, undefined, callerSp)).toBe(true);
    expect([cpu.pc, cpu.SP, cpu.cycles]).toEqual([PC, 0x300, 0]);
  });

  it('faults at a store beyond SRAM when it is run singly', () => {
    cpu.dataView.setUint16(26, program.chip.ramEnd + 1, true);
    expect(() => executeOne(cpu, planOf(0x920d))).toThrow(FaultSignal);
  });

  it('counts runs and cycles exactly, round a loop', () => {
    const counts = new Tally(flash, 0, 0, new AddressSet(program.chip.ramEnd));
    start(cpu, stateFor(0, 0));
    cpu.counts = counts;
    // LPM takes 3 cycles, and an RJMP back to it 2.
    flash.set([0x95c8, 0xcffe], PC);
    setPlan(planOf(0x95c8), planOf(0xcffe));
    executeBurst(cpu, plan, 500_000, 0, undefined);
    cpu.counts = undefined;
    const { runs, cycles } = counts.totals();
    const ofBoth = [runs, cycles].map((array) => [...array.subarray(PC, PC + 2)]);
    expect(ofBoth.flat()).toEqual([100_000, 100_000, 300_000, 200_000]);
  });

  it('ends a burst before an instruction that is singled out, and shows it to the inspector', () => {
    start(cpu, stateFor(0, 0));
    setPlan(planOf(0), planOf(0), planOf(0) | SINGLY);
    const seen: number[][] = [];
    const inspector = { beforeInstruction: (...moment: number[]) => seen.push(moment) };
    expect(executeBurst(cpu, plan, 100, 0, inspector)).toBe(true);
    expect([cpu.pc, cpu.cycles, cpu.lastPcWords]).toEqual([PC + 2, 2, PC + 1]);
    expect(seen).toEqual([0, 1, 2].map((i) => [PC + i, i]));
  });
});
