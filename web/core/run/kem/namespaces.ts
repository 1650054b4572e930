/** Finds a program's KEM entry points, under whatever prefix or C++ namespace its author gave them. */
import { groupBy } from '../../base/collections';
import { InputError, quoted } from '../../base/errors';
import { oncePer } from '../../base/memo';
import type { ElfSymbol } from '../../program/elf';
import type { Program } from '../../program/program';
import { KEM_OPERATIONS, type KemOperation } from './entry-points';

/** What the set with no prefix is called. */
const PLAIN = 'crypto_kem';

export interface Namespace {
  /** Such as `PQCLEAN_MLKEM512_CLEAN`. */
  readonly name: string;
  readonly symbols: Readonly<Partial<Record<KemOperation, string>>>;
  /** The names of the functions that draw their own coins, and so cannot stand in. */
  readonly randomised: readonly string[];
}

/** A function whose name is that of an entry point. */
interface Lookalike {
  readonly symbol: ElfSymbol;
  readonly readable: string;
  readonly namespace: string;
  readonly op: KemOperation;
  readonly randomised: boolean;
  /** No other kind of function has such a name, as `aes_dec` shows that one may. */
  readonly telling: boolean;
}

const ENTRY_NAME = /^(?:(.*?)(?:_|::))??(crypto_kem_)?(keypair|enc|dec)(?:aps)?(_derand)?$/;
/** A quick first test. A C++ name is read from its function, which may go by another symbol. */
const HAS_A_VERB = /^_Z|keypair|enc|dec/;
const OPERATION_OF = { keypair: 'keygen', enc: 'encaps', dec: 'decaps' } as const;
/** The encryption inside a KEM, and its streaming form, have the same names with other arguments. */
const OTHER_ARGUMENTS = /(?:cpa|pke|_stream)$/i;
const LIKE_A_KEM = /(?:kem|kyber|bear).*dec$/i;

function lookalikesIn({ elf, functions }: Program): Lookalike[] {
  const candidates = elf.symbols.filter(({ name }) => HAS_A_VERB.test(name));
  if (candidates.length === 0) return [];
  const readableAt = new Map(functions.map(({ startBytes, name }) => [startBytes, name]));
  return candidates.flatMap((symbol) => {
    if (!symbol.section?.executable || symbol.kind === 'object') return [];
    const readable = symbol.name.startsWith('_Z')
      ? (readableAt.get(symbol.value) ?? '').replace(/\([^()]*\)$/, '')
      : symbol.name.replace(/\.lto_priv\.\d+$/, '');
    const match = ENTRY_NAME.exec(readable);
    if (!match) return [];
    const [, prefix, standard, verb, derand] = Array.from<string | undefined>(match);
    const op = OPERATION_OF[verb as keyof typeof OPERATION_OF];
    if (OTHER_ARGUMENTS.test(prefix ?? '') || (op === 'decaps' && derand)) return [];
    const randomised = op !== 'decaps' && !derand;
    const telling = Boolean(standard ?? derand);
    return [{ symbol, readable, namespace: prefix ?? PLAIN, op, randomised, telling }];
  });
}

/** Every set of KEM functions that a program has. Two names for the same functions count once. */
export const namespacesIn = oncePer((program: Program): Namespace[] => {
  const all = [...groupBy(lookalikesIn(program), ({ namespace }) => namespace).values()];
  const certain = all.filter((members) => members.some(({ telling }) => telling));
  const likely = all.filter(
    (members) =>
      KEM_OPERATIONS.every((op) => members.some((member) => member.op === op)) ||
      members.some(({ readable }) => LIKE_A_KEM.test(readable)),
  );
  const byAddresses = new Map<string, Namespace>();
  for (const members of certain.length > 0 ? certain : likely) {
    const name = members[0].namespace;
    const entries = KEM_OPERATIONS.flatMap((op) => {
      const usable = members.filter((member) => member.op === op && !member.randomised);
      return usable.find(({ telling }) => telling) ?? usable.slice(0, 1);
    });
    const key = entries.map(({ symbol }) => symbol.value).join() || name;
    if (byAddresses.has(key) && name !== PLAIN) continue;
    byAddresses.set(key, {
      name,
      symbols: Object.fromEntries(entries.map(({ op, symbol }) => [op, symbol.name])),
      randomised: members.flatMap(({ randomised, readable }) => (randomised ? readable : [])),
    });
  }
  return [...byAddresses.values()].sort((a, b) => a.name.localeCompare(b.name, 'en'));
});

const SHOWN_NAMES = 8;

function listed(namespaces: readonly Namespace[]): string {
  const names = namespaces.slice(0, SHOWN_NAMES).map(({ name }) => quoted(name, 80));
  return names.join(', ') + (namespaces.length > SHOWN_NAMES ? ', …' : '');
}

/** The one that the user named, in full or by a part that no other name has. */
function namespaceNamed(program: Program, wanted: string): Namespace {
  const all = namespacesIn(program);
  const bare = wanted.replace(/(?:_|::)(?:crypto_kem_?)?$/, '');
  const exact = all.filter(({ name }) => name === bare);
  const partly = all.filter(({ name }) => name.toLowerCase().includes(bare.toLowerCase()));
  const matches = exact.length > 0 ? exact : partly;
  if (matches.length === 1) return matches[0];
  const problem = matches.length > 0 ? 'several namespaces like' : 'no KEM in the namespace';
  const choices = all.length > 0 ? ` Choose from ${listed(all)}.` : '';
  throw new InputError(`${program.name} has ${problem} ${quoted(wanted, 80)}.${choices}`);
}

/** The set that is called. Undefined if there is none, or if the user has yet to choose. */
export function namespaceOf(program: Program): Namespace | undefined {
  if (program.namespace !== undefined) return namespaceNamed(program, program.namespace);
  const all = namespacesIn(program);
  return all.length === 1 ? all[0] : all.find(({ name }) => name === PLAIN);
}

/** The set whose entry point has this symbol. */
export function namespaceWith(program: Program, symbol: string): Namespace | undefined {
  return namespacesIn(program).find(({ symbols }) => Object.values(symbols).includes(symbol));
}

/** That a program has several sets, of which none was chosen. Undefined if that is not so. */
export function describeUnchosen(program: Program): string | undefined {
  const all = namespacesIn(program);
  if (namespaceOf(program) || all.length === 0) return undefined;
  return `${program.name} has KEM entry points in ${all.length} namespaces: ${listed(all)}. Choose one (--namespace on the command line).`;
}

export function requireOneNamespace(program: Program): void {
  const problem = describeUnchosen(program);
  if (problem) throw new InputError(problem);
}

/** What a program's randomised functions leave missing, as sentences. Undefined if nothing. */
export function describeRandomised(program: Program): string | undefined {
  const { randomised = [], symbols = {} } = namespaceOf(program) ?? {};
  const alone = randomised.filter((name) => !symbols[/keypair$/.test(name) ? 'keygen' : 'encaps']);
  if (alone.length === 0) return undefined;
  const spelt = (suffix: string): string =>
    alone.map((name) => quoted(name + suffix, 80)).join(' and ');
  return `${program.name} has ${spelt('')}, but not ${spelt('_derand')}. An answer can be checked only if the coins are given as a last argument, in place of a call of randombytes. If the sources have the _derand form, keep it with -Wl,--undefined=NAME.`;
}
