/** Where the members of a C structure lie. AVR has no alignment, so each follows the last. */
import { InputError } from '../../base/errors';
import { sum } from '../../base/numbers';
import type { Program } from '../program';
import { DebugInfo, MAX_LINKS, TAG, type Entry } from './dwarf/entries';
import { sizeOf, underlying } from './dwarf/types';
import type { FrameVariable } from './locals';

function flatten(
  info: DebugInfo,
  entry: Entry,
  linksLeft: number,
): Omit<FrameVariable, 'offset'>[] {
  const type = underlying(info, info.follow(entry.values.type));
  const members = type?.children.filter(({ tag }) => tag === TAG.member) ?? [];
  info.dwarf.spend(members.length);
  if (type?.tag === TAG.struct && linksLeft > 0) {
    return members.flatMap((member) => flatten(info, member, linksLeft - 1));
  }
  const name = entry.values.name ?? members.at(0)?.values.name;
  return [{ name: String(name), bytes: sizeOf(info, type) }];
}

/**
 * The innermost members of the structure with this `typedef` name. A union is one member, and without
 * a name takes that of its first. None if the debugging data is missing, or they do not fill it exactly.
 */
export function membersOf(program: Program, typeName: string): FrameVariable[] {
  try {
    const info = new DebugInfo(program);
    const type = [...info.entries.values()].find(
      ({ tag, values }) => tag === TAG.typedef && values.name === typeName,
    );
    const members = type ? flatten(info, type, MAX_LINKS) : [];
    const sizes = members.map(({ bytes }) => bytes);
    if (sum(sizes) !== sizeOf(info, type)) return [];
    return members.map((member, i) => ({ ...member, offset: sum(sizes.slice(0, i)) }));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
