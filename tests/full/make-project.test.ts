/** An exported Makefile project gives the flash of its image. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { flashDigest } from '../../web/core/program/debug/released-lines';
import { loadProgram } from '../../web/core/program/load';
import { exportImage } from '../../web/core/run/export/projects';
import { IMAGES, LIBRARY } from '../support/assets';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const { folder, write } = scratchFolder();

/** One of each way to configure a source or the linker. Set ALL_IMAGES for every image. */
const SOME = ['karatsuba2-bbear', 'tiny-bbear', 'ml-kem-768-stream', 'x25519'];
const images = IMAGES.filter(({ id }) => process.env.ALL_IMAGES ?? SOME.includes(id));

async function exported(id: string): Promise<string> {
  for (const [path, text] of (await exportImage(id, LIBRARY)).files) write(`${id}/${path}`, text);
  return join(folder, id);
}

it.each(images)('makes $id, with no warning', async ({ id, program: shipped }) => {
  const cwd = await exported(id);
  const { status, stderr } = spawnSync('make', [], { cwd, encoding: 'utf8' });
  expect([status, stderr]).toEqual([0, '']);
  for (const made of [`${id}.elf`, `${id}.hex`]) {
    const program = loadProgram(readFileSync(join(cwd, made)), made, shipped.chip.name);
    expect(flashDigest(program)).toBe(flashDigest(shipped));
  }
});

it("takes a user's main, and warns when other flags may outgrow the wiping", async () => {
  const cwd = await exported('x25519');
  write(
    'x25519/main.c',
    '#include "x25519/x25519.h"\nuint8_t mine[32];\nint main(void) { x25519(mine, mine, mine); }\n',
  );
  const { status, stderr } = spawnSync('make', ['MAIN=main.c', 'CFLAGS=-O1'], {
    cwd,
    encoding: 'utf8',
  });
  expect(status).toBe(0);
  expect(stderr).toContain('may use more stack than it wipes');
  expect(tool('avr-nm', ['x25519.elf'], { cwd })).toContain(' mine\n');
});
