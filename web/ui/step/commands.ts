/** Everything that the keys do. The buttons and the list of keys are made from the same table. */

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
