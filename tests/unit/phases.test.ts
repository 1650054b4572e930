import { expect, it } from 'vitest';
import { PhaseRecorder, summariseWork, type Phase, type Span } from '../../web/core/run/phases';
import { functionOf, TINY_MAX_CYCLES } from '../support/assemble';
import { startCall } from '../support/calls';

const PHASES: Phase[] = [
  { symbol: 'hash', label: 'Hash', work: 'hashing' },
  { symbol: 'mac', label: 'MAC', work: 'arithmetic' },
  { symbol: 'sample', label: 'Sample', work: 'other' },
];

function spansOf(source: string, untilCycle = TINY_MAX_CYCLES): Span[] {
  const { machine } = startCall(functionOf(source), 'f', []);
  const recorder = new PhaseRecorder(machine, PHASES);
  machine.run(untilCycle);
  return recorder.spans;
}

function describeSpan({ phase, depth, startCycle, endCycle }: Span): string {
  return `${'>'.repeat(depth)}${phase.symbol} ${startCycle}-${endCycle}`;
}

const NESTED = 'rcall sample; rcall mac; ret; sample: rcall hash; ret; hash: nop; ret; mac: ret';

it.each([
  ['nested calls', NESTED, ['sample 3-15', '>hash 6-11', 'mac 18-22']],
  ['repeated calls', 'rcall mac; rcall mac; ret; mac: ret', ['mac 3-7', 'mac 10-14']],
  ['a tail call', 'rcall sample; ret; sample: rjmp hash; hash: ret', ['sample 3-9', '>hash 5-9']],
  [
    'a loop to the first instruction',
    'ldi r18, 2; rcall mac; ret; mac: dec r18; brne mac; ret',
    ['mac 4-13'],
  ],
  [
    'a call to a function that is no phase',
    'rcall mac; ret; mac: rcall g; ret; g: ret',
    ['mac 3-14'],
  ],
])('records %s', (_, source, spans) => {
  expect(spansOf(source).map(describeSpan)).toEqual(spans);
});

it('ends open spans at the current cycle', () => {
  expect(spansOf(NESTED, 7).map(describeSpan)).toEqual(['sample 3-7', '>hash 6-7']);
});

it('shares all cycles between hashing, arithmetic and the rest', () => {
  expect(summariseWork(spansOf(NESTED), 26)).toEqual({
    hashing: { cycles: 5, calls: 1 },
    arithmetic: { cycles: 4, calls: 1 },
    other: { cycles: 17, calls: 0 },
  });
});
