// The text of `executeBurst`, which web/core/avr/execute.d.ts describes. It is fast because its
// loop keeps `pc`, `cycles`, SP and SREG in locals and calls nothing: an instruction that needs
// more leaves the loop before it has changed anything.

import { FLAG_TABLES, withQuickFlags } from './flags.js';

/** @typedef {{ id: number, name: string, condition: string, body: string }} Instruction */

/** By avr8js's names: what reaches I/O, ends an interrupt, goes by a pointer, or is no ATmega's. */
const NEVER_IN_BURSTS = /^(IN|OUT|[CS]BI|SBI[CS]|WDR|SLEEP|SPM.*|RETI|E?I(CALL|JMP)|LA[CST]|XCH)$/;

const CALL_IS_NOT_QUIET = 'sp - returnBytes < quietSp || sp >= callerSp';

/**
 * When a call or return must leave the burst. `k` is a call's target, and RCALL's 0 makes it a mere
 * push. The high byte of a return address tells whether it is beyond flash.
 * @type {Record<string, string>}
 */
const LEAVES_IF = {
  CALL: `${CALL_IS_NOT_QUIET} || k > lastWord`,
  RCALL: `${CALL_IS_NOT_QUIET} || k === 0`,
  RET: `stackPointer < quietSp || i >= callerSp || sram[stackPointer + 1] << (8 * returnBytes - 8) > lastWord`,
};

/** One entry of `Counts.calls`. */
const CALL_FIELDS = ['lowest', 'here', '(pc + 1) & lastWord', 'stackPointer', 'cycles + 1'];
const LOG_CALL = `${CALL_FIELDS.map((field) => `calls[logged++] = ${field};`).join('\n')} lowest = ramEnd;`;

/** A load or store, with its address and any value. Those have parentheses up to three deep. */
const ARGUMENT = String.raw`(?:[^(),]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))+`;
const ACCESS = new RegExp(String.raw`cpu\.(?:read|write)Data\((${ARGUMENT})(?:, (${ARGUMENT}))?\)`);
/** The constants with which a body begins, up to any that is loaded. They change nothing. */
const PREAMBLE = /^(?: +const (?!.*readData).*\n)*/;

/** What a loop does beside running instructions. @typedef {'nothing' | 'counting' | 'inspecting'} Use */

/** @type {(use: Use, text: string) => string} */
const ifCounting = (use, text) => (use === 'counting' ? text : '');

/** Jumps, branches and skips, and LDS and STS, which pass over their second word. */
const MOVES_PC = /\bcpu\.pc(?: [+-]?= |\+\+)|\+\+cpu\.pc/;

/** What `AddressSet.add` does. */
const NOTE_WRITE = 'bits[address >> 5] |= 1 << (address & 31); blocks |= 1 << (address >> 10);';

/** A PUSH stores at SP, and leaves SP one lower. */
const NOTE_PUSH = `${NOTE_WRITE} if (address <= lowest) lowest = address - 1;`;

/** Only these bodies count as they run. Any other always takes the same cycles, and goes straight on. */
const COUNT_MOVE = `if (cycles !== before) spent[here] += cycles - before;
if (pc !== here) { flow[here + 1]--; flow[(pc + 1) & lastWord]++; }`;

/** @type {(instruction: Instruction) => number} */
function uncountedCycles({ body }) {
  const added = MOVES_PC.test(body) ? [] : [...body.matchAll(/cycles(?:\+\+| \+= (\d))/g)];
  return added.reduce((sum, [, count = '1']) => sum + Number(count), 1);
}

/** LDS, STS, JMP and CALL. A call to avr8js's own test would push the loop's locals out of registers. */
const NEXT_HAS_TWO_WORDS = '(nextOpcode & 0xfc0f) === 0x9000 || (nextOpcode & 0xfe0c) === 0x940c';

/** @type {(body: string) => string} */
const inLocals = (body) =>
  body
    .replaceAll('data[95]', 'flags')
    .replaceAll('dataView.getUint16(93, true)', 'stackPointer')
    .replace(/dataView\.setUint16\(93, (.*), true\)/g, 'stackPointer = ($1) & 0xffff');

/** An array of register pairs is quicker than a DataView. SP's address is odd. @type {(body: string) => string} */
const inPairs = (body) =>
  body
    .replace(/dataView\.getUint16\((?!93)(\w+), true\)/g, 'pairs[$1 >> 1]')
    .replace(/dataView\.set(?:Ui|I)nt16\((?!93)(\w+), (.*), true\)/g, 'pairs[$1 >> 1] = $2');

