import { describe, expect, it } from 'vitest';
import type { Probe } from '../../web/core/program/probes';
import type { Program } from '../../web/core/program/program';
import { checkCall, checkLeaks, trackCall } from '../../web/core/analysis/leaks/check';
import { summarise } from '../../web/core/analysis/leaks/wording';
import { finish } from '../../web/core/run/sliced';
import { functionOf, programOf, TINY_MAX_CYCLES, type ProgramOptions } from '../support/assemble';
import { refusal } from '../support/refusal';

const ARGS = [
  { kind: 'secret', bytes: Uint8Array.of(1, 2, 3, 4) },
  { kind: 'public', bytes: new Uint8Array(32) },
] as const;
/** Five cycles and four words. Then r16 is secret, X points to more, and Y to the public buffer. */
const PROLOGUE = 'movw r26, r24; movw r28, r22; ld r16, X+; ldi r17, 5';
const BODY_BYTES = 0x88;
const BRANCH = 'breq .t; .t: nop';

const tiny = (body: string, options?: ProgramOptions) =>
  functionOf(`${PROLOGUE}; ${body}; ret`, options);
const check = (program: Program) =>
  finish(checkCall(program, { name: 'f', args: ARGS }, TINY_MAX_CYCLES));

function kinds(body: string, options?: ProgramOptions): string {
  const { run, sightings } = finish(
    trackCall(tiny(body, options), { name: 'f', args: ARGS }, TINY_MAX_CYCLES),
  );
  expect(run.ending.stop).toBe('returned');
  return sightings.map(({ kind }) => kind).join();
}

const EEPROM_ROUND_TRIP = (control: number) =>
  `out ${control + 1}, r16; sbi ${control}, 2; sbi ${control}, 1; .w: sbic ${control}, 1; rjmp .w;
   out ${control + 1}, r1; sbi ${control}, 0; in r18, ${control + 1}; sbrc r18, 0; nop`;

describe('finds', () => {
  it.each([
    ['a branch on a value that the secret does not have', `cpi r16, 0xa7; ${BRANCH}`, 'branch'],
    ['a skip on one bit', 'sbrs r16, 3; nop', 'skip'],
    ['a skip on equality', 'cpse r16, r17; nop', 'skip'],
    ['a Z that CPC inherits', `cpi r16, 9; bclr 0; cpc r1, r1; ${BRANCH}`, 'branch'],
    ['a secret that went through memory', 'std Y, 9, r16; ldd r2, Y, 9; sbrc r2, 0; nop', 'skip'],
    ['one that went through the stack', 'push r16; pop r2; sbrc r2, 0; nop', 'skip'],
    ['one that went through an I/O register', 'out 0x1e, r16; sbic 0x1e, 2; nop', 'skip'],
    ['one read as a memory-mapped register', 'lds r2, 16; sbrc r2, 0; nop', 'skip'],
    ['one in the T flag', 'bst r16, 0; brbs 6, .t; .t: nop', 'branch'],
    ['one in a product', 'mul r16, r17; sbrc r1, 0; nop', 'skip'],
    ['a carry that outlives DEC', 'add r16, r16; dec r17; brbs 0, .t; .t: nop', 'branch'],
    ['the carry in SBC r, r', 'lsr r16; sbc r17, r17; sbrc r17, 7; nop', 'skip'],
    ['the low byte of a wide comparison', `cpi r16, 9; cpc r1, r1; ${BRANCH}`, 'branch'],
    [
      'a flag that was saved and restored',
      `cpi r16, 9; in r0, SREG; eor r2, r2; out SREG, r0; ${BRANCH}`,
      'branch',
    ],
    ['a secret jump', 'andi r16, 2; ldi r30, .t; ldi r31, 0; add r30, r16; ijmp; .t: nop', 'jump'],
    ['a secret call', 'andi r16, 2; ldi r30, .t; ldi r31, 0; add r30, r16; icall; .t: nop', 'jump'],
    [
      'a secret return',
      'andi r16, 2; ldi r18, .t; add r18, r16; push r18; push r1; ret; .t: nop',
      'jump',
    ],
    ['a look-up in SRAM', 'andi r16, 7; add r28, r16; ld r2, Y', 'address'],
    [
      'a branch on what a flash table gave',
      'mov r30, r16; ldi r31, 0; lpm r2, Z; sbrc r2, 0; nop',
      'address,skip',
    ],
    [
      'a branch on a cell that a secret store missed',
      'andi r16, 7; movw r30, r28; add r30, r16; st Z, r17; ldd r2, Y, 6; sbrc r2, 0; nop',
      'address,skip',
    ],
  ])('%s', (_, body, expected) => expect(kinds(body)).toBe(expected));

  it.each([
    ['atmega328p', 0x1f],
    ['atmega128', 0x1c],
  ])('a secret that went through the EEPROM of the %s', (mcu, control) => {
    const program = tiny(EEPROM_ROUND_TRIP(control), { mcu });
    const { findings } = finish(checkCall(program, { name: 'f', args: ARGS }, 500_000));
    expect(findings.map(({ instruction }) => instruction)).toEqual(['sbrc r18, 0']);
  });
});

