/** The tripleMAC view: Algorithm 1 on the chip's ME kernel, and on the toy model. */
export { tripleMacOnChip } from './chip';
export type { TripleMacData } from './data';
export { tripleMacToy } from './toy';
