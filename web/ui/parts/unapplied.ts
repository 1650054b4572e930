/** The fields whose text is not what the screen's results were computed from. */
import { Store, useStore } from './store';

export interface Unapplied {
  readonly name: string;
  /** Otherwise it is still being typed. */
  readonly refused: boolean;
  /** A choice made elsewhere on the screen leaves it. */
  readonly lasting: boolean;
  /** Puts the value in use back into the field. */
  readonly discard: () => void;
  readonly focus: () => void;
}

const fields = new Store<readonly Unapplied[]>([]);

/** Gives the function that withdraws it. */
export function declareUnapplied(field: Unapplied): () => void {
  fields.set([...fields.get(), field]);
  return () => fields.set(fields.get().filter((other) => other !== field));
}

export function useUnapplied(): readonly Unapplied[] {
  return useStore(fields);
}

export function discardUnapplied(): void {
  for (const field of fields.get()) field.discard();
}

/** After a preset, a reset or any other choice, the fields show what is in use. */
export function discardForChoice(): void {
  for (const field of fields.get()) if (!field.lasting) field.discard();
}

/** Why nothing may be exported or copied now, if so. It also takes the user to that field. */
export function heldBack(): string | undefined {
  const field = fields.get().at(0);
  field?.focus();
  return field && `${field.name} has text that is not applied. Mend it or undo it first.`;
}
