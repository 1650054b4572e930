/** The drafts of one format, and their tries. docs/using/drafts.md describes the records. */
import * as z from 'zod/mini';
import { groupBy } from '../../../core/base/collections';
import { fromDocument, toDocument, type Format } from '../../../core/base/documents';
import { messageOf } from '../../../core/base/errors';
import { newId, type Records } from './records';

const VERSION = 1;
export const MAX_TRIES = 30;

export type TryFigures = Readonly<Record<string, number | string | boolean>>;

export interface Draft<Value> {
  readonly id: string;
  readonly name: string;
  /** In milliseconds since 1970. */
  readonly savedAt: number;
  readonly value: Value;
  /** If two tabs changed a draft at once: the id of the one that this is the other text of. */
  readonly rivalOf?: string;
}

export interface Try<Value> {
  readonly id: string;
  readonly at: number;
  readonly value: Value;
  readonly figures: TryFigures;
}

/** A record that is damaged or is from a newer release. Nothing ever changes or removes it. */
export interface Unreadable {
  readonly key: string;
  readonly why: string;
  readonly text: string;
}

const common = {
  version: z.literal(VERSION),
  kind: z.string(),
  group: z.string(),
  draft: z.string(),
  at: z.number(),
  document: z.unknown(),
};
const recordSchema = z.discriminatedUnion('type', [
  z.object({ ...common, type: z.literal('draft'), name: z.string(), tab: z.string() }),
  z.object({
    ...common,
    type: z.literal('try'),
    // JSON writes an endless figure as null, which must not make the try unreadable.
    figures: z.record(z.string(), z.catch(z.union([z.number(), z.string(), z.boolean()]), NaN)),
  }),
]);

type Stored = z.infer<typeof recordSchema>;
type Entry<Value> = Stored & { readonly key: string; readonly text: string; readonly value: Value };
type Fields = { type: 'draft'; name: string; tab: string } | { type: 'try'; figures: TryFigures };

export interface Contents<Value> {
  /** Newest first. */
  readonly drafts: readonly (Draft<Value> & { readonly entry: Entry<Value> })[];
  readonly tries: readonly (Entry<Value> & Try<Value>)[];
  readonly unreadable: readonly Unreadable[];
}

export class DraftList<Value extends object> {
  /** Each record is read once, so that a value stays the same object while it is unchanged. */
  private read = new Map<string, Entry<Value> | Unreadable | undefined>();
  private lastTime = 0;

  constructor(
    private readonly records: Records,
    private readonly format: Format<Value>,
    private readonly group: string,
  ) {}

  contents({ texts } = this.records.snapshot.get()): Contents<Value> {
    const { read } = this;
    this.read = new Map(
      [...texts].map(([key, text]) => [key, read.has(key) ? read.get(key) : this.parse(key, text)]),
    );
    const found = [...this.read.values()].filter((one) => one !== undefined);
    const entries = found.filter((one) => 'value' in one).sort((a, b) => b.at - a.at);
    const byDraft = groupBy(
      entries.filter((entry) => entry.type === 'draft'),
      ({ draft }) => draft,
    );
    const drafts = [...byDraft].flatMap(([id, rivals]) => {
      const first = rivals.find(({ tab }) => tab === this.records.tab) ?? rivals[0];
      return rivals.map((entry) => ({
        entry,
        savedAt: entry.at,
        value: entry.value,
        ...(entry === first
          ? { id, name: entry.name }
          : { id: `${id}-${entry.tab}`, name: `${entry.name} (other tab)`, rivalOf: id }),
      }));
    });
    return {
      drafts: drafts.sort((a, b) => b.savedAt - a.savedAt),
      tries: entries.flatMap((entry) => (entry.type === 'try' ? { ...entry, id: entry.key } : [])),
      unreadable: found.filter((one) => 'why' in one),
    };
  }

