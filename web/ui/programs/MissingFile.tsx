import type { ReactNode } from 'react';
import { quoted } from '../../core/errors';
import type { Origin } from '../../core/run/subject';
import { Problem } from '../parts/Problem';

const LONGEST_FILE_NAME = 255;

export function MissingFile({ origin }: { readonly origin: Origin }): ReactNode {
  return (
    <Problem>
      This link is to {quoted(origin.name, LONGEST_FILE_NAME)}, a local file, which no link can
      hold. Drop it here again, and it opens as it was.
    </Problem>
  );
}
