/** Profiles in a process of its own, where memory and compiled code are the profiler's alone. */
import { toHex } from '../../../web/core/bytes';
import { callOf } from '../../../web/core/kem/calls';
import { operationOf } from '../../../web/core/kem/operations';
import { completeInputs, DEFAULT_SEED } from '../../../web/core/kem/seed';
import { Profiler } from '../../../web/core/profile/profiler';
import { DEFAULT_MAX_CYCLES, Run } from '../../../web/core/run/run';
import { finish } from '../../../web/core/run/sliced';
import { programOf } from '../../support/assemble';
import { image } from '../../support/assets';

/** One decapsulation of an image, or an endless program up to a limit. */
export type ProfileJob = { readonly image: string } | { readonly maxCycles: number };

export interface ProfileTiming {
  readonly cycles: number;
  /** For the endless program it is processor time, which a busy machine changes less. */
  readonly milliseconds: number;
  readonly peakMegabytes: number;
  readonly output?: string;
}

/** Recursion, stores all over SRAM, and a timer's interrupt. */
const ENDLESS = `vectors: rjmp main; .org 0x24; rjmp tick; .org 0x46
  main: ldi r16, 1; sts 0x6e, r16; ldi r16, 2; out 0x25, r16; sei
  .round: inc r18; mov r16, r18; andi r16, 7; inc r16; rcall descend; rjmp .round
  descend: push r16; rcall fill; dec r16; breq .out; rcall descend; .out: pop r16; ret
  fill: andi r27, 0x1f; ori r27, 1; ldi r17, 12; .next: mul r17, r18; st X+, r0; dec r17; brne .next; ret
  tick: push r0; pop r0; reti`;

function start(job: ProfileJob): Profiler {
  if ('maxCycles' in job) return new Profiler(new Run(programOf(ENDLESS)));
  const { program, host } = image(job.image);
  const operation = operationOf(host.scheme, 'decaps');
  const call = callOf(operation, completeInputs(host, 'decaps', DEFAULT_SEED));
  return new Profiler(new Run(program, call), host.scheme);
}

process.on('message', (job: ProfileJob) => {
  const [began, used] = [performance.now(), process.cpuUsage()];
  const profiler = start(job);
  finish(profiler.run.until('maxCycles' in job ? job.maxCycles : DEFAULT_MAX_CYCLES));
  const { cycles } = profiler.profile();
  process.send?.({
    cycles,
    milliseconds: 'image' in job ? performance.now() - began : process.cpuUsage(used).user / 1000,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    output: 'image' in job ? toHex(profiler.run.read(0)) : undefined,
  } satisfies ProfileTiming);
});
process.send?.('ready');
