/** The constant-time check of the checkout that its argument names. */
import { join } from 'node:path';
import { image } from '../../support/assets';
import { contend } from '../contender';
import { decapsulation } from '../decapsulation';

export interface EarlierJob {
  readonly image: string;
}

const load = (path: string) => import(join(process.argv[2], 'web/core', path));
const { loadProgram } = await load('avr/program.ts');
const { checkCall } = await load('leaks/check.ts');
const { finish } = await load('leaks/sliced.ts');

contend((job: EarlierJob) => {
  const subject = image(job.image);
  const program = loadProgram(subject.bytes, subject.id, subject.mcu);
  const { call } = decapsulation(subject);
  return () => ({ cycles: finish(checkCall(program, call, Infinity)).cycles });
});
