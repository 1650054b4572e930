/** The committed images and host builds. */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { assetsIn } from '../../web/node/files';
import { imageNamed, loadHost, readManifest, type ImageEntry } from '../../web/core/run/catalogue';
import type { HostBuild } from '../../web/core/run/kem/host';
import { runOperation, type Firmware } from '../../web/core/run/kem/operation-run';
import type { Buffers, OperationName } from '../../web/core/run/kem/operations';
import { PAPER_IMAGES } from '../../web/core/schemes/threebears/paper';
import type { OperationResult } from '../../web/core/run/kem/results';
import { libraryOf, SCHEMES } from '../../web/core/schemes/schemes';
import { resolveProgram, type LoadedProgram } from '../../web/core/run/resolve';
import { finish } from '../../web/core/run/sliced';
import { imageSubject } from '../../web/core/run/subject';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const PUBLIC = join(ROOT, 'public');

export type Image = ImageEntry & LoadedProgram & { readonly path: string };

const read = assetsIn(PUBLIC);
export const LIBRARY = libraryOf(read);

export const IMAGES: readonly Image[] = await Promise.all(
  (await readManifest(read)).map(async (entry) => ({
    ...entry,
    ...(await resolveProgram(imageSubject(entry.id), LIBRARY)),
    path: join(PUBLIC, 'firmware', entry.file),
  })),
);

export const HOSTS: readonly HostBuild[] = await Promise.all(
  SCHEMES.map((scheme) => loadHost(read, scheme)),
);

export function image(id: string): Image {
  return imageNamed(IMAGES, id) as Image;
}

/** The paper's four, which the costliest tests are kept for. */
export const PAPER: readonly Image[] = PAPER_IMAGES.map(({ id }) => image(id));

export const BEARS_HOSTS = HOSTS.filter(({ scheme }) => scheme.family === 'threebears');

/** The first image of each kind, where images of a kind share the code under test. */
export function oneOfEach(kind: (image: Image) => unknown, images = IMAGES): Image[] {
  const kinds = images.map((candidate) => JSON.stringify(kind(candidate)));
  return images.filter((_, i) => kinds.indexOf(kinds[i]) === i);
}

/** Images share kernels, so one image for each is enough to test them. */
export function imagesByKernel(kernel: 'mac' | 'keccak'): Image[] {
  const users = IMAGES.filter(({ recorded }) => kernel in recorded);
  return oneOfEach((user) => user[kernel], users);
}

export function runOnChip(firmware: Firmware, op: OperationName, inputs: Buffers): OperationResult {
  return finish(runOperation(firmware, op, inputs));
}
