import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { documentText, readDocument } from '../../web/core/base/documents';
import { InputError } from '../../web/core/base/errors';
import { unpack } from '../../web/core/base/packing';
import { ANSWER_FORMAT, sourceOf } from '../../web/core/teaching/tasks/answer-file';
import { caseCount, casesOf, loadTask } from '../../web/core/teaching/tasks/cases';
import { TASK_FORMAT, type TaskFile } from '../../web/core/teaching/tasks/format';
import { Scope } from '../../web/core/teaching/tasks/formula';
import { LADDER } from '../../web/core/teaching/tasks/ladder/ladder';
import { Line } from '../../web/core/teaching/tasks/line';
import { TaskError } from '../../web/core/teaching/tasks/task';
import { describeRegisters } from '../../web/core/teaching/tasks/wording';
import { ACHIEVEMENT_FORMAT } from '../../web/ui/tasks/achievements';
import { fileOf, formOf, TASK_FORM_FORMAT } from '../../web/ui/tasks/task-form';
import { meStarterModule } from '../support/me-starter';

function compute(text: string, ...definitions: string[]): bigint {
  const scope = new Scope(['a']);
  for (const definition of definitions) scope.define(new Line(definition));
  const line = new Line(text);
  const formula = scope.read(line);
  line.end();
  return scope.evaluate(formula, new Map([['a', 0x1234n]]));
}

describe('a formula', () => {
  // The values are Python's.
  it.each([
    ['1 + 2 * 3 ** 2', 19n],
    ['2 ** 3 ** 2', 512n],
    ['-2 ** 2', -4n],
    ['10 - 3 - 2', 5n],
    ['-7 / 2', -4n],
    ['-7 % 3', 2n],
    ['7 % -3', -2n],
    ['1 + 1 << 2 + 1', 16n],
    ['6 & 3 == 2', 1n],
    ['1 | 6 & 3', 3n],
    ['~5 >> 1', -3n],
    ['0x1_00 + 0b11', 259n],
    ['2 ** 100 / 3 % 1000', 125n],
    ['!0 && 2 > 1 || 0', 1n],
    ['0 ? 1 / 0 : 1 ? 2 : 3', 2n],
    ['byte(a, 1) + bits(a, 4, 4)', 21n],
    ['signed(255, 8) + abs(-3) + min(1, 2) + max(1, 2) + xor(5, 1)', 9n],
    ['bytes(0x34, 0x12) == a', 1n],
    ['sum(j, 0, 15, bits(a, j, 1))', 5n],
    ['sum(j, 1, 3, sum(j, 1, j, j))', 10n],
    ['3\u00a0× 4 − 2 ≥ 10 # as a word processor leaves it', 1n],
  ])('%s', (text, value) => expect(compute(text)).toBe(value));

  it('uses definitions, even inside their own brackets', () => {
    expect(compute('f(f(1, 2), f(3, 4)) + q', 'q = 100', 'f(x, y) = 10 * x + y')).toBe(254n);
  });

  it.each([
    ['2 ^ 16', 'Write ** for a power'],
    ['1 < a < 3', 'Join two comparisons'],
    ['010', 'no leading 0'],
    ['1.5', '"." comes'],
    ['3,329', '"," comes'],
    ['(1', '")" was expected, but the line ends'],
    ['bitz(a, 1, 2)', 'Is it bits?'],
    ['min(1)', 'takes 2'],
    ['constructor', 'is not known'],
    ['a.constructor', '"." comes'],
    ['1 % 0', 'divides by zero'],
    ['1 << -1', 'is negative'],
    ['9 ** 9 ** 9', 'more than 32,768 bits'],
    ['(1 << 30000) ** 30000', 'more than 32,768 bits'],
    ['(1 << 30000) * (1 << 30000)', 'more than 32,768 bits'],
    ['sum(j, 0, 1 << 99, 0)', 'more than 50,000 steps'],
    ['('.repeat(4000), 'more than 100 operations deep'],
    ['1' + '+1'.repeat(2000), 'more than 100 operations deep'],
  ])('refuses %.30s', (text, reason) => expect(() => compute(text)).toThrow(reason));

  it('cannot call itself, or double its work without end', () => {
    expect(() => compute('f(1)', 'f(x) = f(x)')).toThrow('"f" is not known');
    const doubling = Array.from({ length: 40 }, (_, i) => `f${i + 1}(x) = f${i}(x) + f${i}(x)`);
    expect(() => compute('f40(1)', 'f0(x) = x', ...doubling)).toThrow('steps');
  });
});

