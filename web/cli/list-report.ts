import { imageLabel, operationsOf } from '../core/catalogue';
import { formatCount } from '../core/format';
import { isKemOperation } from '../core/kem/operations';
import { list } from '../node/list';
import type { Session } from '../node/session';
import type { Printed } from './context';
import { formatTable } from './table';

export async function printList(session: Session): Promise<Printed> {
  const { report } = await list(session);
  const rows = report.images.map((image) => [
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
  const header = ['Image', 'Name', 'Scheme', 'Chip', 'Flash bytes', 'Kernels', 'Public key'];
  return { report, text: formatTable(header, rows) };
}
