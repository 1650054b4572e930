import { resolveProgram, type Library } from '../../core/run/resolve';
import type { Sliced } from '../../core/run/sliced';
import type { Subject } from '../../core/run/subject';
import { stopwatchOn, timingAttack, type Attack } from '../../core/teaching/timing-attack';

export class Attacks {
  constructor(private readonly library: Library) {}

  /** Against the program's function `name`, which compares `secret` with a guess. */
  async byTiming(
    subject: Subject,
    name: string,
    secret: Uint8Array,
  ): Promise<Sliced<Attack, Attack>> {
    const { program } = await resolveProgram(subject, this.library);
    return timingAttack(stopwatchOn(program, name, secret), secret.length);
  }
}
