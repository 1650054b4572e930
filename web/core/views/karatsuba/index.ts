export { karatsubaOnChip } from './chip';
export type * from './data';
export { karatsubaToy } from './toy';