const MEAN: TaskFile = {
  title: 'Mean',
  brief: '',
  signature: 'uint8_t mean(uint8_t a, uint8_t b)',
  expect: ['result = (a + b) / 2'],
};

describe('a task', () => {
  it("passes arguments in avr-gcc's registers", () => {
    const signature = 'int64_t f(uint8_t a, uint32_t b, const uint16_t c[3], int16_t *d);';
    const task = loadTask({
      ...MEAN,
      signature,
      secret: ['b, c'],
      expect: ['result = 0', "d' = d"],
    });
    expect(describeRegisters(task)).toEqual([
      'r24: a',
      'r23…r20: b (secret)',
      'r19:r18: the address of c, which has 6 bytes (secret)',
      'r17:r16: the address of d, which has 2 bytes',
      'r25…r18: the result',
    ]);
  });

  it('has its written cases, the corners, and seeded ones within its ranges', () => {
    const task = loadTask({
      ...MEAN,
      ranges: ['b from 3 to 9'],
      cases: ['', '2 times: a = turn, b = a + 4'],
    });
    const drawn = (seed: string, salt: string): string[] =>
      [...casesOf(task, seed, salt)].map(({ values }) => `${values.get('a')} ${values.get('b')}`);
    const all = drawn('x', '');
    expect(all).toHaveLength(caseCount(task));
    expect(all.slice(0, 6)).toEqual(['0 4', '1 5', '0 3', '255 3', '0 9', '255 9']);
    expect(new Set(all.map((pair) => pair.split(' ')[1]))).toEqual(new Set('3456789'));
    const changed = (other: string[]): number => other.filter((pair, i) => pair !== all[i]).length;
    expect(changed(drawn('y', ''))).toBeGreaterThan(180);
    expect(changed(drawn('x', 'another answer'))).toBeGreaterThan(90);
    expect(changed(drawn('x', 'another answer'))).toBeLessThanOrEqual(100);
  });

  it.each<[Partial<TaskFile>, string]>([
    [{ title: ' ' }, '"title": It is empty'],
    [{ signature: 'int mean(int a)' }, '"signature": At the start, a type from uint8_t'],
    [{ signature: 'void f(const uint8_t a[4])' }, '"signature": The function must return'],
    [{ signature: 'uint8_t f(uint8_t a, uint8_t a)' }, 'Two parameters are called "a"'],
    [{ signature: 'void f(uint8_t a[2000])' }, 'at most 1,024 bytes'],
    [{ signature: 'void f(uint8_t a[])' }, 'needs a length'],
    [{ signature: 'uint8_t f(uint64_t a, uint64_t b, uint32_t c)' }, 'c does not fit'],
    [{ mcu: 'z80' }, '"mcu": The chip "z80" is not supported'],
    [{ mcu: 'atmega168', signature: 'void f(uint8_t a[900])' }, '"mcu": The buffers and the stack'],
    [{ secret: ['a', 'c'] }, '"secret", line 2: "c" cannot stand here'],
    [{ define: ['a = 1'] }, '"define", line 1: "a" has a meaning already'],
    [{ ranges: ['a from 0 to 256'] }, '"ranges", line 1: The range of a'],
    [{ ranges: ['a from 0 to b'] }, '"b" has no value at this point'],
    [{ expect: [] }, '"expect": It does not say what result must be'],
    [{ expect: ['result = result'] }, '"expect", line 1: "result" has no value'],
    [{ expect: ['a < 5'] }, 'It says nothing of result'],
    [{ expect: ['result = a / b'] }, '"expect", line 1: It divides by zero'],
    [{ expect: ['result = a', 'result < 9'] }, 'contradicts line 2 of "expect"'],
    [
      { cases: ['a = 1, b = 3 -> result = 1'] },
      '"cases", line 1: It contradicts line 1 of "expect"',
    ],
    [{ cases: ['', '300 times: a = turn'] }, '"cases", line 2: a is out of its range in turn 299'],
    [{ expect: [], cases: ['a = 1, b = 1'] }, '"cases", line 1: It does not say what result'],
    [{ expect: [], cases: ['a = 1 -> result = 1'] }, '"cases", line 1: It gives no b'],
    [{ cases: ['70000 times: a = 1'] }, '"cases": There are 70,204 in all'],
    [{ maxCycles: 10_000_000 }, '"maxCycles": With 204 cases, the limit is 2,450,980'],
    [{ seededCases: 9000, expect: ['result = sum(j, 0, 9999, j)'] }, 'steps in all'],
    [{ budget: 'cycles=1.000' }, '"budget": "1.000" could mean 1000 or 1.'],
    [{ marks: ['Gold: ram=4'] }, '"marks", line 1: "ram=4" must be cycles=N'],
    [{ marks: ['cycles=4'] }, 'A mark is a short name'],
    [{ marks: ['A: cycles=4', 'A: flash=4'] }, 'Two are called "A"'],
  ])('names the field in %j', (change, message) => {
    expect(() => loadTask({ ...MEAN, ...change })).toThrow(message);
  });

  it('is read or refused, whatever a line holds', () => {
    const words =
      "a b result a' turn 0 1 255 0x ( ) , = == + - * / ** << ? : -> # times from to sum bytes".split(
        ' ',
      );
    const line = fc.array(fc.constantFrom(...words), { maxLength: 9 }).map((all) => all.join(' '));
    const field = fc.constantFrom(
      'secret',
      'define',
      'ranges',
      'layout',
      'expect',
      'cases',
      'marks',
    );
    fc.assert(
      fc.property(field, line, (name, text) => {
        try {
          loadTask({ ...MEAN, [name]: [text] });
        } catch (error) {
          expect(error).toBeInstanceOf(TaskError);
        }
      }),
      { seed: 1, numRuns: Number(process.env.TASK_TRIALS ?? 300) },
    );
  });
});

