/** Which combinations of choices can work, and what a few choices imply for the rest. */
import { describeNoPort, hasPort } from '../../avr/peripherals/port';
import { InputError, quoted } from '../../base/errors';
import { formatCount } from '../../base/format';
import { sum } from '../../base/numbers';
import { chipNamed, sramBytes } from '../../program/chips';
import type { BuildChoices } from '../blueprint';
import { readManifest, type ImageEntry, type ReadAsset } from '../catalogue';
import type { Library } from '../kem/identify';
import { KEM_OPERATIONS, OPERATION_LABELS, operationOf } from '../kem/operations';
import { PARTS, type Makeup, type Part, type RecipeBook } from '../kem/recipe';
import { findScheme, type Scheme } from '../kem/scheme';

/** All that there is to choose from. */
export interface Menu<Listed extends Makeup = Makeup> {
  readonly schemes: readonly Scheme[];
  readonly recipes: RecipeBook;
  readonly images: readonly Listed[];
}

/** An editor asks after every key. */
const menus = new WeakMap<ReadAsset, Menu<ImageEntry>>();

export async function menuOf({ read, schemes, recipes }: Library): Promise<Menu<ImageEntry>> {
  const menu = menus.get(read) ?? {
    schemes,
    images: await readManifest(read),
    recipes: await recipes(),
  };
  menus.set(read, menu);
  return menu;
}

export const CHOSEN_PARTS = ['mac', 'karatsubaDepth', 'keccak', 'noise'] as const;
type ChosenPart = (typeof CHOSEN_PARTS)[number];

const PART_NAMES: Readonly<Record<ChosenPart, string>> = {
  mac: 'MAC',
  karatsubaDepth: 'Karatsuba depth',
  keccak: 'Keccak',
  noise: 'memory schedule',
};

/** Undefined stands for going without. */
function valuesOf(menu: Menu, { family }: Scheme, part: Part): Makeup[Part][] {
  const names = menu.schemes.filter((it) => it.family === family).map(({ name }) => name);
  const listed = menu.images.filter(({ scheme }) => names.includes(scheme));
  const offered = menu.recipes[family].offers[part] ?? [undefined];
  return [...new Set([...offered, ...listed.map((image) => image[part])])];
}

/** What a user may choose from. */
export function offeredValues(menu: Menu, scheme: Scheme, part: ChosenPart): (string | number)[] {
  const values = valuesOf(menu, scheme, part).flatMap((value) => value ?? []);
  return part === 'karatsubaDepth' ? values.sort() : values;
}

/** Every combination that has the `fixed` parts, whether or not it can work. */
function combinations(menu: Menu, scheme: Scheme, mcu: string, fixed: Partial<Makeup>): Makeup[] {
  return PARTS.reduce<Makeup[]>(
    (makeups, part) => {
      const values = part in fixed ? [fixed[part]] : valuesOf(menu, scheme, part);
      return makeups.flatMap((makeup) => values.map((value) => ({ ...makeup, [part]: value })));
    },
    [{ id: 'The design', scheme: scheme.name, mcu }],
  );
}

export function isSameMakeup(a: Makeup, b: Makeup): boolean {
  return a.scheme === b.scheme && a.mcu === b.mcu && PARTS.every((part) => a[part] === b[part]);
}

/** What no edit could make fit. Whether the code and its stack fit is known only after a build. */
function roomObjection({ mcu, publicKey }: Makeup, scheme: Scheme): string | undefined {
  const chip = chipNamed(mcu);
  if (publicKey === 'eeprom' && scheme.bytes.pk > chip.eepromBytes) {
    return `The public key of ${scheme.label} needs ${formatCount(scheme.bytes.pk)} bytes of EEPROM, and the ${chip.label} has ${formatCount(chip.eepromBytes)}.`;
  }
  if (publicKey === 'port' && !hasPort(chip.io)) return describeNoPort(chip);
  for (const op of KEM_OPERATIONS) {
    const inRam = operationOf(scheme, op, publicKey).arguments.filter(({ port }) => !port);
    const needed = sum(inRam.map(({ bytes }) => bytes));
    if (needed < sramBytes(chip)) continue;
    return `${OPERATION_LABELS[op]} in ${scheme.label} needs ${formatCount(needed)} bytes of RAM for its inputs and outputs alone, and the ${chip.label} has ${formatCount(sramBytes(chip))}.`;
  }
  return undefined;
}

/** A listed image is known to work, whatever the rules say of a kernel that they have not met. */
function ruleObjections(menu: Menu, makeup: Makeup, scheme: Scheme): string[] {
  if (menu.images.some((image) => isSameMakeup(image, makeup))) return [];
  return menu.recipes[scheme.family].objections?.(makeup, scheme) ?? [];
}

/** Those that break no rule. Some will still be too big for the chip. */
export function soundMakeups(menu: Menu, scheme: Scheme, mcu: string): Makeup[] {
  return combinations(menu, scheme, mcu, {}).filter(
    (makeup) => ruleObjections(menu, makeup, scheme).length === 0 && !roomObjection(makeup, scheme),
  );
}

function requireOffered(
  menu: Menu,
  scheme: Scheme,
  part: ChosenPart,
  value: string | number,
): void {
  const offered = offeredValues(menu, scheme, part);
  if (offered.includes(value)) return;
  const name = PART_NAMES[part];
  throw new InputError(
    offered.length === 0
      ? `${scheme.label} has no ${name} to choose.`
      : `${scheme.label} has no ${name} ${quoted(String(value))}. Choose from ${offered.join(', ')}.`,
  );
}

/**
 * The sound combination that has the choices, and is otherwise most like `base`. A MAC and a memory
 * schedule may bring each other along, but no other choice changes them within a family.
 */
export function makeupLike(menu: Menu, base: Makeup, choices: BuildChoices): Makeup {
  const scheme = findScheme(menu.schemes, choices.scheme ?? base.scheme);
  const fixed: Partial<Makeup> = {};
  const isKin = scheme.family === findScheme(menu.schemes, base.scheme).family;
  if (isKin && (choices.mac ?? choices.noise) === undefined) {
    Object.assign(fixed, { mac: base.mac, noise: base.noise });
  }
  if (isKin && choices.mac === undefined && choices.karatsubaDepth !== undefined)
    fixed.mac = base.mac;
  for (const part of CHOSEN_PARTS) {
    const value = choices[part];
    if (value === undefined) continue;
    requireOffered(menu, scheme, part, value);
    Object.assign(fixed, { [part]: value });
  }

  const distance = (makeup: Makeup): number => PARTS.filter((it) => makeup[it] !== base[it]).length;
  const nearest = combinations(menu, scheme, chipNamed(choices.mcu ?? base.mcu).name, fixed).sort(
    (a, b) => distance(a) - distance(b),
  );
  const objections = nearest.map((makeup) => ruleObjections(menu, makeup, scheme));
  const allowed = nearest.filter((_, i) => objections[i].length === 0);
  const sound = allowed.find((makeup) => !roomObjection(makeup, scheme));
  if (sound) return sound;
  if (allowed.length > 0) throw new InputError(roomObjection(allowed[0], scheme));
  // The reason to give is one that no other value of the free parts would remove.
  const [first] = objections;
  throw new InputError(first.find((why) => objections.every((it) => it.includes(why))) ?? first[0]);
}
