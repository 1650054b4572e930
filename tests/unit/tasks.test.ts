/** Counted by hand. RCALL takes 3 cycles, RET 4, PUSH and POP 2, and IN, OUT, LDI and MOVW 1. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toFolded } from '../../web/core/analysis/profile/export';
import { MAX_STACKS } from '../../web/core/avr/stacks';
import { programOf, runTiny } from '../support/assemble';
import { profileFromReset, profileTiny } from '../support/profiles';

const OPTIONS = { mcu: 'atmega328p', staticRamBytes: 0x200 };

/** Exchanges SP with r25:r24. */
const SWAP = 'other: in r22, SPL; in r23, SPH; out SPL, r24; out SPH, r25; movw r24, r22; ret';

it("gives each stack its own depth, and each task's function its own cycles", () => {
  const profile = profileTiny(
    `main: ldi r16, task; sts 0x2ff, r16; ldi r24, 0xfd; ldi r25, 2; rcall other; rcall other; break
    task: push r0; rcall other; push r0; push r0; rcall other
    ${SWAP}`,
    OPTIONS,
  );
  expect(profile.stacks).toMatchObject([
    { name: 'main', top: 0x8ff, stackBytes: 2, within: 'free' },
    { name: 'task', top: 0x2ff, stackBytes: 5, within: 'static' },
  ]);
  expect([profile.stackBytes, profile.ramBytes]).toEqual([5, 0x200 + 2]);
  // Of each switch, 4 cycles run on the old stack and 5 on the new.
  expect(toFolded(profile)).toBe('main 11\nmain;other 23\nmain;task 12\nmain;task;other 13\n');
});

it('sees a switch that writes only SPL at the first POP after it', () => {
  const profile = profileTiny(
    `main: ldi r16, task; sts 0x87f, r16; ldi r24, 0x7c; rcall other; break
    task: rcall other
    other: push r0; in r22, SPL; out SPL, r24; mov r24, r22; pop r0; ret`,
    OPTIONS,
  );
  // Each switch takes 11 cycles, and calls nothing.
  const other = profile.functions.find(({ name }) => name === 'other');
  expect([profile.stacks?.length, other?.selfCycles, other?.totalCycles]).toEqual([2, 22, 22]);
  // The first 7 run on the old stack, and RET's 4 on the new.
  expect(toFolded(profile)).toBe('main 7\nmain;other 15\nmain;task 3\nmain;task;other 7\n');
});

it('says so when a program has more stacks than it follows', () => {
  const { stack, warnings } = runTiny(`push r0; ldi r30, 0; ldi r31, 0x30
    .next: out SPH, r31; out SPL, r30; push r0; sbiw r30, 16; cpi r31, 0x10; brne .next; break`);
  expect([stack.all.length, stack.deepest]).toEqual([MAX_STACKS, 1]);
  expect(warnings.map(({ kind }) => kind)).toEqual(['too-many-stacks']);
});

it('adds up whatever a program does with several stacks', () => {
  const names = ['a', 'b', 'c'];
  const move = (by: string): string =>
    `in r28, SPL; in r29, SPH; ${by}; out SPH, r29; out SPL, r28`;
  const statement = fc.constantFrom(
    ...['ret', 'push r0', 'pop r0', 'rcall other', 'out SPL, r24', 'out SPH, r25'],
    ...['sbiw r28, 40', 'adiw r28, 40'].map(move),
    ...[2, 5, 8].map((page) => `ldi r24, 0xe0; ldi r25, ${page}; out SPH, r25; out SPL, r24`),
    ...names.flatMap((name) => [`rcall ${name}`, `rjmp ${name}`]),
  );
  const body = fc.array(statement, { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(fc.tuple(body, body, body), (bodies) => {
      const source = bodies.map((each, i) => `${names[i]}: ${each.join(';')}`).join(';');
      const program = programOf(
        `main: ldi r25, 3; rcall a; rjmp main; ${source}; ${SWAP}`,
        OPTIONS,
      );
      const { stacks = [], stackBytes } = profileFromReset(program, 1500);
      expect(Math.max(...stacks.map((stack) => stack.stackBytes))).toBe(stackBytes);
    }),
    { seed: 12, numRuns: 60 },
  );
});
