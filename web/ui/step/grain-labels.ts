import type { Grain } from '../../core/run/walk/walk';

export const GRAIN_LABELS: Record<Grain, string> = {
  operation: 'operation',
  phase: 'phase',
  mac: 'MAC',
  line: 'algorithm line',
  node: 'Karatsuba node',
  column: 'column',
  'word-product': 'word product',
  layer: 'NTT layer',
  butterfly: 'butterfly',
  instruction: 'instruction',
};
