export { nttOnChip } from './chip';
export type { NttData } from './data';
export { transformsOf } from './transforms';