describe('what version 1 stored', () => {
  it('opens as a task, from a file or a link', () => {
    const file = `{"format":"threebears-task","version":1,"title":"T","brief":"B","signature":"uint8_t f(uint8_t r[2], uint8_t n)","mcu":"atmega328p","secret":["r"],"define":["k = 2"],"ranges":["n from 1 to 8"],"layout":["r = r"],"expect":["r' = r + k * n","result < 2"],"cases":["2 times: n = turn + 1 # small"],"seededCases":5,"maxCycles":99,"budget":"stack=4","marks":["Gold: cycles=20, flash=30"],"starter":"f: ret"}`;
    const task = loadTask(readDocument(TASK_FORMAT, file, 'f'));
    expect([caseCount(task), task.chip.name, task.maxCycles, task.budget, task.marks]).toEqual([
      11,
      'atmega328p',
      99,
      { stack: 4 },
      [{ name: 'Gold', limits: { cycles: 20, flash: 30 } }],
    ]);
    expect(
      unpack(
        TASK_FORMAT,
        '1.NY1BCsJADEWvErKqOCK6koJH8AQikpFUg-1UkowI0rs3XXT3P-99_h-7UQdybNFfypyZ1HZO9saEX1aTsWB7SOjiPYd1YSqBsgp3USOaPAt51YVWKX66OwxhNWuhBGvMmxjw78OPeLyistXe4QwNwTYg7OGIt2kG.73678340',
      ),
    ).toEqual(MEAN);
  });

  it('opens as an answer, a passed answer and a task in progress', () => {
    const stored = (kind: string, rest: string): string =>
      `{"format":"threebears-${kind}","version":1,${rest}}`;
    const answer = stored('answer', '"source":"ret"');
    expect(readDocument(ANSWER_FORMAT, answer, '').source).toBe(
      sourceOf({ name: '', contents: answer }),
    );
    expect(
      readDocument(
        ACHIEVEMENT_FORMAT,
        stored('achievement', '"task":"mul16","marks":["Gold"],"source":"ret"'),
        '',
      ),
    ).toEqual({ task: 'mul16', marks: ['Gold'], source: 'ret' });
    expect(
      readDocument(
        TASK_FORM_FORMAT,
        stored('task-form', '"fields":{"title":"T"},"solution":"ret"'),
        '',
      ),
    ).toEqual({ fields: { title: 'T' }, solution: 'ret' });
  });

  it('is refused with an unknown field', () => {
    const text = documentText(TASK_FORMAT, { ...MEAN, secrets: ['a'] } as TaskFile);
    expect(() => readDocument(TASK_FORMAT, text, 'f')).toThrow(
      new InputError('f is not a sound task: it has an unknown field, "secrets".'),
    );
  });
});

describe('the ladder', () => {
  it.each([...LADDER])('keeps %s whole through a file and through the form', (_, file) => {
    expect(readDocument(TASK_FORMAT, documentText(TASK_FORMAT, file), '')).toEqual(file);
    expect(fileOf(formOf(file, 'my solution'))).toEqual(file);
  });

  it("starts its last task from the firmware's own ME", async () => {
    await expect(meStarterModule()).toMatchFileSnapshot(
      '../../web/core/teaching/tasks/ladder/me-starter.ts',
    );
  });
});
