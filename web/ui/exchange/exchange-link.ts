import { parseChoice } from '../../core/base/parse';
import { entryOf } from '../../core/run/subject';
import { CLOCK, flag, WRITTEN_SEED } from '../links/common-fields';
import { field, screenLink } from '../links/fields';
import {
  DEFAULT_IMAGE,
  derived,
  imageOrigin,
  WIRE_FIELDS,
  type Images,
  type WireSubject,
} from '../links/subject-fields';

export interface ExchangeState extends WireSubject {
  readonly clockMHz: number;
  /** Whether the run takes as long as it would on a real chip. */
  readonly paced: boolean;
  /** Whether the Arduino sketch is shown too. */
  readonly uno: boolean;
}

export const exchangeLink = screenLink<ExchangeState, Images>('exchange', {
  origin: imageOrigin(DEFAULT_IMAGE),
  image: ({ origin }) => derived((images) => entryOf(images, origin)),
  seed: WRITTEN_SEED,
  ...WIRE_FIELDS,
  clockMHz: CLOCK,
  paced: field({
    name: 'pace',
    default: false,
    parse: (text) => parseChoice(text, ['chip', 'full']) === 'chip',
    format: (paced) => (paced ? 'chip' : 'full'),
  }),
  uno: flag('uno'),
});
