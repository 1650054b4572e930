/** Times all that a user waits for: start-up, the run, and making the result. */
import { toHex } from '../../../web/core/base/bytes';
import { checkCall } from '../../../web/core/analysis/leaks/check';
import { Profiler } from '../../../web/core/analysis/profile/profiler';
import { DEFAULT_MAX_CYCLES, Run } from '../../../web/core/run/run';
import { finish } from '../../../web/core/run/sliced';
import { programOf } from '../../support/assemble';
import { image, runOnChip } from '../../support/assets';
import { contend } from '../contender';
import { decapsulation } from '../decapsulation';

/** One decapsulation of an image, or a profile of an endless program up to a limit. */
export type OurJob =
  | { readonly use: 'measure' | 'profile' | 'check'; readonly image: string }
  | { readonly maxCycles: number };

/** Recursion, stores all over SRAM, and a timer's interrupt. */
const ENDLESS = `vectors: rjmp main; .org 0x24; rjmp tick; .org 0x46
  main: ldi r16, 1; sts 0x6e, r16; ldi r16, 2; out 0x25, r16; sei
  .round: inc r18; mov r16, r18; andi r16, 7; inc r16; rcall descend; rjmp .round
  descend: push r16; rcall fill; dec r16; breq .out; rcall descend; .out: pop r16; ret
  fill: andi r27, 0x1f; ori r27, 1; ldi r17, 12; .next: mul r17, r18; st X+, r0; dec r17; brne .next; ret
  tick: push r0; pop r0; reti`;

function profiledCycles(profiler: Profiler, maxCycles: number): number {
  finish(profiler.run.until(maxCycles));
  return profiler.profile().cycles;
}

contend((job: OurJob) => {
  if ('maxCycles' in job) {
    const profiler = new Profiler(new Run(programOf(ENDLESS)));
    return () => ({ cycles: profiledCycles(profiler, job.maxCycles) });
  }
  const subject = image(job.image);
  const { program, host } = subject;
  const { inputs, call } = decapsulation(subject);
  return {
    measure() {
      const { cycles, outputs } = runOnChip(subject, 'decaps', inputs);
      return { cycles, output: toHex(outputs.ss) };
    },
    profile() {
      const run = new Run(program, call);
      const cycles = profiledCycles(new Profiler(run, host.scheme), DEFAULT_MAX_CYCLES);
      return { cycles, output: toHex(run.read(0)) };
    },
    check: () => ({ cycles: finish(checkCall(program, call, DEFAULT_MAX_CYCLES)).cycles }),
  }[job.use];
});
