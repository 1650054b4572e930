/** An exported Makefile project gives the flash of its image. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { flashDigest } from '../../web/core/program/debug/released-lines';
import { loadProgram } from '../../web/core/program/load';
import { exportImage } from '../../web/core/run/export/projects';
import { schemeNamed } from '../../web/core/schemes/schemes';
import { IMAGES, LIBRARY, oneOfEach } from '../support/assets';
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

it("declares every image's entry points in a header that stands alone", async () => {
  for (const { id } of oneOfEach(({ scheme, mac }) => `${schemeNamed(scheme).family} ${mac}`)) {
    const { files } = await exportImage(id, LIBRARY);
    const flags = [
      '-Wall',
      '-Werror',
      '-fsyntax-only',
      '-include',
      write('h.h', files.get('entry-points.h')!),
    ];
    expect(tool('avr-gcc', [...flags, '-xc', '-'], { input: 'void *all = crypto_kem_dec;' })).toBe(
      '',
    );
  }
});

it("takes a user's main, warns when other flags may outgrow the wiping, and is never stale", async () => {
  const id = 'ml-kem-768-stream';
  const cwd = await exported(id);
  const main = `#include "entry-points.h"
uint8_t mine[KEM_PRIVATE_KEY_BYTES], ss[KEM_SECRET_BYTES];
int main(void) { return mlkem768_stream_dec(0, 0, ss, mine); }
`;
  write(`${id}/main.c`, main);
  const make = (...settings: string[]) => {
    const { status, stderr } = spawnSync('make', settings, { cwd, encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    return { stderr, symbols: tool('avr-nm', [`${id}.elf`], { cwd }) };
  };
  const own = make('MAIN=main.c', 'CFLAGS=-O1 -Wall -Werror');
  expect(own.stderr).toContain('may use more stack than it wipes');
  expect(own.symbols).toContain(' mine\n');
  expect(make().symbols).not.toContain(' mine\n');
});
