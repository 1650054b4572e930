/** Everything that the keys do. The buttons and the list of keys are made from the same table. */
import { useEffect, useEffectEvent } from 'react';

export const KEYS = {
  back: { keys: ['ArrowLeft'], shown: '←', label: 'Back', help: 'One step back' },
  play: { keys: [' '], shown: 'Space', label: 'Play', help: 'Play or pause' },
  forward: { keys: ['ArrowRight'], shown: '→', label: 'Step', help: 'One step forward' },
  into: {
    keys: ['ArrowDown', 'i'],
    shown: '↓',
    label: 'Into',
    help: 'Step at the next finer grain, or into a call',
  },
  over: { keys: ['o'], shown: 'O', label: 'Over', help: 'Step past a whole call, node or phase' },
  out: {
    keys: ['ArrowUp', 'u'],
    shown: '↑',
    label: 'Out',
    help: 'Finish the function or node, or step at the next coarser grain',
  },
  continue: { keys: ['c'], shown: 'C', label: 'Continue', help: 'Run to the next breakpoint' },
  reverse: { keys: ['r'], shown: 'R', label: 'Reverse', help: 'Run back to the last breakpoint' },
  start: { keys: ['Home'], shown: 'Home', label: 'Start', help: 'To the start' },
  end: { keys: ['End'], shown: 'End', label: 'End', help: 'To the end' },
  coarser: { keys: ['[', ','], shown: '[', label: 'Coarser', help: 'A coarser grain' },
  finer: { keys: [']', '.'], shown: ']', label: 'Finer', help: 'A finer grain' },
  slower: { keys: ['s'], shown: 'S', label: 'Slower', help: 'Play slower' },
  faster: { keys: ['f'], shown: 'F', label: 'Faster', help: 'Play faster' },
  zoomOut: { keys: ['-'], shown: '−', label: 'Zoom out', help: 'Zoom the timeline out' },
  zoomIn: { keys: ['+', '='], shown: '+', label: 'Zoom in', help: 'Zoom the timeline in' },
  view: { keys: ['v'], shown: 'V', label: 'View', help: 'The next view of this run' },
  machine: { keys: ['m'], shown: 'M', label: 'Machine', help: 'Open or close the machine drawer' },
  help: { keys: ['?'], shown: '?', label: 'Keys', help: 'This list' },
} as const;

export type CommandName = keyof typeof KEYS;
export type Commands = Readonly<Record<CommandName, () => void>>;

/** Whether the focused control needs this key itself. One that was only clicked gives it up. */
function belongsToControl({ target, key }: KeyboardEvent, reachedByPointer: boolean): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('textarea, input:not([type=radio], [type=checkbox])')) return true;
  if (reachedByPointer) return false;
  if (target.matches('select')) return true;
  if (target.matches('[type=radio]')) return key === ' ' || key.startsWith('Arrow');
  return key === ' ' && target.matches('button, summary, [type=checkbox]');
}

export function useKeys(commands: Commands): void {
  const run = useEffectEvent((name: CommandName) => commands[name]());
  useEffect(() => {
    let reachedByPointer = false;
    const onPointer = (): void => {
      reachedByPointer = true;
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === 'Tab') reachedByPointer = false;
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (belongsToControl(event, reachedByPointer)) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const name = (Object.keys(KEYS) as CommandName[]).find((candidate) =>
        (KEYS[candidate].keys as readonly string[]).includes(key),
      );
      if (!name) return;
      event.preventDefault();
      run(name);
    };
    window.addEventListener('pointerdown', onPointer);
    window.addEventListener('keydown', onKey);
    return () => {
      window.removeEventListener('pointerdown', onPointer);
      window.removeEventListener('keydown', onKey);
    };
  }, []);
}
