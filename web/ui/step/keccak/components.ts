import { KeccakView } from './KeccakView';

export const KECCAK_COMPONENTS = { keccak: KeccakView };
