/** How links hold a subject, and a debugger's breakpoints. */
import { pick } from '../../core/base/collections';
import { chipNamed } from '../../core/program/chips';
import { toHex } from '../../core/base/bytes';
import { readBytes, ROLES } from '../../core/base/keys/read-bytes';
import { wantedInput } from '../../core/schemes/wanted-inputs';
import { imageNamed, type ImageEntry } from '../../core/run/catalogue';
import { parseLinkedLine } from '../../core/program/debug/source-line';
import { InputError, quoted } from '../../core/base/errors';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import { MAX_FLIPS } from '../../core/run/kem/exchange';
import type { Message } from '../../core/run/kem/scheme';
import { schemeNamed } from '../../core/schemes/schemes';
import { NO_FLIPS, type Flips } from '../../core/run/kem/seed';
import { parseNumber } from '../../core/base/parse';
import { parseArguments, splitArguments } from '../../core/run/arguments';
import { formatLending, parseLending } from '../../core/run/lending-text';
import { hasEntry, originOf, type Origin, type Subject } from '../../core/run/subject';
import { openedDesign } from '../designs/opened';
import { unused } from './common-fields';
import { alwaysWritten, field, group, optional, type Field } from './fields';
import type { LinkValues } from './hash';

export type Images = readonly ImageEntry[];

export const DEFAULT_IMAGE = 'hs-bbear';

export function originValues(origin: Origin): LinkValues {
  if (origin.kind === 'design') return { design: origin.image.design.linkText };
  return { [origin.kind]: origin.name, sum: origin.kind === 'file' ? origin.sum : undefined };
}

/** A shipped image or a design. `withLinkedDesigns` builds a design before its link is read. */
export function imageOrigin(defaultId: string): Field<Origin, Images> {
  const shipped = alwaysWritten<ImageEntry, Images>({
    name: 'image',
    defaultIn: (images) => imageNamed(images, defaultId),
    parse: (id, images) => imageNamed(images, id),
  });
  return {
    read: (link, images) =>
      originOf(openedDesign(link.text('design'))?.image ?? shipped.read(link, images)),
    write: originValues,
  };
}

/** A link names a file and never holds it. */
export function anyOrigin(defaultId: string): Field<Origin, Images> {
  return {
    read(link, images) {
      const [file, example] = [link.text('file'), link.text('example')];
      if (file !== null) return { kind: 'file', name: file, sum: link.text('sum') ?? '' };
      return example === null
        ? imageOrigin(defaultId).read(link, images)
        : { kind: 'example', name: example };
    },
    write: originValues,
  };
}

/** Items with commas between. One that is repeated counts once. */
export function list<Item>(
  name: string,
  most: number,
  parseItem: (text: string) => Item,
): Field<readonly Item[], unknown> {
  return field<readonly Item[]>({
    name,
    default: [],
    parse(text) {
      const items = [...new Set(text.split(',').filter(Boolean).map(parseItem))];
      if (items.length > most) throw new InputError(`The limit is ${most} of them.`);
      return items;
    },
    format: (items) => items.slice(-most).join(','),
  });
}

export type CallChoice = Pick<Subject, 'mcu' | 'namespace' | 'function' | 'args' | 'lend'>;

/** Each is present even if undefined, so that it replaces an earlier choice. */
export function callChoiceOf(from: CallChoice): CallChoice {
  return pick(from, 'mcu', 'namespace', 'function', 'args', 'lend');
}

/** An image is run only by its operations. Any other program needs to be told more. */
export const CALL_FIELDS: {
  [Key in keyof Required<CallChoice>]: (
    above: Pick<Subject, 'origin' | 'function'>,
  ) => Field<CallChoice[Key], unknown>;
} = {
  mcu: ({ origin }) =>
    hasEntry(origin) ? unused() : optional({ name: 'mcu', parse: (name) => chipNamed(name).name }),
  namespace: ({ origin }) =>
    hasEntry(origin)
      ? unused()
      : optional<string | undefined>({ name: 'namespace', parse: (name) => name || undefined }),
  function: ({ origin }) =>
    hasEntry(origin)
      ? unused()
      : optional<string | undefined>({ name: 'function', parse: (name) => name || undefined }),
  args: (above) =>
    above.function === undefined
      ? unused()
      : optional<readonly string[] | undefined>({
          name: 'args',
          parse: requireArguments,
          format: (args) => args?.join(' ') ?? '',
        }),
  lend: ({ origin }) =>
    hasEntry(origin)
      ? unused()
      : optional<readonly string[] | undefined>({
          name: 'lend',
          parse(text) {
            const lending = parseLending([text]);
            return lending && formatLending(lending);
          },
          format: (loans) => loans?.join(' ') ?? '',
        }),
};

