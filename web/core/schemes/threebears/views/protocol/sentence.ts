/** One sentence for any cycle of an operation. */
import { toHex } from '../../../../base/bytes';
import { formatAddress, formatCount, plural } from '../../../../base/format';
import { OPERATION_LABELS } from '../../../../run/kem/operations';
import { largestDigit } from '../../model/digits';
import { ALIGNED_BYTES, DIGITS, ELEMENT_BYTES } from '../../model/field';
import { macsOf } from '../macs';
import { describeCode, describeMargins, describeNibbles } from './code-word-sentence';
import type { HashScene, ProtocolScene, Results, Sponge } from './data';
import type { StoryMoment } from './moment';
import { describeElement, letterOf } from './names';
import { verdictAt } from './results';
import { KECCAK_ROUNDS, RATE_BYTES } from './sponge';
import type { OutputStep, SampleStep, Step, WriteStep } from './steps';

export function sentenceAt(moment: StoryMoment, scene: ProtocolScene): string {
  const { step, running, story } = moment;
  if (!step) return describePlan(moment);
  const now = describeScene(moment, step, scene);
  if (running) return now;
  const next = story.steps.at(story.steps.indexOf(step) + 1);
  const warning = step.agrees ? '' : ' The model disagrees.';
  return `${now}${warning}${next ? ` Next: ${announce(next, story)}.` : ''}`;
}

function describeScene(moment: StoryMoment, step: Step, scene: ProtocolScene): string {
  switch (scene.kind) {
    case 'hash':
      return describeHash(moment, scene);
    case 'margins':
      return describeMargins(scene);
    case 'code':
      return describeCode(scene, moment.running);
    case 'nibbles':
      return describeNibbles(scene, verdictAt(moment));
    case 'board':
      if (scene.aside.kind === 'results') return describeWipe(moment, scene.aside);
      if (scene.aside.kind === 'sponge' && step.kind === 'sample')
        return describeSampling(moment, step, scene.aside);
      return 'terms' in step && step.kind !== 'sample' ? describeWork(moment, step) : '';
  }
}

function describePlan({ run, story }: StoryMoment): string {
  const { op, cycles, spans } = run.result;
  const permutations = spans.filter(({ phase }) => phase.work === 'hashing').length;
  const first = story.steps.at(0);
  return (
    `${OPERATION_LABELS[op]} will take ${formatCount(cycles)} cycles, nearly all in ` +
    `${plural(macsOf(run).length, 'MAC')} and ${plural(permutations, 'Keccak permutation')}.` +
    (first ? ` Step forward to ${announce(first, story)}.` : '')
  );
}

function announce(step: Step, { reference }: StoryMoment['story']): string {
  switch (step.kind) {
    case 'sample':
      return `${letterOf(step.name) === 'M' ? 'expand' : 'sample'} ${step.name}`;
    case 'load':
      return `copy in ${step.name}`;
    case 'mac':
    case 'add':
      return `add ${step.terms.at(-1)} to ${step.name}`;
    case 'reduce':
    case 'compare':
      return `${step.kind} ${step.name}`;
    case 'store':
      return `write out ${step.name}`;
    case 'hash':
      return `derive the ${step.name}`;
    case 'encode':
      return 'add check bits';
    case 'hide':
      return `make the ${reference.wordBits} nibbles`;
    case 'read':
      return `read the ${reference.wordBits} bits`;
    case 'correct':
      return 'look for errors';
    case 'wipe':
      return 'wipe the stack';
  }
}

function describeSponge({ mode, round, absorbed, squeezed, permutations }: Sponge): string {
  switch (mode) {
    case 'loading':
      return 'the sponge is loading its starting state from flash';
    case 'absorbing':
      return `the sponge has absorbed ${absorbed.done} of ${plural(absorbed.total, 'input byte')}`;
    case 'padding':
      return `all ${absorbed.total} input bytes are in, and the sponge pads its ${RATE_BYTES}-byte block`;
    case 'permuting':
      return `Keccak permutation ${permutations.done} of ${permutations.total} stirs the sponge, in round ${(round ?? 0) + 1} of ${KECCAK_ROUNDS}`;
    case 'squeezing':
    case 'done':
      return `the sponge has given ${squeezed.done} of ${plural(squeezed.total, 'output byte')}`;
  }
}