  /** Gives its id. */
  create(value: Value, wanted: string): string {
    const taken = new Set(this.contents().drafts.map(({ name }) => name));
    let name = wanted;
    for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`;
    const id = newId();
    this.records.change([this.record(id, value, this.named(name))], []);
    return id;
  }

  /** Gives the id that it now has, or undefined if there is no such draft. */
  update(id: string, change: { value?: Value; name?: string }): string | undefined {
    const { drafts, tries } = this.contents();
    const draft = drafts.find((one) => one.id === id);
    if (!draft) return undefined;
    const { value, name } = { ...draft, ...change };
    // The other tab's text becomes a draft of its own, with the tries that the two shared.
    const next = draft.rivalOf ? newId() : id;
    const copies = tries
      .filter((one) => one.draft === draft.rivalOf)
      .map((one) => this.record(next, one.value, { type: 'try', figures: one.figures }, one.at));
    this.records.change([...copies, this.record(next, value, this.named(name))], [draft.entry.key]);
    return next;
  }

  /** Gives a function that brings it back. */
  remove(id: string): () => void {
    const { drafts, tries } = this.contents();
    const shared = drafts.some(({ rivalOf }) => rivalOf === id);
    const removed = [
      ...drafts.filter((draft) => draft.id === id).map(({ entry }) => entry),
      ...tries.filter(({ draft }) => draft === id && !shared),
    ];
    this.records.discard(removed.map(({ key }) => key));
    return () =>
      this.records.change(
        removed.map(({ text }) => [newId(), text]),
        [],
      );
  }

  addTry(id: string, value: Value, figures: TryFigures): void {
    const { drafts, tries } = this.contents();
    const draft = drafts.find((one) => one.id === id)?.entry.draft;
    if (draft === undefined) return;
    const earlier = tries.filter((one) => one.draft === draft);
    const same = earlier.find((one) => equal(one.value, value));
    if (same && same === earlier[0] && equal(same.figures, figures)) return;
    const kept = earlier.filter((one) => one !== same).slice(0, MAX_TRIES - 1);
    this.records.change(
      [this.record(draft, value, { type: 'try', figures })],
      earlier.filter((one) => !kept.includes(one)).map(({ key }) => key),
    );
  }

  private named(name: string): Fields {
    return { type: 'draft', name, tab: this.records.tab };
  }

  private record(draft: string, value: Value, fields: Fields, time?: number): [string, string] {
    const { format, group } = this;
    const at = time ?? (this.lastTime = Math.max(Date.now(), this.lastTime + 1));
    const document = toDocument(format, value);
    const stored = { version: VERSION, kind: format.kind, group, draft, at, ...fields, document };
    const [key, text] = [newId(), JSON.stringify(stored)];
    this.read.set(key, { ...stored, version: VERSION, key, text, value });
    return [key, text];
  }

  /** Undefined for a record of another list. */
  private parse(key: string, text: string): Entry<Value> | Unreadable | undefined {
    let json: unknown;
    try {
      json = JSON.parse(text);
    } catch {
      // It is damaged, as is said below.
    }
    const stored = recordSchema.safeParse(json).data;
    if (!stored) {
      const newer = z.object({ version: z.number().check(z.gt(VERSION)) }).safeParse(json).success;
      return { key, text, why: `A draft is ${newer ? 'from a newer release' : 'damaged'}.` };
    }
    if (stored.kind !== this.format.kind || stored.group !== this.group) return undefined;
    try {
      const name = stored.type === 'try' ? 'An earlier try' : `The draft "${stored.name}"`;
      return { ...stored, key, text, value: fromDocument(this.format, stored.document, name) };
    } catch (error) {
      return { key, text: JSON.stringify(stored.document ?? stored), why: messageOf(error) };
    }
  }
}

/** Whatever the order of their keys. */
function equal(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return Object.is(a, b);
  const keys = Object.keys({ ...a, ...b });
  return keys.every((key) => equal(Reflect.get(a, key), Reflect.get(b, key)));
}
