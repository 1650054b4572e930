import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PAPER, ROOT } from '../support/assets';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const { folder } = scratchFolder();

const KERNELS = new Set(
  PAPER.flatMap(({ mac, keccak }) => [`threebears/mac/${mac}.s`, `keccak/${keccak}.s`]),
);

it.each([...KERNELS])('%s assembles to the same bytes without its probes', (source) => {
  const build = (...flags: string[]): { hasProbes: boolean; code: string } => {
    const [elf, binary] = [join(folder, 'kernel.elf'), join(folder, 'kernel.bin')];
    tool('avr-gcc', ['-mmcu=atmega1284', '-nostartfiles', ...flags, source, '-o', elf], {
      cwd: join(ROOT, 'firmware'),
    });
    tool('avr-objcopy', ['-O', 'binary', elf, binary]);
    const hasProbes = tool('avr-objdump', ['-h', elf]).includes('.debug_probes');
    return { hasProbes, code: readFileSync(binary, 'hex') };
  };
  const probed = build();
  expect(probed.hasProbes).toBe(true);
  expect(probed.code.length).toBeGreaterThan(1000);
  expect(build('-Wa,--defsym,NO_PROBES=1')).toEqual({ hasProbes: false, code: probed.code });
});

it('names the packages to install when the compilers are missing', () => {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const [runner, ...args] = scripts.firmware.split(' ');
  const { status, stderr } = spawnSync(process.execPath, ['--import', runner, ...args], {
    cwd: ROOT,
    env: { ...process.env, PATH: folder },
    encoding: 'utf8',
  });
  expect(status).toBe(1);
  expect(stderr).toContain('apt-get install gcc-avr binutils-avr avr-libc emscripten');
  expect(stderr).not.toMatch(/^\s+at /m);
});
