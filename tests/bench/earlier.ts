/** The release that two of the speed targets are measured against, taken from git's history. */
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../support/assets';
import { tool } from '../support/tools';

export const EARLIER_COMMIT = 'a82699f';

let folder: string | undefined;

/** Its sources, with our packages. The folder lasts as long as this process. */
export function earlierCheckout(): string {
  if (folder) return folder;
  const made = (folder = mkdtempSync(join(tmpdir(), 'threebears-earlier-')));
  process.on('exit', () => rmSync(made, { recursive: true }));
  const archive = join(made, 'sources.tar');
  tool('git', ['archive', '--output', archive, EARLIER_COMMIT], { cwd: ROOT });
  tool('tar', ['-xf', archive], { cwd: made });
  symlinkSync(join(ROOT, 'node_modules'), join(made, 'node_modules'));
  return made;
}
