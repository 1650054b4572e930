import type { Grain } from '../../core/run/walk/walk';

export const GRAIN_LABELS: Record<Grain, string> = {
  operation: 'operation',
  phase: 'phase',
  mac: 'MAC',
  line: 'algorithm line',
  product: 'product',
  'toom-step': 'Toom-Cook step',
  node: 'Karatsuba node',
  block: 'block of the sum',
  row: 'row',
  digits: 'stretch of digits',
  column: 'column',
  'word-product': 'word product',
  layer: 'NTT layer',
  butterfly: 'butterfly',
  round: 'Keccak round',
  'keccak-step': 'Keccak step',
  instruction: 'instruction',
};
