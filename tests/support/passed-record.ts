/**
 * Chooses the costly checks of each image by what has changed. A committed record holds a digest of
 * everything that went into each check that has passed: the image's code, the check's data and the
 * check's source. A check whose digest is in the record is skipped, so no earlier commit is needed.
 *
 * The simulator is not in the digest. `ALWAYS_CHECKED` images never skip, which covers changes to it.
 */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'vitest';
import { IMAGES, oneOfEach, PAPER, ROOT, type Image } from './assets';

/** `changed` and `all` say which checks to run, and write the record. It is otherwise only read. */
const { RECORD_CHECKS } = process.env;

/** The paper's four, and the quickest image of each other design. */
const ALWAYS_CHECKED: readonly Image[] = [
  ...new Set([
    ...PAPER,
    ...oneOfEach(
      ({ host, noise }) => [host.scheme.family, noise],
      [...PAPER, ...IMAGES.toSorted((a, b) => a.recorded.decaps.cycles - b.recorded.decaps.cycles)],
    ),
  ]),
];

export interface ImageCheck {
  readonly image: Image;
  /** Tells it from the image's other checks in the same record. */
  readonly name: string;
  /** Its inputs and expected answers, as plain data. */
  readonly data: unknown;
  readonly run: () => void;
}

/** Imports are left out, so that moving a file does not make every check run again. */
function sourceOf(path: string): string {
  return readFileSync(join(ROOT, 'tests', path), 'utf8').replace(/^import [^;]*;\n/gm, '');
}

function digestOf({ image, data }: ImageCheck, sources: readonly string[]): string {
  const { mcu, constantTime, recorded, program } = image;
  const plain = (_: string, value: unknown): unknown =>
    typeof value === 'bigint' ? String(value) : value;
  return createHash('sha256')
    .update(program.flash)
    .update(JSON.stringify([mcu, constantTime, recorded, data, sources], plain))
    .digest('hex')
    .slice(0, 32);
}

/**
 * Declares a test for each check. `record` is the name of the calling test file, beside which the
 * record lies. `sourcePaths` are the files in tests/ that say what the checks assert.
 */
export function checkWhatChanged(
  record: string,
  sourcePaths: readonly string[],
  checks: readonly ImageCheck[],
): void {
  const path = join(ROOT, 'tests/full', `${record}.passed.json`);
  const before = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  const titleOf = ({ image, name }: ImageCheck): string => `${image.id} ${name}`;
  const passed: Record<string, string | undefined> = Object.fromEntries(
    checks.map(titleOf).map((title) => [title, before[title]]),
  );
  // Written as each check ends, so that a run which is cut short keeps what it has earned.
  const note = (title: string, digest: string | undefined): void => {
    passed[title] = digest;
    if (RECORD_CHECKS) writeFileSync(path, `${JSON.stringify(passed, undefined, 2)}\n`);
  };

  const sources = sourcePaths.map(sourceOf);
  for (const check of checks) {
    const [title, digest] = [titleOf(check), digestOf(check, sources)];
    const forced = RECORD_CHECKS ? RECORD_CHECKS === 'all' : ALWAYS_CHECKED.includes(check.image);
    it.runIf(forced || passed[title] !== digest)(title, () => {
      note(title, undefined);
      check.run();
      note(title, digest);
    });
  }
}
