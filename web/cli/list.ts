import { imageLabel, operationsOf, readManifest } from '../core/catalogue';
import { formatCount } from '../core/format';
import { isKemOperation } from '../core/kem/operations';
import { libraryOf } from '../core/kem/schemes';
import { resolveProgram } from '../core/run/resolve';
import { imageSubject } from '../core/run/subject';
import { Exit, type Context, type ExitStatus } from './context';
import { assetsIn } from './files';
import { formatJson, formatTable } from './table';

export async function list(options: { json?: boolean }, context: Context): Promise<ExitStatus> {
  const read = assetsIn(context.appFolder);
  const images = await Promise.all(
    (await readManifest(read)).map(async (image) => {
      const { flashBytes, staticRamBytes } = (
        await resolveProgram(imageSubject(image.id), libraryOf(read))
      ).program;
      return { ...image, flashBytes, staticRamBytes };
    }),
  );
  const rows = images.map((image) => [
    image.id,
    imageLabel(image),
    image.scheme,
    image.mcu,
    formatCount(image.flashBytes),
    operationsOf(image)
      .filter((op) => !isKemOperation(op))
      .join(' ') || '-',
    image.publicKey ?? 'buffer',
  ]);
  context.out(
    options.json
      ? formatJson({ images })
      : formatTable(
          ['Image', 'Name', 'Scheme', 'Chip', 'Flash bytes', 'Kernels', 'Public key'],
          rows,
        ),
  );
  return Exit.Ok;
}