/** Undefined for none. */
export function requireArguments(line: string): string[] | undefined {
  const args = splitArguments(line);
  return parseArguments(args, '').length > 0 ? args : undefined;
}

export type Pasteable = Message | 'sk';

export const PASTEABLE_LABELS = pick(ROLES, 'sk', 'pk', 'ct');

/** An exchange: a subject whose pasted bytes and flipped bits are on the wire. */
export interface WireSubject<Image = ImageEntry> extends Pick<Subject, 'origin' | 'seed'> {
  /** The manifest's entry for the origin. */
  readonly image: Image;
  readonly flips: Flips;
  readonly given: Readonly<Partial<Record<Pasteable, Uint8Array>>>;
}

export const UNTOUCHED: Pick<WireSubject, 'flips' | 'given'> = {
  flips: NO_FLIPS,
  given: {},
};

/** For a value that follows from the fields above it, and so is not written. */
export function derived<T>(from: (images: Images) => T): Field<T, Images> {
  return { read: (_, images) => from(images), write: () => ({}) };
}

type Above = Pick<WireSubject<ImageEntry | undefined>, 'image'>;

export const WIRE_FIELDS = {
  flips({ image }: Above): Field<Flips, Images> {
    if (!image) return derived(() => UNTOUCHED.flips);
    const { bytes } = schemeNamed(image.scheme);
    const bits = (message: Message): Field<readonly number[], unknown> =>
      list(`flip-${message}`, MAX_FLIPS, (bit) => parseNumber(bit, 0, 8 * bytes[message] - 1));
    return group<Flips>({ pk: bits('pk'), ct: bits('ct') });
  },
  given({ image }: Above): Field<WireSubject['given'], Images> {
    if (!image) return derived(() => UNTOUCHED.given);
    const scheme = schemeNamed(image.scheme);
    const pasted = (name: Pasteable): Field<Uint8Array | undefined, unknown> =>
      optional({
        name,
        parse: (hex) => readBytes(hex, wantedInput(`The ${PASTEABLE_LABELS[name]}`, scheme, name)),
        format: toHex,
      });
    return group<WireSubject['given']>({ sk: pasted('sk'), pk: pasted('pk'), ct: pasted('ct') });
  },
};

/** Pasted bytes and flips carry over only to a scheme whose messages have the same layout. */
export function onImage(
  subject: WireSubject<ImageEntry | undefined>,
  image: ImageEntry,
): WireSubject {
  const [from, to] = [
    subject.image && schemeNamed(subject.image.scheme),
    schemeNamed(image.scheme),
  ];
  const alike =
    from?.family === to.family &&
    (['sk', 'pk', 'ct'] as const).every((name) => from.bytes[name] === to.bytes[name]);
  const { flips, given } = alike ? subject : UNTOUCHED;
  return { origin: originOf(image), image, seed: subject.seed, flips, given };
}

const MAX_BREAKPOINTS = 64;

function requireSourceLine(text: string): string {
  if (parseLinkedLine(text)) return text;
  throw new InputError(`${quoted(text)} is not a file and line, such as threebears/kem.c:40.`);
}

export const BREAKPOINTS = group<Breakpoints>({
  sourceLines: list('break', MAX_BREAKPOINTS, requireSourceLine),
  algorithmLines: list('break-line', MAX_BREAKPOINTS, (line) => parseNumber(line, 1, 44)),
  bytes: list('watch', MAX_BREAKPOINTS, (address) => parseNumber(address, 0, 0xffff)),
});

/** The most cycles that a link can name. */
export const MAX_CYCLE = 1e12;

export function parseCycle(text: string): number {
  return parseNumber(text, 0, MAX_CYCLE);
}
