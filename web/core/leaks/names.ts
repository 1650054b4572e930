import { findAddress, type Program } from '../avr/program';
import { InputError, quoted } from '../errors';
import { demanglerFor } from '../profile/demangle';
import { namedAddresses, routinesOf } from '../profile/routines';

/** The same program, with its functions named as a profile names them. */
export async function withReadableNames(program: Program): Promise<Program> {
  const demangle = await demanglerFor(program);
  const routines = routinesOf(program, namedAddresses(program));
  return { ...program, functions: routines.map((one) => ({ ...one, name: demangle(one.name) })) };
}

/** The symbol of a function that is given by its readable name, with or without its parameters. */
export function symbolNamed(program: Program, name: string): string {
  if (findAddress(program, name) !== undefined) return name;
  const matches = program.functions.filter(
    (one) => one.name === name || one.name.startsWith(`${name}(`),
  );
  if (matches.length > 1) {
    throw new InputError(
      `${quoted(name)} names several functions, such as ${quoted(matches[0].name, 80)}.`,
    );
  }
  return namedAddresses(program).get(matches.at(0)?.startBytes ?? -1)?.name ?? name;
}
