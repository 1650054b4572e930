/** `export`: the library, or one image's sources with a Makefile. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/base/errors';
import { exportImage, exportLibrary, type Project } from '../core/run/export/projects';
import { zipOf } from '../core/run/export/texts';
import type { EXPORT_OPTIONS } from './options';
import { cannotWrite, Outputs, STANDARD_OUTPUT, type Written } from './outputs';
import type { Settings } from './rules';
import type { Session } from './session';

export interface ExportReport {
  readonly format: 'arduino' | 'make';
  /** The library's name, or the image's id. */
  readonly name: string;
  readonly output: string;
  /** Their paths inside the project. */
  readonly files: readonly string[];
}

/** Someone may have edited an earlier export, so a file that differs stops it before it writes any. */
function writeFolder(folder: string, { files }: Project): void {
  const placed = [...files].map(([path, text]) => [join(folder, path), text] as const);
  const orExplain = <Result>(path: string, act: () => Result): Result => {
    try {
      return act();
    } catch (error) {
      throw new InputError(cannotWrite(path, error));
    }
  };
  for (const [path, text] of placed) {
    if (existsSync(path) && orExplain(path, () => readFileSync(path, 'utf8')) !== text) {
      throw new InputError(`${path} exists and differs. Nothing was written: choose a new folder.`);
    }
  }
  for (const [path, text] of placed) {
    orExplain(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    });
  }
}

export async function exportCode(
  image: string | undefined,
  { format = image === undefined ? 'arduino' : 'make', output }: Settings<typeof EXPORT_OPTIONS>,
  session: Session,
): Promise<{ report: ExportReport } & Written> {
  if (format === 'make' && image === undefined) {
    throw new InputError('--format make needs an IMAGE from "threebears list".');
  }
  if (format === 'arduino' && image !== undefined) {
    throw new InputError('The library holds several schemes, so --format arduino takes no IMAGE.');
  }
  if (!output || output === STANDARD_OUTPUT) {
    throw new InputError('Give --output: a file that ends in .zip, or a folder.');
  }
  const project = await (image === undefined
    ? exportLibrary(session.library)
    : exportImage(image, session.library));
  const report = { format, name: project.name, output, files: [...project.files.keys()] };
  if (/\.zip$/i.test(output)) {
    const zip = (): Uint8Array => zipOf(project.name, project.files);
    return { report, ...new Outputs({ output }, session).write({ output: zip }) };
  }
  writeFolder(output, project);
  return { report };
}
