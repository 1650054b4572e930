/** The tuned designs' views on other parameter sets and on edited code. EVERY_VIEW=1 tries every image. */
import { expect, test } from 'vitest';
import { designEntryOf } from '../../web/core/analysis/tradeoffs/design-entry';
import type { Blueprint } from '../../web/core/run/blueprint';
import { operationsOf } from '../../web/core/run/catalogue';
import type { OperationName } from '../../web/core/run/kem/operations';
import { DEFAULT_SEED } from '../../web/core/run/kem/seed';
import { finishInSlices } from '../../web/core/run/sliced';
import { entryFits } from '../../web/core/run/walk/view-entry';
import { VIEW_ENTRIES } from '../../web/core/schemes/view-entries';
import { Debugger } from '../../web/worker/services/debugger';
import { IMAGES, LIBRARY } from '../support/assets';
import { built, edit, like } from '../support/designs';
import { recordSeeded } from '../support/recordings';
import { expectExplained, type TunedView } from '../support/tuned-views';

type Case = readonly [id: string, op: OperationName, view: TunedView];

/** Three digits to an entry, noise as the stream, and a MAC inside an operation. */
const CHOSEN: readonly Case[] = [
  ['fast-mbear', 'keygen', 'table'],
  ['tiny-bbear', 'decaps', 'stream'],
  ['tuned-mac-bbear', 'keygen', 'toom'],
];

const EVERY = IMAGES.flatMap((image) =>
  operationsOf(image).flatMap((op) =>
    (['toom', 'table', 'stream'] as const)
      .filter((view) => entryFits(VIEW_ENTRIES[view], image, op))
      .map((view): Case => [image.id, op, view]),
  ),
);

test.each(process.env.EVERY_VIEW ? EVERY : CHOSEN)('%s explains its %s in %s', (id, op, view) => {
  expectExplained(recordSeeded(id, op), view);
});

async function opened(blueprint: Blueprint, op: OperationName) {
  const design = await built(blueprint);
  const image = await designEntryOf(design, 'text', LIBRARY);
  const origin = { kind: 'design', name: image.id, image, bytes: design.elf } as const;
  const worker = new Debugger(LIBRARY);
  return { worker, ...(await finishInSlices(worker.record([{ origin, seed: DEFAULT_SEED, op }]))) };
}

test.each([
  [
    'toom',
    'tuned-mac-bbear',
    'mac',
    edit('threebears/mac/tuned-interpolate.inc', 'OVER 63', 'OVER 61'),
    'Solve',
  ],
  [
    'table',
    'fast-bbear-eph',
    'decaps',
    edit('threebears/fast/rows.inc', 'sub  \\first,', 'add  \\first,'),
    'A row for block',
  ],
  [
    'stream',
    'tiny-bbear-eph',
    'decaps',
    edit('threebears/tiny/row.s', 'FOUR, 4', 'FOUR, 5'),
    'row 1.',
  ],
] as const)('%s says where an edited %s goes wrong', async (view, id, op, sources, where) => {
  const { worker, episodes } = await opened(like(id, {}, sources), op);
  const [{ start, end }] = episodes[view] ?? [];
  const dataAt = async (cycle: number) =>
    (await finishInSlices(worker.frame(cycle, view, false))).picture.data;
  expect(await dataAt(start)).toMatchObject({ disagreement: undefined });
  expect(await dataAt(end)).toMatchObject({ disagreement: expect.stringContaining(where) });
});

test('leaves that have lost their probes are not passed off as a shorter tree', async () => {
  const path = 'multiply/leaf.inc';
  const text = edit(path, '    PROBE multiplied\n', '')[path].replace(/^ +PROBE.*\n/gm, '');
  const { views, note } = await opened(like('tuned-mac-bbear', {}, { [path]: text }), 'mac');
  expect(views).not.toContain('toom');
  expect(note).toContain('There is no Toom-Cook view');
});