describe('passes', () => {
  it.each([
    ['EOR r, r', `eor r16, r16; ${BRANCH}; sbrc r16, 0; nop`],
    ['SUB r, r', `sub r16, r16; ${BRANCH}; brbs 0, .u; .u: sbrc r16, 0; nop`],
    ['CP r, r and CPSE r, r', `cp r16, r16; ${BRANCH}; cpse r16, r16; nop`],
    ['ANDI r, 0', `andi r16, 0; ${BRANCH}`],
    ['AND with a public zero', `and r16, r1; ${BRANCH}`],
    ['a product with a public zero', `mul r16, r1; ${BRANCH}`],
    ['SBC r, r with a public carry', 'bclr 0; sbc r16, r16; sbrc r16, 0; nop'],
    ['a register that was overwritten', `ldi r16, 1; cpi r16, 1; ${BRANCH}`],
    ['memory that was overwritten', 'st -X, r17; ld r2, X; sbrc r2, 0; nop'],
    [
      'a masked choice',
      'lsr r16; sbc r18, r18; ld r2, X; eor r2, r17; and r2, r18; eor r2, r17; st Y, r2',
    ],
    ['a counted loop with a secret carry live', '.l: adc r2, r16; dec r17; brbc 1, .l'],
    ['a public bit beside secret ones', 'andi r16, 0x0f; swap r16; ori r16, 2; sbrc r16, 1; nop'],
    ['a marker bit that counts a loop', 'bset 0; ror r16; andi r16, 0x80; .l: lsr r16; brne .l'],
    [
      'I after SREG was saved and restored',
      'add r16, r16; in r0, SREG; push r0; cli; pop r0; out SREG, r0; brbs 7, .t; .t: sbrc r0, 7; nop',
    ],
    [
      'a public flag restored over a secret one',
      `cpi r17, 9; in r0, SREG; cpi r16, 9; out SREG, r0; ${BRANCH}`,
    ],
    [
      'a return address pushed over a dead secret',
      'push r16; push r16; pop r0; pop r0; rcall .t; .t: pop r0; pop r2; sbrc r0, 0; nop',
    ],
  ])('%s', (_, body) => expect(kinds(body)).toBe(''));
});

it('keeps each flag apart across interrupts', () => {
  // Timer 0 overflows every 256 cycles. Its vector on the ATmega328P is word 0x20.
  const program = programOf(
    `main: rjmp main; .org 0x20
     isr: push r0; in r0, SREG; push r0; inc r19; cp r1, r1; pop r0; out SREG, r0; pop r0; reti
     f: ${PROLOGUE}; ldi r18, 1; sts 0x6e, r18; out 0x25, r18; sei
     .l: push r16; push r16; pop r0; pop r0; adc r2, r16; inc r17; brne .l
     cli; brbs 0, .t; .t: sbrs r19, 3; break; ret`,
    { mcu: 'atmega328p' },
  );
  const { stop, findings } = check(program);
  expect(stop).toBe('returned');
  expect(findings.map(({ instruction }) => instruction.split(' ')[0])).toEqual(['brcs']);
});

