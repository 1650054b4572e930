import { expect, it } from 'vitest';
import { trackCall } from '../../web/core/analysis/leaks/check';
import { disguisedSecrets, secretsLeft } from '../../web/core/analysis/verdict/wiping';
import type { Call } from '../../web/core/run/call';
import { finish } from '../../web/core/run/sliced';
import { functionOf, TINY_MAX_CYCLES } from '../support/assemble';

/** It stores zero at one of four secret places in its second buffer, and then does `rest`. */
function leftBy(rest: string): number {
  const program = functionOf(
    `movw r26, r24; ld r18, X; mov r19, r18; andi r19, 3; movw r30, r22; add r30, r19; st Z, r1;
     ${rest}; ldi r18, 0; ldi r19, 0; ldi r30, 0; cp r1, r1; ret`,
  );
  const call: Call = {
    name: 'f',
    args: [
      { kind: 'secret', bytes: Uint8Array.of(0) },
      { kind: 'public', bytes: new Uint8Array(4) },
    ],
  };
  const tracker = finish(trackCall(program, call, TINY_MAX_CYCLES));
  expect(tracker.shadow.bounds).toBeDefined();
  return secretsLeft(tracker, finish(disguisedSecrets(tracker, call, TINY_MAX_CYCLES))).length;
}

it('finds a leftover that happens to be zero, in a function that stores to a secret address', () => {
  expect(leftBy('nop')).toBe(0);
  expect(leftBy('push r18; pop r18')).toBe(1);
});
