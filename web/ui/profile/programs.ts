/** Everything that can be profiled, and how a link's subject becomes a run's source. */
import { knowsStaticData, loadProgram, type Program } from '../../core/avr/program';
import {
  imageLabel,
  imageNamed,
  imageWithBytes,
  loadHost,
  type ExampleEntry,
  type ImageEntry,
} from '../../core/catalogue';
import { InputError, quoted } from '../../core/errors';
import { operationIn } from '../../core/kem/calls';
import { OPERATION_LABELS } from '../../core/kem/operations';
import { likelyScheme, schemeNamed } from '../../core/kem/schemes';
import { completeInputs } from '../../core/kem/seed';
import {
  operationsOf,
  parseArguments,
  type Origin,
  type Subject,
} from '../../core/links/profile-link';
import { operationCalled, startOf as startOfOperation } from '../../core/profile/open';
import type { RunSource } from '../../core/profile/types';
import { assetsAt } from '../../worker/assets';
import { EXAMPLE as LEAKY } from '../checks/example';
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
  return !file || knowsStaticData((file.saved?.source ?? file).bytes);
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

function startOf({ functionName, args = '', seed }: Subject): Pick<RunSource, 'start' | 'values'> {
  if (functionName === undefined) return { start: { kind: 'reset' } };
  const parsed = parseArguments(args, seed);
  const buffers = parsed.map((arg) => (arg.kind === 'value' ? new Uint8Array() : arg.bytes));
  const values = parsed.flatMap((arg, i) =>
    arg.kind === 'value' ? [[i, arg.value] as const] : [],
  );
  return {
    start: { kind: 'call', name: functionName, args: buffers },
    values: Object.fromEntries(values),
  };
}

/** A call of an entry point that reads the public key from EEPROM finds the seed's key there. */
async function withStoredKey(
  source: RunSource,
  program: Program,
  seed: string,
): Promise<RunSource> {
  const { start, scheme } = source;
  if (start.kind !== 'call' || !scheme) return source;
  if (!operationCalled(schemeNamed(scheme), start.name, program.keyPlace)?.inEeprom) return source;
  const host = await loadHost(assetsAt(document.baseURI), scheme);
  return { ...source, start: { ...start, eeprom: completeInputs(host, 'encaps', seed).pk } };
}

export async function loadSource(programs: Programs, subject: Subject): Promise<RunSource> {
  const { origin, seed, mcu } = subject;
  const read = assetsAt(document.baseURI);
  if (origin.kind === 'image') {
    const image = imageNamed(programs.images, origin.name);
    const { scheme } = image;
    const [bytes, host] = await Promise.all([
      read(`firmware/${image.file}`),
      loadHost(read, scheme),
    ]);
    const program = loadProgram(bytes, image.id, image.mcu, image.publicKey);
    const operation = operationIn(program, host.scheme, subject.op ?? operationsOf(image)[0]);
    const start = startOfOperation(operation, completeInputs(host, operation.name, seed));
    return { name: image.id, bytes, mcu: image.mcu, scheme, start };
  }
  const example = exampleOf(programs, origin);
  if (example) {
    return {
      name: example.id,
      bytes: await read(`firmware/${example.file}`),
      mcu: example.mcu,
      scheme: programs.images.find(({ id }) => id === example.image)?.scheme,
      ...startOf(subject),
    };
  }
  const file = fileOf(programs, origin);
  if (!file) throw new InputError(`There is no ${origin.kind} ${quoted(origin.name)}.`);
  if (file.saved) return file.saved.source;
  const given = { name: origin.name, bytes: file.bytes, mcu: mcu ?? file.mcu };
  const program = loadProgram(given.bytes, given.name, given.mcu);
  const scheme =
    imageWithBytes(programs.images, given.bytes)?.scheme ?? likelyScheme(program)?.name;
  return withStoredKey({ ...given, scheme, ...startOf(subject) }, program, seed);
}