function describeSampling(
  { story, running }: StoryMoment,
  step: SampleStep,
  sponge: Sponge,
): string {
  const { name, address, digits } = step;
  if (!running) {
    return `${name} is in RAM at ${formatAddress(address)}: ${DIGITS} digits, none further than ${largestDigit(digits)} from zero.`;
  }
  const again = story.steps.some(
    (other) => other.kind === 'sample' && other.name === name && other.start < step.start,
  );
  const verb = letterOf(name) === 'M' ? 'Expanding' : 'Sampling';
  const what = again ? ' again, as it was dropped to save RAM' : `, ${describeElement(name)}`;
  return `${verb} ${name}${what}: ${describeSponge(sponge)}.`;
}

function describeHash({ running }: StoryMoment, { sponge, inputs, output }: HashScene): string {
  if (!running) {
    return `The ${output.label} is ready: ${plural(output.bytes.length, 'byte')}, starting ${toHex(output.bytes.subarray(0, 4))}.`;
  }
  const from = inputs.map(({ label }) => label).join(' and ');
  return `Hashing the ${from} into the ${output.label}: ${describeSponge(sponge)}.`;
}

function describeWork(
  { run, running, cycle }: StoryMoment,
  step: Exclude<WriteStep, SampleStep> | OutputStep,
): string {
  const { name, terms, start, end } = step;
  const message = letterOf(name) === 'A' ? 'public key' : 'capsule';
  switch (step.kind) {
    case 'load':
      return running
        ? `Copying the ${ELEMENT_BYTES} bytes of ${name} from the ${message} into a ${ALIGNED_BYTES}-byte buffer, in the aligned form that the MAC needs.`
        : `${name} is in RAM at ${formatAddress(step.address)}, in aligned form.`;
    case 'mac':
    case 'add': {
      if (!running) return `${name} now holds ${terms.join(' + ')}.`;
      if (step.kind === 'add') return `Adding the noise ${terms.at(-1)} to ${name}, byte by byte.`;
      const number = macsOf(run).findIndex(({ startCycle }) => startCycle === start) + 1;
      return `MAC ${number} of ${macsOf(run).length} adds the 3120-bit product ${terms.at(-1)} to ${name}, ${describeElement(name)}: ${formatCount(cycle - start)} of ${formatCount(end - start)} cycles done.`;
    }
    case 'reduce':
      return running
        ? `Reducing ${name} modulo N. It may be as large as 2N, so N is subtracted once or not at all, in the same ${formatCount(end - start)} cycles.`
        : `${name} is now below N.`;
    case 'store':
      return running
        ? `Writing ${name} into the ${message} as ${ELEMENT_BYTES} bytes, without the zero and carry bytes.`
        : `${name} is in the ${message}, so its buffer is free.`;
    case 'compare':
      return running
        ? `Comparing all ${ELEMENT_BYTES} bytes of ${name} with those that arrived, without stopping at a difference.`
        : `${name} ${step.differs ? 'differs from' : 'is the same as'} the ${name.replace('′', '')} that arrived.`;
  }
}

function describeWipe(moment: StoryMoment, { wiped, outputs }: Results): string {
  if (moment.running) {
    return `Wiping the stack, so that no secret stays in RAM: ${formatCount(wiped.done)} of ${formatCount(wiped.total)} bytes are zero.`;
  }
  const { op, cycles } = moment.run.result;
  const made = outputs.map(({ label }) => `the ${label.toLowerCase()}`).join(' and ');
  const check = outputs.every(({ agrees }) => agrees) ? 'agrees' : 'disagrees';
  const rejected = verdictAt(moment)?.rejected
    ? ' The capsule was rejected, so this is the rejection secret.'
    : '';
  return `${OPERATION_LABELS[op]} has returned ${made} after ${formatCount(cycles)} cycles, and the model ${check}.${rejected}`;
}
