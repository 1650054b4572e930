import { BUFFERED_TELLER } from './buffered-code';
import { STREAMING_TELLER } from './streaming-code';

export const ML_KEM_TELLERS = [BUFFERED_TELLER, STREAMING_TELLER];
