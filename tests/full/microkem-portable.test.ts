/** MicroKem's portable C: its answers, its timing, its wiping and its names. */
import { mkdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { BARE_HEADERS } from '../../firmware/tools/qemu';
import { currentLibrary } from '../../firmware/tools/texts';
import { toHex } from '../../web/core/base/bytes';
import { callbacksOf, LIBRARY_CALLS, type LibraryCall } from '../support/microkem';
import { scratchFolder } from '../support/scratch';
import { tool } from '../support/tools';

const { folder, write } = scratchFolder();
const library = currentLibrary();
for (const [path, text] of library) write(path, text);
const UNITS = [...library.keys()].filter((path) => /^src\/.*\.c$/.test(path));
const CALLS = LIBRARY_CALLS.filter(({ name }) => !name.includes('eeprom'));

/** Memcheck must honour the library's declarations that a matrix seed is public. */
const PROBE_HEADER = 'src/microkem/common/probe.h';
write(
  PROBE_HEADER,
  `${library.get(PROBE_HEADER)}
#ifdef MEMCHECK
#include <valgrind/memcheck.h>
#undef DECLARE_PUBLIC_BUFFER
#define DECLARE_PUBLIC_BUFFER VALGRIND_MAKE_MEM_DEFINED
#endif
`,
);

/** Prints the status, each output, what was written, the stack used and wiped, and what is left there. */
function functionFor(call: LibraryCall): string {
  const arrays = call.args.flatMap((it, i) =>
    it.kind === 'value' ? [] : [{ ...it, name: `arg${i}` }],
  );
  const args = call.args.map((it, i) => (it.kind === 'value' ? it.value : `arg${i}`));
  const callbacks = call.stream ? [...callbacksOf(call, 'give', 'take'), 'NULL'] : [];
  const each = (wanted: typeof arrays, what: string) =>
    wanted.map(({ name }) => `${what}(${name}, sizeof ${name});`).join(' ');
  return `static void call_${call.name}(void) {
  ${arrays.map(({ name, bytes }) => `static uint8_t ${name}[] = {${bytes.join()}};`).join('\n')}
  static const uint8_t served[] = {${call.stream?.read?.join() ?? 0}};
  message = served;
  written_bytes = 0;
  ${each(
    arrays.filter(({ kind }) => kind === 'secret'),
    'VALGRIND_MAKE_MEM_UNDEFINED',
  )}
  visit_stack(1);
  const int8_t status = ${call.name}(${[...callbacks, ...args].join()});
  if (!RUNNING_ON_VALGRIND) visit_stack(0);
  show(&status, 1);
  ${each(
    arrays.filter(({ expected }) => expected),
    'show',
  )}
  show(written, written_bytes);
  show(used_and_wiped, sizeof used_and_wiped);
  show(left, sizeof left);
  puts("");
}`;
}

write('harness.h', readFileSync(join(import.meta.dirname, 'microkem/harness.h')));
write(
  'main.c',
  `#include "harness.h"
${CALLS.map(functionFor).join('\n')}
int main(void) { ${CALLS.map(({ name }) => `call_${name}();`).join(' ')} }`,
);

const run = (name: string, args: readonly string[]) => tool(name, args, { cwd: folder });
const WARNINGS = ['-Isrc', '-Wall', '-Wextra', '-Werror'];

/** Arduino's level, and the two ends. Set ALL_LEVELS for every one, with both compilers. */
const BUILDS = process.env.ALL_LEVELS
  ? ['gcc', 'clang-14'].flatMap((cc) => ['0', '1', '2', '3', 's'].map((it) => [cc, `-O${it}`]))
  : [
      ['gcc', '-O0'],
      ['gcc', '-O3'],
      ['clang-14', '-Os'],
    ];

describe.each(BUILDS)('built for a PC by %s %s', (compiler, level) => {
  const program = join(folder, compiler + level);
  let lines: string[][];

  it('gives the right answers', () => {
    // Binding a shared library's function on its first call saves every register on the stack.
    const flags = [level, ...WARNINGS, '-DMEMCHECK', '-Wl,-z,now,--wrap=microkem_wipe_depth'];
    run(compiler, [...flags, 'main.c', ...UNITS, '-o', program]);
    lines = run(program, [])
      .split('\n', CALLS.length)
      .map((line) => line.split(' ').slice(0, -1));
    CALLS.forEach(({ name, args, stream }, i) => {
      const outputs = [...args.flatMap(({ expected }) => expected ?? []), stream?.written];
      const expected = ['00', ...outputs.map((bytes) => (bytes ? toHex(bytes) : ''))];
      expect(lines[i].slice(0, -2), name).toEqual(expected);
    });
  }, 300_000);

  it('has no branch and no address that depends on a secret', () => {
    expect(run('valgrind', ['--quiet', '--error-exitcode=1', program])).not.toBe('');
  }, 300_000);

  it('wipes well past the stack that it uses', () => {
    CALLS.forEach(({ name }, i) => {
      const [depths, stack] = lines[i].slice(-2).map((hex) => Buffer.from(hex, 'hex'));
      const [used, wiped] = [depths.readUint16LE(0), depths.readUint16LE(2)];
      expect(used, name).toBeGreaterThan(200);
      expect(1.2 * used, name).toBeLessThan(wiped);
      expect(stack.includes(Buffer.alloc(wiped)), name).toBe(true);
    });
  });

  it('gives the linker only names of its own', () => {
    const names = run('nm', ['--extern-only', '--defined-only', '--just-symbols', program]);
    const header = library.get('src/MicroKem.h')!;
    const strays = names
      .split('\n')
      .filter((it) => /^(?!main$|data_start$|microkem_)[a-z]\w+$/.test(it))
      .filter((it) => !header.includes(` ${it}(`));
    expect(strays).toEqual([]);
  });
});

// A Cortex-M0 has no instruction for division, so any there becomes a call that can be seen.
it('divides nothing', () => {
  const cwd = join(folder, 'objects');
  mkdirSync(cwd);
  const flags = ['--target=thumbv6m-none-eabi', '-Os', ...BARE_HEADERS, '-I../src', '-c'];
  tool('clang-14', [...flags, '-Wall', '-Wextra', '-Werror', ...UNITS.map((it) => `../${it}`)], {
    cwd,
  });
  const objects = UNITS.map((it) => basename(it).replace(/c$/, 'o'));
  const called = tool('llvm-nm-14', ['--undefined-only', ...objects], { cwd }).match(
    /__aeabi_\w+/g,
  );
  expect(called).toContain('__aeabi_lmul');
  expect(called!.filter((name) => /div|mod/.test(name))).toEqual([]);
}, 300_000);
