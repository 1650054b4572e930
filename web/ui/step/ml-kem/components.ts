import { NttView } from './ntt/NttView';

export const ML_KEM_COMPONENTS = { ntt: NttView };
