// The text of `executeBurst`, which web/core/avr/execute.d.ts describes. It is fast because its
// loop keeps `pc`, `cycles` and SREG in locals and calls nothing: an instruction that needs more
// leaves the loop before it has changed anything.

/** @typedef {{ id: number, name: string, condition: string, body: string }} Instruction */

/** By avr8js's names: what reaches I/O, calls, returns, jumps by a pointer, or is no ATmega's. */
const NEVER_IN_BURSTS = /^(IN|OUT|[CS]BI|SBI[CS]|WDR|SLEEP|SPM.*|.*CALL|RETI?|E?IJMP|LA[CST]|XCH)$/;

/** A load or store, with its address and any value. Those have parentheses up to three deep. */
const ARGUMENT = String.raw`(?:[^(),]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))+`;
const ACCESS = new RegExp(String.raw`cpu\.(?:read|write)Data\((${ARGUMENT})(?:, (${ARGUMENT}))?\)`);
/** The constants with which a body begins, up to any that is loaded. They change nothing. */
const PREAMBLE = /^(?: +const (?!.*readData).*\n)*/;

/**
 * What a loop does beside running instructions. `counts` is the text of a condition.
 * @typedef {{ counts: string, inspects: boolean }} Use
 */

/** @type {(use: Use, text: string) => string} */
const ifCounting = ({ counts }, text) => (counts === 'false' ? '' : `if (${counts}) { ${text} }`);

/** @type {(instruction: Instruction, use: Use) => string} */
function caseOf({ id, name, body }, use) {
  const noteWrite = ifCounting(use, 'written[address >> 5] |= 1 << (address & 31);');
  const [access, address, value] = ACCESS.exec(body) ?? [];
  let guard = '';
  if (access) {
    guard = `const address = ${address};
      if (address < ramStart || address > ramEnd) break burst; ${value ? noteWrite : ''}`;
    body = body.replace(access, value ? `data[address] = ${value}` : 'data[address]');
  } else if (name === 'PUSH' || name === 'POP') {
    // Both call the address of the stack's byte `value`.
    guard = `const address = value;
      if (address <= quietSp || address > ramEnd) break burst; ${name === 'PUSH' ? noteWrite : ''}`;
  }
  const local = body.replace(PREAMBLE, `$&${guard}\n`).replace(/\bcpu\./g, '');
  // An inspector reads SREG where it belongs.
  const text = use.inspects ? local : local.replaceAll('data[95]', 'flags');
  return `case ${id}: { // ${name}\n${text}break;\n}`;
}

/** Adds a run to `recent`. At an instruction's first run and every 8,192nd, it sees to `settled`. */
const COUNT = `let packed = recent[at];
if ((packed & 0x1fff0000) === 0) {
  const { runs, cycles: spent, firstCycle } = counts.settled;
  if (packed === 0 && runs[at] === 0) firstCycle[at] = start + counted;
  runs[at] += packed >> 16;
  spent[at] += packed & 0xffff;
  packed = 0;
}
recent[at] = packed + 0x10000 + cycles - counted;
counted = cycles;`;

/**
 * `cycles` counts from `start`, so that it stays a small integer. The arrays are read once before
 * the loop, so that the engine checks their types there and not at every instruction.
 * @type {(instructions: Instruction[], use: Use) => string}
 */
const loop = (instructions, use) => `(cpu, plan, mostCycles, lowestSp, counts, inspector) => {
  const { data, dataView, progMem, progBytes, cycles: start } = cpu;
  const ramStart = cpu.ramStart | 0, ramEnd = data.length - 1, lastWord = plan.length - 1;
  const limit = mostCycles | 0, quietSp = lowestSp | 0;
  let pc = cpu.pc | 0, at = cpu.lastPcWords | 0, cycles = 0, waits = true;
  let recent, written, counted = 0;
  let flags = data[95];
  dataView.getUint16(93, true), plan[0];
  ${ifCounting(
    use,
    `({ recent, written } = counts);
    recent[0], written[0];
    if (counts.countedTo !== start) counts.lasted(start);`,
  )}
  burst: for (;;) {
    ${use.inspects ? 'inspector.beforeInstruction(pc, start + cycles);' : ''}
    const here = pc, entry = plan[pc], opcode = entry & 0xffff;
    switch ((entry >> 16) & 0xff) {
${instructions.map((instruction) => caseOf(instruction, use)).join('\n')}
default: break burst;
    }
    at = here;
    pc = (pc + 1) & lastWord;
    cycles = (cycles + 1) | 0;
    ${ifCounting(use, COUNT)}
    if (cycles >= limit) { waits = false; break; }
  }
  ${use.inspects ? '' : 'data[95] = flags;'}
  cpu.pc = pc;
  cpu.lastPcWords = at;
  cpu.cycles = start + cycles;
  ${ifCounting(use, 'if (cycles > 0) { counts.countedTo = cpu.cycles; counts.lastPcWords = at; }')}
  return waits;
}`;

/**
 * An engine compiles only the paths that it has seen taken, and starts again at each new one. That
 * would cost a fresh worker a second, so each loop first runs every body, on a toy.
 * @type {(instructions: Instruction[]) => string}
 */
const rehearsal = (instructions) => `
function rehearsed(loop, counting) {
  const opcodes = [${instructions.map(({ condition }) => /=== (\w+)/.exec(condition)?.[1]).join()}];
  const data = new Uint8Array(0x300), progMem = new Uint16Array(0x200).fill(0x100);
  const plan = new Int32Array(4), row = () => new Float64Array(4);
  const counts = { recent: new Int32Array(4), written: new Int32Array(0x18), countedTo: 0,
    settled: { runs: row(), cycles: row(), firstCycle: row() } };
  const cpu = { data, dataView: new DataView(data.buffer), progMem, progBytes: new Uint8Array(0x400),
    ramStart: 0x100, pc: 0, lastPcWords: 0, cycles: 0 };
  const inspector = { beforeInstruction() {} };
  for (let round = 0; round < 8; round++) {
    counts.recent.fill(0);
    for (const opcode of opcodes) {
      // These fillings take each branch and skip both ways. Bit 0 turns LD into LDD, and ST into STD.
      data.fill(1 + (round & 1), 0, 0x60);
      plan[cpu.pc = 0] = planOf(opcode | ((round >> 1) & 1));
      loop(cpu, plan, 0, 0, counting ? counts : undefined, inspector);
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

const plainLoop = ${loop(instructions, { counts: 'false', inspects: false })};
const countingLoop = ${loop(instructions, { counts: 'true', inspects: false })};
const inspectingLoop = ${loop(instructions, { counts: 'counts', inspects: true })};
${rehearsal(instructions)}

let plain, counting, inspecting;
export function executeBurst(cpu, plan, cycles, quietSp, inspector) {
  const { counts } = cpu;
  const loop = inspector ? (inspecting ??= rehearsed(inspectingLoop, false))
    : counts ? (counting ??= rehearsed(countingLoop, true))
    : (plain ??= rehearsed(plainLoop, false));
  return loop(cpu, plan, cycles, quietSp, counts, inspector);
}
`;
}
