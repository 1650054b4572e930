/** The one dispatcher of keys. Whatever is on the screen registers its commands here, by name. */
import { useEffect, useEffectEvent } from 'react';

export type Direction = 1 | -1;

export interface Binding {
  /** Values of `KeyboardEvent.key`, with letters in lower case. */
  readonly keys: readonly string[] | RegExp;
  /** A key that is held down runs it only once. */
  readonly once?: true;
}

export interface Press {
  readonly key: string;
  readonly repeat: boolean;
}

/** The arrow keys, and Page Up and Page Down, which are what a clicker sends. */
export const CLICKER = {
  back: { keys: ['ArrowLeft', 'PageUp'], once: true },
  forward: { keys: ['ArrowRight', 'PageDown'], once: true },
} as const;

/**
 * How much a set of commands takes from the control that has the focus:
 * - `polite` leaves it every key that it could use.
 * - `eager` also takes the keys of a control that was only clicked, and of a box that scrolls.
 * - `first` hears before any screen or widget, and leaves only what is typed into a field.
 * - `sole` is the same, and no other set hears anything meanwhile.
 */
type Claim = 'polite' | 'eager' | 'first' | 'sole';

interface CommandSet {
  readonly claim: Claim;
  readonly bindings: Readonly<Record<string, Binding>>;
  readonly run: (name: string, press: Press) => void;
}

/** The latest comes first. */
let sets: readonly CommandSet[] = [];
let reachedByPointer = false;

function hearsFirst(claim: Claim): boolean {
  return claim === 'first' || claim === 'sole';
}

/** As long as browsers wait for the next letter of an option's name. */
const TYPE_AHEAD_MS = 1000;
let typedInListAt = -Infinity;

/** Typing in a list picks from it. A space counts only inside a name. */
function picksFromList({ key, timeStamp }: KeyboardEvent): boolean {
  const picks = key === ' ' ? timeStamp - typedInListAt < TYPE_AHEAD_MS : key.length === 1;
  if (picks) typedInListAt = timeStamp;
  return picks;
}

function belongsToControl(event: KeyboardEvent, claim: Claim): boolean {
  const { target, key } = event;
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest('dialog, [data-own-keys]')) return true;
  if (key === 'Escape') return document.querySelector(':popover-open, [role=tooltip]') !== null;
  const paging = key.startsWith('Page');
  if (paging && hearsFirst(claim)) return false;
  if (target.matches('textarea')) return true;
  if (target.matches('input:not([type=radio], [type=checkbox], [type=range])')) return !paging;
  if (target.matches('[type=range]'))
    return !hearsFirst(claim) && /^(Arrow|Page|Home|End)/.test(key);
  if (target.matches('select') && picksFromList(event)) return true;
  if (claim === 'eager' && reachedByPointer) return false;
  if (target.matches('select')) return true;
  if (key === ' ') return target.matches('button, summary, input');
  if (hearsFirst(claim) || !key.startsWith('Arrow')) return false;
  const scrolls = target.tabIndex === 0 && target.scrollWidth > target.clientWidth + 1;
  return target.matches('[type=radio]') || (claim === 'polite' && scrolls);
}

function perform(set: CommandSet, name: string, press: Press): void {
  if (!(press.repeat && set.bindings[name].once)) set.run(name, press);
}

function dispatch(event: KeyboardEvent, first: boolean): void {
  if (event.key === 'Tab') reachedByPointer = false;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const sole = sets.find(({ claim }) => claim === 'sole');
  for (const set of sole ? [sole] : sets) {
    if (hearsFirst(set.claim) !== first || belongsToControl(event, set.claim)) continue;
    // Shift with an arrow key selects text.
    if (set.claim === 'polite' && event.shiftKey && key.length > 1) continue;
    const name = Object.entries(set.bindings).find(([, { keys }]) =>
      keys instanceof RegExp ? keys.test(key) : keys.includes(key),
    )?.[0];
    if (name === undefined) continue;
    event.preventDefault();
    event.stopPropagation();
    return perform(set, name, { key, repeat: event.repeat });
  }
}

/** Starts the dispatcher, once for the page. */
export function listenForKeys(): void {
  window.addEventListener('pointerdown', () => (reachedByPointer = true));
  window.addEventListener('keydown', (event) => dispatch(event, true), { capture: true });
  window.addEventListener('keydown', (event) => dispatch(event, false));
}

/** Registers `commands` under the keys of `bindings`, for as long as the component is mounted. */
export function useCommands<Name extends string>(
  bindings: Readonly<Record<Name, Binding>>,
  commands: Readonly<Record<NoInfer<Name>, (press: Press) => void>>,
  claim: Claim = 'polite',
): void {
  const run = useEffectEvent((name: string, press: Press) => commands[name as Name](press));
  useEffect(() => {
    const set: CommandSet = { claim, bindings, run: (name, press) => run(name, press) };
    sets = [set, ...sets];
    return () => {
      sets = sets.filter((other) => other !== set);
    };
  }, [bindings, claim]);
}

/** Runs the open screen's `forward` or `back` command, for presenter mode and the tour. False if it has none. */
export function moveScreen(direction: Direction, repeat = false): boolean {
  const name = direction > 0 ? 'forward' : 'back';
  const set = sets.find(({ claim, bindings }) => !hearsFirst(claim) && name in bindings);
  if (set) perform(set, name, { key: '', repeat });
  return set !== undefined;
}
