/** The tree of functions, variables and types in .debug_info. DWARF 5, section 7.5. */
import type { ByteReader } from '../../byte-reader';
import { FORM, type DwarfSections, type FormValue, type UnitFormat } from './sections';

export const TAG = {
  array: 0x01,
  parameter: 0x05,
  pointer: 0x0f,
  subrange: 0x21,
  function: 0x2e,
  variable: 0x34,
} as const;

/** The attributes that are kept. */
const ATTRIBUTES = new Map([
  [0x02, 'location'],
  [0x03, 'name'],
  [0x0b, 'byteSize'],
  [0x11, 'lowPc'],
  [0x12, 'highPc'],
  [0x2f, 'upperBound'],
  [0x31, 'origin'],
  [0x37, 'count'],
  [0x40, 'frameBase'],
  [0x49, 'type'],
  [0x55, 'ranges'],
] as const);
type Attribute = typeof ATTRIBUTES extends Map<number, infer Name> ? Name : never;

export interface Entry {
  readonly tag: number;
  readonly parent: Entry | undefined;
  readonly children: Entry[];
  readonly format: UnitFormat;
  /** References are offsets in the section, and `highPc` is an address. */
  readonly values: Partial<Record<Attribute, FormValue>>;
}

interface Abbreviation {
  readonly tag: number;
  readonly hasChildren: boolean;
  readonly fields: { name: Attribute | undefined; form: number; constant: number | undefined }[];
}

const STEPS_PER_ENTRY = 4;

function readAbbreviations(dwarf: DwarfSections, offset: number): Map<number, Abbreviation> {
  const reader = dwarf.reader('.debug_abbrev', offset);
  const names: ReadonlyMap<number, Attribute> = ATTRIBUTES;
  const table = new Map<number, Abbreviation>();
  for (let code; (code = reader.uleb()) !== 0;) {
    const abbreviation: Abbreviation = {
      tag: reader.uleb(),
      hasChildren: reader.u8() !== 0,
      fields: [],
    };
    for (;;) {
      dwarf.spend();
      const [attribute, form] = [reader.uleb(), reader.uleb()];
      if (attribute === 0) break;
      const constant = form === FORM.implicitConstant ? reader.sleb() : undefined;
      abbreviation.fields.push({ name: names.get(attribute), form, constant });
    }
    table.set(code, abbreviation);
  }
  return table;
}

/** Undefined for version 5's units of types and of split files, which hold no frames. */
function readUnitHeader(
  dwarf: DwarfSections,
  body: ByteReader,
): (UnitFormat & { abbreviationsAt: number }) | undefined {
  const version = dwarf.version(body);
  if (version < 5) return { version, abbreviationsAt: body.u32(), addressBytes: body.u8() };
  const [unitType, addressBytes] = body.bytes(2);
  return unitType === 1 ? { version, addressBytes, abbreviationsAt: body.u32() } : undefined;
}

/** Every entry, by its offset in the section. */
export function readEntries(dwarf: DwarfSections): Map<number, Entry> {
  const entries = new Map<number, Entry>();
  for (const { offset, body } of dwarf.units('.debug_info')) {
    const format = readUnitHeader(dwarf, body);
    if (!format) continue;
    const abbreviations = readAbbreviations(dwarf, format.abbreviationsAt);
    let parent: Entry | undefined;
    while (!body.atEnd) {
      dwarf.spend(STEPS_PER_ENTRY);
      const entryOffset = offset + 4 + body.offset;
      const code = body.uleb();
      if (code === 0) {
        parent = parent?.parent;
        continue;
      }
      const { tag, hasChildren, fields } =
        abbreviations.get(code) ?? dwarf.refuse('an unknown kind of entry');
      const entry: Entry = { tag, parent, children: [], format, values: {} };
      for (const { name, form, constant } of fields) {
        dwarf.spend();
        const value = constant ?? dwarf.form(body, form, format);
        if (name)
          entry.values[name] =
            typeof value === 'number' ? value + baseOf(entry, name, form, offset) : value;
      }
      entries.set(entryOffset, entry);
      parent?.children.push(entry);
      if (hasChildren) parent = entry;
    }
  }
  return entries;
}

/** What a number counts from. */
function baseOf(entry: Entry, name: Attribute, form: number, unitOffset: number): number {
  if (name === 'highPc') return form === FORM.address ? 0 : Number(entry.values.lowPc);
  return (name === 'type' || name === 'origin') && form !== FORM.sectionReference ? unitOffset : 0;
}
