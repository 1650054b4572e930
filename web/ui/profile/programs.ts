/** Everything that can be profiled, and how a link's subject becomes a run's source. */
import { knowsStaticData } from '../../core/avr/program';
import { imageLabel, imageNamed, type ExampleEntry, type ImageEntry } from '../../core/catalogue';
import { printable } from '../../core/errors';
import { OPERATION_LABELS } from '../../core/kem/operations';
import { libraryOf } from '../../core/kem/schemes';
import { operationsOf, type Origin, type Subject } from '../../core/links/profile-link';
import { splitArguments } from '../../core/run/arguments';
import { pin, resolveSubject } from '../../core/run/resolve';
import type { PinnedSubject } from '../../core/run/subject';
import { assetsAt } from '../../worker/assets';
import { EXAMPLE as LEAKY } from '../checks/example';
import { imageCaveats } from '../present/caveats';
import { sameOrigin, type LocalFile } from './local-files';

export interface Programs {
  readonly images: readonly ImageEntry[];
  readonly examples: readonly ExampleEntry[];
  readonly files: readonly LocalFile[];
}

export function fileOf({ files }: Programs, origin: Origin): LocalFile | undefined {
  return files.find((file) => sameOrigin(file.origin, origin));
}

export function exampleOf({ examples }: Programs, origin: Origin): ExampleEntry | undefined {
  return examples.find(({ id }) => origin.kind === 'example' && id === origin.name);
}

export function staticDataKnown(programs: Programs, origin: Origin): boolean {
  const file = fileOf(programs, origin);
  return !file || knowsStaticData((file.saved?.subject.origin ?? file).bytes);
}

export function programLabel(programs: Programs, origin: Origin): string {
  if (origin.kind === 'image') return imageLabel(imageNamed(programs.images, origin.name));
  if (origin.kind !== 'file') return exampleOf(programs, origin)?.label ?? origin.name;
  const namesakes = programs.files.filter((file) => file.origin.name === origin.name);
  return namesakes.length > 1 ? `${origin.name} (${origin.sum})` : origin.name;
}

export function subjectLabel(programs: Programs, { origin, op, functionName }: Subject): string {
  const what = op ? OPERATION_LABELS[op] : functionName;
  return programLabel(programs, origin) + (what ? `, ${what}` : '');
}

/** What goes with a picture of its run. */
export function subjectCaveats(programs: Programs, subject: Subject): string[] {
  const { origin, op, functionName } = subject;
  if (origin.kind !== 'image') return [`${printable(subjectLabel(programs, subject))}.`];
  const what = op ? OPERATION_LABELS[op] : printable(functionName ?? 'main');
  return [`${what}.`, ...imageCaveats(imageNamed(programs.images, origin.name), op ?? what)];
}

/** Another program, run in the same way as far as it can be. */
export function withOrigin(programs: Programs, subject: Subject, origin: Origin): Subject {
  const { seed, functionName, args } = subject;
  if (origin.kind === 'image') {
    const offered = operationsOf(imageNamed(programs.images, origin.name));
    return { origin, seed, op: offered.find((op) => op === subject.op) ?? offered[0] };
  }
  // Its `main` does nothing.
  if (origin.kind === 'example' && origin.name === LEAKY.id)
    return { origin, seed, functionName: LEAKY.leaky, args: LEAKY.args };
  const rebuilt = origin.kind === subject.origin.kind && origin.name === subject.origin.name;
  const mcu = fileOf(programs, origin)?.mcu;
  return rebuilt ? { origin, seed, mcu, functionName, args } : { origin, seed, mcu };
}

export async function loadSource(programs: Programs, subject: Subject): Promise<PinnedSubject> {
  const file = fileOf(programs, subject.origin);
  if (file?.saved) return file.saved.subject;
  const { functionName, args = '', mcu = file?.mcu } = subject;
  const origin = file ? { ...file.origin, bytes: file.bytes } : subject.origin;
  const wanted = {
    ...subject,
    origin,
    mcu,
    function: functionName,
    args: functionName ? splitArguments(args) : [],
  };
  return pin(await resolveSubject(wanted, libraryOf(assetsAt(document.baseURI))));
}
