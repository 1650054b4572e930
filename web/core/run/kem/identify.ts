/** Gives a program its entry points and the host build that checks them. */
import { symbolNamed } from '../../program/names';
import type { Program } from '../../program/program';
import { loadHost, type ReadAsset } from '../catalogue';
import { finishInSlices, type Progress } from '../sliced';
import type { Subject } from '../subject';
import { describeRandomised, describeUnchosen, namespaceOf, namespaceWith } from './namespaces';
import type { Firmware } from './operation-run';
import { isKemOperation } from './operations';
import { byLikelihood, recognise } from './recognise';
import type { RecipeBook } from './recipe';
import type { Scheme } from './scheme';

/** Where the prebuilt files are kept, and the schemes that a program may compute. */
export interface Library {
  readonly read: ReadAsset;
  /** Of two that are as likely for a file, the earlier is tried first. */
  readonly schemes: readonly Scheme[];
  /** Loaded only when a design is to be built. */
  readonly recipes: () => Promise<RecipeBook>;
  /** Awaited between slices while a scheme is recognised. It may throw to give up. */
  readonly between?: (progress: Progress) => unknown;
}

/** Whether the caller will make only the subject's own call, or may call every entry point. */
export type Wanted = 'called' | 'all';

export interface Identified extends Firmware {
  /** Whether neither a name nor an answer gave its scheme, so that the host build may be wrong. */
  readonly schemeGuessed: boolean;
}

/** To call an entry point by name is to choose its namespace. */
function namespaceCalled(program: Program, { call, function: name }: Subject): string | undefined {
  const called = call?.name ?? name;
  return called && namespaceWith(program, symbolNamed(program, called))?.name;
}

/** Without a `known` scheme, it runs the program to find one, but only if a KEM function is wanted. */
export async function identify(
  loaded: Program,
  known: Scheme | undefined,
  subject: Subject,
  { read, schemes, between }: Library,
  wanted: Wanted,
): Promise<Identified> {
  const { op, args = [] } = subject;
  const called = wanted === 'called' ? namespaceCalled(loaded, subject) : undefined;
  const chosen = { ...loaded, namespace: called ?? subject.namespace };
  const hasKem = Object.keys(namespaceOf(chosen)?.symbols ?? {}).length > 0;
  const lack = wanted === 'all' && (describeUnchosen(chosen) ?? describeRandomised(chosen));
  const missing = lack ? [{ kind: 'missing-entry-point', message: lack }] : [];
  const program = { ...chosen, warnings: [...chosen.warnings, ...missing] };
  if (known) return { program, host: await loadHost(read, known), schemeGuessed: false };

  // A streaming scheme gives its plain twin's messages, so only the program's word tells them apart.
  const possible = schemes.filter(
    (it) =>
      (!it.streams || program.keyPlace === 'port') &&
      (wanted === 'all' || !op || it.operations.includes(op)),
  );
  const likely = byLikelihood(program, possible);
  const callsKem = op ? isKemOperation(op) : called !== undefined && args.length === 0;
  if (!hasKem || !(wanted === 'all' || callsKem)) {
    return { program, host: await loadHost(read, likely[0]), schemeGuessed: true };
  }
  const hosts = await Promise.all(likely.map((scheme) => loadHost(read, scheme)));
  const { host, doubt } = await finishInSlices(recognise(program, hosts), between);
  const warnings = doubt ? [...program.warnings, doubt] : program.warnings;
  return { program: { ...program, warnings }, host, schemeGuessed: doubt !== undefined };
}