it.each([
  ['sei', 'peripheral'],
  ['nop', ''],
])(
  "judges a timer's secret count by a %s that had already run before it was written",
  (allow, found) => {
    // The second round stores the secret in TCNT0, with the timer's overflow interrupt enabled.
    const body = `ldi r18, 1; sts 0x6e, r18; ldi r19, 0; ldi r17, 2
    .l: out 0x26, r19; ${allow}; nop; cli; mov r19, r16; dec r17; brne .l`;
    expect(kinds(body, { mcu: 'atmega328p' })).toBe(found);
  },
);

it('reports an instruction once, with its count, first cycle and caller', () => {
  const { findings } = check(tiny('.l: rcall g; dec r17; brne .l; ret; g: sbrc r16, 7; nop'));
  expect(findings).toMatchObject([
    { kind: 'skip', pc: BODY_BYTES + 8, function: 'g', source: null, count: 5, firstCycle: 5 + 3 },
  ]);
  expect(findings[0].callers).toEqual([{ pc: BODY_BYTES, function: 'f', source: null }]);
});

it('is constant time in spite of a secret address', () => {
  expect(check(tiny('andi r16, 7; add r28, r16; ld r2, Y')).constantTime).toBe(true);
});

it.each([
  ['fault', '.word 0xffff'],
  ['halted', 'break'],
  ['cycle-limit', '.l: nop; rjmp .l'],
])('does not pass a run that ends as %s', (stop, body) => {
  const report = finish(checkLeaks(tiny(body), [{ name: 'f', args: ARGS }], 1000));
  expect(report).toMatchObject({ constantTime: false, complete: false, calls: [{ stop }] });
  expect(summarise(report).headline).toBe('Not a pass');
});

describe('a declaration', () => {
  const piece = { place: 'registers', signed: false, bytes: 1, base: 16, offset: 0 } as const;
  const declaredAt = (pcBytes: number): Program => {
    const probe: Probe = { name: 'public', pcBytes, fields: new Map([['value', [piece]]]) };
    return { ...tiny('mov r2, r16; nop; sbrc r16, 0; nop; sbrc r2, 0; nop'), probes: [probe] };
  };

  it('makes its value public, but not an earlier copy, and is listed', () => {
    expect(check(declaredAt(BODY_BYTES + 2))).toMatchObject({
      findings: [{ instruction: 'sbrc r2, 0' }],
      declaredPublic: [{ pc: BODY_BYTES + 2, count: 1 }],
    });
  });

  it('is refused if its code has moved', () => {
    expect(refusal(() => check(declaredAt(BODY_BYTES)))).toContain('-mrelax');
  });
});

describe('a note, which has no instruction,', () => {
  const piece = { place: 'registers', signed: false, bytes: 1, base: 16, offset: 0 } as const;

  it.each([
    ['counts after the instruction above it', 'nop; nop', true],
    ['counts after a two-word instruction', 'lds r0, 0x100', true],
    ['counts after a branch that is not taken', 'bclr 0; brbs 0, .away', true],
    ['is passed over by a jump', 'rjmp .here; nop', false],
    ['is passed over by a branch round it', 'bset 0; brbs 0, .here', false],
    ['is passed over by a skip', 'cpse r1, r1; nop', false],
  ])('%s', (_, twoWords, counts) => {
    const fields = new Map([['value', [piece]]]);
    const probe: Probe = { name: 'public-note', pcBytes: BODY_BYTES + 4, fields };
    const program = tiny(`${twoWords}; .here: sbrc r16, 0; nop; .away: nop`);
    const { constantTime, declaredPublic } = check({ ...program, probes: [probe] });
    expect([constantTime, declaredPublic.length]).toEqual([counts, Number(counts)]);
  });

  it('is judged anew each time round a loop', () => {
    const fields = new Map([['value', [piece]]]);
    const probe: Probe = { name: 'public-note', pcBytes: BODY_BYTES + 6, fields };
    // r17 counts down from 5, and the jump passes over the note when it is even.
    const program = tiny('.l: sbrs r17, 0; rjmp .here; nop; .here: dec r17; brne .l');
    expect(check({ ...program, probes: [probe] }).declaredPublic).toMatchObject([{ count: 3 }]);
  });
});
