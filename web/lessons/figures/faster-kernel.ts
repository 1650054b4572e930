/** The kernel that lesson 9 improves, in each of its versions, and the task that judges them. */
import { sum } from '../../core/base/numbers';
import type { TaskFile } from '../../core/teaching/tasks/format';
import type { TaskFigures } from '../../core/teaching/tasks/judge';
import type { Requirement } from '../../core/teaching/tasks/wording';
import type { RunPlan } from '../../ui/lessons/run-store';
import type { Marking } from '../../ui/tasks/useMarking';

export const KERNEL_BYTES = 32;

const TASK: TaskFile = {
  title: 'Add in place, faster',
  brief: '',
  signature: `void add_to(uint8_t r[${KERNEL_BYTES}], const uint8_t a[${KERNEL_BYTES}])`,
  secret: ['r', 'a'],
  expect: ["r' = r + a"],
  cases: [`${KERNEL_BYTES} times: r = 256 ** (turn + 1) - 1, a = 1`],
};

export const GOAL = { cycles: 260, flash: 50 } as const;
export const YOUR_TASK: TaskFile = {
  ...TASK,
  budget: `cycles=${GOAL.cycles}, flash=${GOAL.flash}`,
};

function kernel(before: string, body: string): string {
  return `add_to:
    movw r30, r24   ; Z points to r
    movw r26, r22   ; X points to a
${before}
next:
${body}
    brne next       ; if not, again
    ret
`;
}

const LOADS = `    ld   r18, Z     ; a byte of r
    ld   r19, X+    ; a byte of a`;
const ADD = '    adc  r18, r19   ; add them';
const STORE = '    st   Z+, r18    ; store the sum';
const PASS = [LOADS, ADD, STORE].join('\n');
const FROM_ZERO = '    ldi  r20, 0     ; bytes done';
const COUNT_UP = `    inc  r20\n    cpi  r20, ${KERNEL_BYTES}    ; all done?`;
const COUNT_DOWN = '    dec  r20        ; all done?';
const CLEAR = '    clc             ; no carry yet';

function countFrom(passes: number): string {
  return `    ldi  r20, ${String(passes).padEnd(6)}; passes left`;
}

export const SLOW = kernel(
  `${FROM_ZERO}\n    ldi  r21, 0     ; the carry`,
  [
    LOADS,
    '    lsr  r21        ; fetch the carry',
    ADD,
    '    rol  r21        ; keep the carry',
    STORE,
    COUNT_UP,
  ].join('\n'),
);
export const CARELESS = kernel(`${FROM_ZERO}\n${CLEAR}`, `${PASS}\n${COUNT_UP}`);
export const UNCLEARED = kernel(countFrom(KERNEL_BYTES), `${PASS}\n${COUNT_DOWN}`);
export const TIGHT = kernel(`${countFrom(KERNEL_BYTES)}\n${CLEAR}`, `${PASS}\n${COUNT_DOWN}`);
export const SHORTCUT = kernel(
  `${countFrom(KERNEL_BYTES)}\n${CLEAR}`,
  `${LOADS}
    brcs work       ; a carry?
    tst  r19
    breq done       ; nothing to add
work:
${ADD}
    st   Z, r18     ; store the sum
done:
    ld   r18, Z+    ; move Z on
${COUNT_DOWN}`,
);

export function unrolled(copies: number): string {
  const body = `    .rept ${copies}\n${PASS}\n    .endr\n${COUNT_DOWN}`;
  return kernel(`${countFrom(KERNEL_BYTES / copies)}\n${CLEAR}`, body);
}

/** A version, assembled and judged on the lesson's seed. */
export function marked(source: string): RunPlan<Marking> {
  const path = 'add_to.s';
  return {
    async start({ job, seed }) {
      const result = await job.run('tasks', 'mark', [TASK, { name: path, contents: source }, seed]);
      return { file: TASK, path, source, ...result };
    },
  };
}

export function figuresOf({ verdict }: Marking): TaskFigures {
  if (!verdict.figures) throw new Error('This version of the kernel is wrong.');
  return verdict.figures;
}

export function firstFailed({ verdict }: Marking): Requirement | 'none' {
  return verdict.checks.find(({ status }) => status === 'failed')?.id ?? 'none';
}

/** The cycles of the lines that begin with one of these words. The chip itself runs ROL as an ADC. */
export function cyclesIn({ instructions, source }: Marking, ...words: string[]): number {
  const firstWords = source.split('\n').map((line) => line.trim().split(' ')[0]);
  const chosen = instructions.filter(({ site }) => words.includes(firstWords[site.line - 1]));
  return sum(chosen.map(({ cycles }) => cycles));
}
