import { FAST_TELLER } from './fast-code';
import { PAPER_TELLER } from './paper-code';
import { TINY_TELLER } from './tiny-code';

export const BEARS_TELLERS = [PAPER_TELLER, FAST_TELLER, TINY_TELLER];
