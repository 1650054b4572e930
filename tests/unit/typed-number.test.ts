import { describe, expect, it } from 'vitest';
import { parseVariance } from '../../web/core/analysis/noise/parameters';
import { parseBudgets } from '../../web/core/analysis/profile/budget';
import { QUANTITIES } from '../../web/core/analysis/tradeoffs/conditions';
import { parseNumber } from '../../web/core/base/parse';
import { readNumber } from '../../web/core/base/typed-number';
import { REAL_SHAPE, TOY_SHAPE } from '../../web/core/schemes/threebears/model/shape';
import { parseOperand, readOperand } from '../../web/core/schemes/threebears/operands';
import { argumentText, unambiguous } from '../../web/ui/programs/argument-fields';
import { refusal } from '../support/refusal';

const { appRamBytes: RAM, timeLimitMs: TIME, volts: VOLTS, milliamps, clockMHz } = QUANTITIES;

describe('a whole number', () => {
  it.each([
    ...['1024', '1,024', '1 024', '1\u2009024', '1\u00a0024', '1\u202f024', "1'024", '1’024'],
    ...['1_024', '10_24', '１０２４', '１，０２４', '\ufeff 1024\t\r\n', '\u200e1024', '+1024'],
    ...['1.024e3', '1,024e3', '1.024E+03', '0x400', '0b100_0000_0000', '1024.0', '01024'],
    ...['1024 B', '1,024 bytes', '1024B', '1 KB', '1KiB', '1,0 kB'],
  ])('%j is 1024', (text) => expect(readNumber(text, RAM)).toBe(1024));

  it.each([
    ['1,000,000', 1e6],
    ['1.000.000', 1e6],
    ['10,00,000', 1e6],
    ['1,5 KB', 1536],
    ['0x1b', 27],
    ['−0', 0],
  ])('%j is %d', (text, value) => expect(readNumber(text, RAM)).toBe(value));

  it.each([
    ...[
      '',
      '1,',
      '1.',
      '1,0',
      '1,02',
      '20,00',
      '1,0240',
      '0,024',
      '1,5',
      '1.5',
      '1 2',
      '1,024 000',
    ],
    ...['-1', '−1', '–1', '－１', '10²', '½', '1e', '1e999', 'Infinity', '1024 ms', '2k', '31415a'],
    ...['1,000,001', '1__0', '_1', '0x', '1 constructor', '1'.repeat(5000)],
  ])('case %# is refused with the range', (text) => {
    expect(refusal(() => readNumber(text, RAM))).toContain(
      'is not a whole number from 0 to 1,000,000 bytes.',
    );
  });
});

describe('a decimal number', () => {
  it.each([
    ['3,3', VOLTS, 3.3],
    ['3.3 V', VOLTS, 3.3],
    ['３．３', VOLTS, 3.3],
    [',9', VOLTS, 0.9],
    ['3300 mV', VOLTS, 3.3],
    ['3,300', VOLTS, 3.3],
    ['7,373', clockMHz, 7.373],
    ['7 372 800 Hz', clockMHz, 7.3728],
    ['0,125', TIME, 0.125],
    ['1.024', TIME, 1.024],
    ['1234,567', TIME, 1234.567],
    ['1,024.5', TIME, 1024.5],
    ['1.024,5', TIME, 1024.5],
    ['1 024,5', TIME, 1024.5],
    ['1,024,000', TIME, 1_024_000],
    ['1.1 s', TIME, 1100],
    ['2,5e−1', TIME, 0.25],
    ['500 µA', milliamps, 0.5],
  ])('%j is read', (text, range, value) => expect(readNumber(text, range)).toBe(value));

  it.each(['3,3,3', '3.3.3', '3,3 mA', '3,'])('%j is refused', (text) => {
    expect(refusal(() => readNumber(text, VOLTS))).toContain('is not a number from 0.5 to 12 V');
  });
});

it.each([
  ['1.024', RAM, 'could mean 1024 or 1.024. Type 1024 if'],
  ['20.000', RAM, 'could mean 20000 or 20. Type the one'],
  ['1,024', TIME, 'could mean 1024 or 1.024. Type the one'],
  ['1,500', milliamps, 'could mean 1500 or 1.5.'],
  ['1,024 KB', RAM, 'could mean 1024 or 1.024.'],
])('both readings of %j are named', (text, range, message) => {
  expect(refusal(() => readNumber(text, range))).toContain(message);
});

it('links and flags read as fields do, but keep what they have always meant', () => {
  const whole = (text: string) => parseNumber(text, 0, 1e6);
  expect(['1.000', '1.', '0o17', '1e3', '20,000'].map(whole)).toEqual([1, 1, 15, 1000, 20_000]);
  expect(parseNumber('3,3', 0.5, 12, false)).toBe(3.3);
  expect(refusal(() => parseNumber('2,000', 0, 1e9, false))).toContain('could mean 2000 or 2.');
  expect(parseOperand('31415a', 'a', TOY_SHAPE)).toBe(0x31415an);
});

it('a budget may have commas in its numbers as well as between them', () => {
  expect(parseBudgets('cycles=1,000,000,ram=2 048, flash=1.5e3')).toEqual([
    { name: 'cycles', limit: 1e6 },
    { name: 'ram', limit: 2048 },
    { name: 'flash', limit: 1500 },
  ]);
  expect(refusal(() => parseBudgets('cycles=1,00'))).toContain('with a whole number');
});

it('a variance may have a decimal comma', () => {
  expect(['1,5', '1,125', '３／２', '9 / 16'].map(parseVariance)).toEqual([192, 144, 192, 72]);
  expect(refusal(() => parseVariance('1.7'))).toContain('a multiple of 1/32');
});

describe('an operand in a field', () => {
  it.each([
    ['31,415,926', 31415926n],
    ['3141\u00a05926', 31415926n],
    ['０ｘ31415a', 0x31415an],
  ])('%j is read', (text, value) => expect(readOperand(text, 'a', TOY_SHAPE)).toBe(value));

  it.each([
    ['12,5', 'a comma only between thousands'],
    ['12.500', 'It takes no point'],
    ['31415a', 'begin with 0x for hex'],
    ['1e9', 'must be a whole number'],
    ['314159265358979', 'out of range'],
  ])('%j is refused', (text, message) => {
    expect(refusal(() => readOperand(text, 'a', TOY_SHAPE))).toContain(message);
  });

  it('may be long hex without its 0x', () => {
    expect(readOperand('ff\n'.repeat(390), 'a', REAL_SHAPE)).toBe(2n ** 3120n - 1n);
  });
});

it("a function's arguments are read the same way", () => {
  const typed = (start: string, text: string) =>
    argumentText({ label: '', usual: '', start }, text);
  expect(typed('public:', '1,024')).toBe('public:1024');
  expect(typed('f32:', '−2,5')).toBe('f32:-2.5');
  expect(refusal(() => typed('f32:', '1,024'))).toContain('could mean');
  for (const line of ['public:1,100', 'f32:1,5']) {
    expect(refusal(() => unambiguous(line))).toContain('one number or several arguments');
  }
  expect(unambiguous('secret:16,16,\u00a0256')).toBe('secret:16,16, 256');
});
