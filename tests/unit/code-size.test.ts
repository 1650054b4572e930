import { expect, it } from 'vitest';
import { reachableCodeBytes } from '../../web/core/program/code-size';
import { functionOf } from '../support/assemble';

it.each([
  ['nothing after RET', 'ret; nop', 2],
  ['a callee once', 'call g; rcall g; ret; unused: nop; g: ret', 10],
  ['both ways of a branch', 'breq .far; ret; nop; .far: nop; ret', 8],
  ['what follows a skipped RET', 'sbrc r0, 0; ret; nop; ret', 8],
  ['what follows a skipped two-word jump', 'cpse r0, r1; jmp g; ret; nop; g: ret', 10],
  ['an address word as no instruction', 'lds r0, 0x9509; ret', 6],
  ['recursion once', 'rcall f; ret', 4],
  ['no size past an indirect call', 'icall; ret', undefined],
  ['no size past an indirect jump', 'rjmp g; g: ijmp', undefined],
])('counts %s', (_, source, bytes) => {
  expect(reachableCodeBytes(functionOf(source), 'f')).toBe(bytes);
});
