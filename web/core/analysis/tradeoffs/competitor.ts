/** What a sweep measures: one of our images, or a user's file. */
import type { ImageEntry } from '../../run/catalogue';
import type { Library } from '../../run/resolve';
import type { LongWork } from '../../run/sliced';
import { designOf, type Design } from './design';
import { measureImage } from './measure';
import { measureFile, type Entrant } from './measure-file';

export type Competitor = ImageEntry | Entrant;

export function isImage(competitor: Competitor): competitor is ImageEntry {
  return 'recorded' in competitor;
}

export async function* measureCompetitor(
  competitor: Competitor,
  library: Library,
): LongWork<Design> {
  if (!isImage(competitor)) return yield* measureFile(competitor, library);
  return designOf(competitor, yield* measureImage(competitor, library));
}
