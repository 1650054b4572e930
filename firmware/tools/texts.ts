/** The sources in firmware/, as they are now. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { libraryFiles } from '../../web/core/run/export/library';
import { LICENSE, type Texts } from '../../web/core/run/export/texts';
import { RECIPES } from '../../web/core/schemes/recipes';
import { SCHEMES } from '../../web/core/schemes/schemes';
import { FIRMWARE_DIR } from './toolchain';
import { readVariants } from './variants';

/** The C, the assembly, all that is the library's own, and the licence. */
export function firmwareTexts(): Texts {
  const paths = readdirSync(FIRMWARE_DIR, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\.([chsS]|inc)$|^library\/.*\.\w+$/.test(path))
    .filter((path) => !/^tools\/|(^|\/)(\.|node_modules\/|package-lock)/.test(path));
  return new Map(
    [...paths.sort(), LICENSE].map((path) => [
      path,
      readFileSync(join(FIRMWARE_DIR, path), 'utf8'),
    ]),
  );
}

/** MicroKem, as `threebears export` gives it once public/ is up to date. */
export function currentLibrary(): Texts {
  const menu = { schemes: SCHEMES, recipes: RECIPES, images: readVariants().images };
  return libraryFiles(menu, firmwareTexts());
}