/** @type {(instruction: Instruction, use: Use) => string} */
function caseOf({ id, name, body }, use) {
  body = withQuickFlags(name, body).replace('isTwoWordInstruction(nextOpcode)', NEXT_HAS_TWO_WORDS);
  const moves = MOVES_PC.test(body);
  const noteWrite = ifCounting(use, NOTE_WRITE);
  const [access, address, value] = ACCESS.exec(body) ?? [];
  let [guard, log] = ['', ''];
  if (access) {
    guard = `const address = ${address};
      if (address < ramStart || address > ramEnd) break burst; ${value ? noteWrite : ''}`;
    body = body.replace(access, value ? `sram[address] = ${value}` : 'sram[address]');
  } else if (name === 'PUSH' || name === 'POP') {
    // Both call the address of the stack's byte `value`.
    guard = `const address = value;
      if (address <= quietSp || address > ramEnd) break burst; ${name === 'PUSH' ? ifCounting(use, NOTE_PUSH) : ''}`;
    body = body.replace('data[value]', 'sram[address]');
  } else if (name in LEAVES_IF) {
    if (use === 'inspecting') return '';
    guard = `if (${LEAVES_IF[name]} ${ifCounting(use, '|| logged === calls.length')}) break burst;`;
    body = body
      .replace(/ +const \{ pc22Bits.*\n/, '')
      .replaceAll('pc22Bits', 'returnBytes > 2')
      .replace(/data(?=\[(sp|i)\b)/g, 'sram');
    log = LOG_CALL;
  }
  const local = body.replace(PREAMBLE, `$&${guard}\n`).replace(/\bcpu\./g, '');
  // An inspector reads SREG where it belongs.
  const text = inPairs(use === 'inspecting' ? local : inLocals(local));
  const whole = moves
    ? `${ifCounting(use, 'const before = cycles;')}\n${text}${ifCounting(use, COUNT_MOVE + log)}`
    : text;
  return `case ${id}: { // ${name}\n${whole}\nbreak;\n}`;
}

/** What a burst needs of a plan's entry, which is never 0. @type {(entry: string) => string} */
const inBursts = (entry) => `(${entry} & 0xffffff) || SINGLY`;

/**
 * An engine reads an array much faster if it is always the same one. So the entries that bursts have
 * met are copied into one, until a burst comes with another plan. No AVR has more words of flash.
 * The inspecting loop does without, as an inspector might run another machine.
 */
const RECENT_ENTRIES = `
const recent = new Int32Array(1 << 17), recentAt = new Int32Array(1 << 17);
var recentCount = 0, recentPlan;
function adopt(plan) {
  while (recentCount > 0) recent[recentAt[--recentCount]] = 0;
  recentPlan = plan;
}
export function replan(plan, pc, entry) {
  plan[pc] = entry;
  if (plan === recentPlan && recent[pc] !== 0) recent[pc] = ${inBursts('entry')};
}`;

/** An entry that `recent` lacks is fetched, and its instruction is tried again. */
const MEET_ENTRY = `if (entry === 0) { recent[pc] = ${inBursts('plan[pc]')}; recentAt[recentCount++] = pc; continue; }`;

/** Shows the instruction to the inspector, by its shortcut if there is one. */
const INSPECT = `const rule = rules === undefined ? undefined : rules[pc];
if (rule === undefined) inspector.beforeInstruction(pc, start + cycles);
else { shortcuts.pcWords = pc; shortcuts.cycle = start + cycles; rule(subject); }`;

/** The words that hold the registers, RAMPZ, SP and SREG. */
const REGISTER_WORDS = [0, 4, 8, 12, 16, 20, 24, 28, 0x58, 0x5c];

/** @type {(from: string, to: string) => string} */
const copy = (from, to) =>
  REGISTER_WORDS.map((at) => `${to}[${at / 4}] = ${from}[${at / 4}];`).join('\n');

/**
 * `cycles` counts from `start`, so that it stays a small integer. A burst works on a copy of the
 * registers in an array that never changes, so that the engine need not check it at each use.
 * @type {(instructions: Instruction[], use: Use) => string}
 */
const loop = (instructions, use) => `(() => {
const data = new Uint8Array(new ArrayBuffer(0x100)), dataView = new DataView(data.buffer);
const pairs = new Uint16Array(data.buffer), words = new Int32Array(data.buffer);
return (cpu, plan, mostCycles, lowestSp, highestSp, counts, inspector) => {
  const { data: sram, data32: sramWords, progMem, progBytes, cycles: start } = cpu;
  ${use === 'inspecting' ? 'const data = sram, dataView = cpu.dataView, pairs = cpu.data16, { shortcuts } = inspector, rules = shortcuts?.rules, subject = shortcuts?.subject;' : copy('sramWords', 'words')}
  const ramStart = cpu.ramStart | 0, ramEnd = sram.length - 1, lastWord = plan.length - 1;
  const limit = mostCycles | 0, quietSp = lowestSp | 0, callerSp = highestSp | 0;
  const returnBytes = cpu.pc22Bits ? 3 : 2;
  let pc = cpu.pc | 0, at = cpu.lastPcWords | 0, cycles = 0, waits = true;
  let flags = data[95], stackPointer = data[93] | (data[94] << 8);
  ${ifCounting(
    use,
    `const { flow, written, calls } = counts, spent = counts.settled.cycles, { bits } = written;
    let blocks = 0, logged = 0, lowest = ramEnd;
    if (counts.countedTo !== start) counts.lasted(start);
    flow[pc]++;`,
  )}
  burst: for (;;) {
    ${use === 'inspecting' ? INSPECT : ''}
    const here = pc, entry = ${use === 'inspecting' ? 'plan[pc] & 0xffffff' : 'recent[pc]'}, opcode = entry & 0xffff;
    switch (entry >> 16) {
${instructions.map((instruction) => caseOf(instruction, use)).join('\n')}
default:
${use === 'inspecting' ? '' : MEET_ENTRY}
break burst;
    }
    at = here;
    pc = (pc + 1) & lastWord;
    cycles = (cycles + 1) | 0;
    if (cycles >= limit) { waits = false; break; }
  }
  ${use === 'inspecting' ? '' : `data[93] = stackPointer; data[94] = stackPointer >> 8; data[95] = flags; ${copy('words', 'sramWords')}`}
  cpu.pc = pc;
  cpu.lastPcWords = at;
  cpu.cycles = start + cycles;
  ${ifCounting(use, 'flow[pc]--; counts.logged = logged; counts.lowestSp = lowest; written.blocks |= blocks; if (cycles > 0) { counts.countedTo = cpu.cycles; counts.lastPcWords = at; }')}
  return waits;
};
})()`;

/**
 * An engine compiles only the paths that it has seen taken, and starts again at each new one. That
 * would cost a fresh worker a second, so each loop first runs every body, on a toy.
 * @type {(instructions: Instruction[]) => string}
 */
const rehearsal = (instructions) => `
function rehearsed(loop) {
  const opcodes = [${instructions.map(({ condition }) => /=== (\w+)/.exec(condition)?.[1]).join()}];
  const data = new Uint8Array(0x300), progMem = new Uint16Array(0x200).fill(0x100);
  const plan = new Int32Array(0x200), row = () => new Float64Array(0x201);
  const counts = { flow: row(), written: { bits: new Int32Array(0x18), blocks: 0 }, countedTo: 0,
    calls: new Int32Array(CALL_FIELDS), logged: 0, lowestSp: 0,
    settled: { runs: row(), cycles: row(), firstCycle: row() } };
  const cpu = { data, dataView: new DataView(data.buffer), data16: new Uint16Array(data.buffer), data32: new Int32Array(data.buffer), progMem,
    progBytes: new Uint8Array(0x400), ramStart: 0x100, pc: 0, lastPcWords: 0, cycles: 0, pc22Bits: false };
  const shortcuts = { rules: new Array(4).fill(undefined), subject: {}, pcWords: 0, cycle: 0 };
  const inspectors = [{ beforeInstruction() {} }, { shortcuts, beforeInstruction() {} }];
  for (let round = 0; round < 8; round++) {
    for (const opcode of opcodes) {
      // These fillings take each branch and skip both ways. Bit 0 turns LD into LDD, and ST into STD,
      // and bit 4 gives a jump somewhere to go.
      data.fill(1 + (round & 1), 0, 0x60);
      plan[cpu.pc = 0] = planOf(opcode | ((round >> 1) & 1) | (round & 4) << 2);
      adopt(plan);
      cpu.pc22Bits = (round & 1) === 1;
      shortcuts.rules[0] = round > 3 ? () => {} : undefined;
      loop(cpu, plan, 0, 0, 0x300, counts, inspectors[round & 1]);
    }
  }
  return loop;
}`;

/**
 * One loop for each use, so that none pays for another's work.
 * @type {(all: Instruction[]) => string}
 */
export function loops(all) {
  const instructions = all.filter(({ name }) => !NEVER_IN_BURSTS.test(name));
  return `
export const SINGLY = 1 << 23;
export const CALL_FIELDS = ${CALL_FIELDS.length};

const UNCOUNTED_CYCLES = [1, ${all.map(uncountedCycles).join()}];
export const uncountedCycles = (opcode) => UNCOUNTED_CYCLES[planOf(opcode) >> 16];

${FLAG_TABLES}
${RECENT_ENTRIES}
const plainLoop = ${loop(instructions, 'nothing')};
const countingLoop = ${loop(instructions, 'counting')};
const inspectingLoop = ${loop(instructions, 'inspecting')};
${rehearsal(instructions)}

let plain, counting, inspecting;
export function executeBurst(cpu, plan, cycles, quietSp, inspector, callerSp = 0) {
  const { counts } = cpu;
  const loop = inspector ? (inspecting ??= rehearsed(inspectingLoop))
    : counts ? (counting ??= rehearsed(countingLoop))
    : (plain ??= rehearsed(plainLoop));
  if (plan !== recentPlan) adopt(plan);
  return loop(cpu, plan, cycles, quietSp, callerSp, counts, inspector);
}
`;
}
