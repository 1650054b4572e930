import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_CONDITIONS } from '../../web/core/analysis/tradeoffs/conditions';
import { designOf, type Workload } from '../../web/core/analysis/tradeoffs/design';
import { FORMATS } from '../../web/core/analysis/tradeoffs/export/formats';
import type { Sweep } from '../../web/core/analysis/tradeoffs/export/sweep';
import { MANIFEST_PATH } from '../../web/core/run/catalogue';
import { manifestIn, type CortexM4Entry } from '../../web/core/run/manifest';
import { image, PUBLIC } from '../support/assets';
import { threebears } from '../support/cli';

const cost = (instructions: number, stackBytes: number) => ({ instructions, stackBytes });
const M4: CortexM4Entry = {
  id: 'm4-ml-kem-768',
  file: 'm4.elf',
  scheme: 'ml-kem-768',
  sha256: 'f'.repeat(64),
  compiler: 'clang 1',
  flags: '-mthumb',
  recorded: { keygen: cost(1001, 30), encaps: cost(2002, 50), decaps: cost(4004, 40) },
  streaming: { keygen: cost(5005, 7), encaps: cost(6006, 8), decaps: cost(8008, 9) },
  kernels: { ntt: cost(1, 1), inverseNtt: cost(1, 1), keccak: cost(1, 1) },
};

const sweepOf = (ids: string[], workload: Workload = 'exchange'): Sweep => ({
  toolchain: { compiler: 'cc', flags: '-O2' },
  designs: ids.map((id) => designOf(image(id))),
  workload,
  conditions: DEFAULT_CONDITIONS,
  cortexM4: [M4],
});

describe('an export’s Cortex-M4 figures', () => {
  const both = sweepOf(['hs-bbear', 'ml-kem-768', 'ml-kem-768-stream']);

  it('are a list of their own in JSON, with no cycles, time or verdict', () => {
    const json = (sweep: Sweep) => JSON.parse(FORMATS.json.write(sweep));
    const sweep = sweepOf(['ml-kem-768-stream']);
    expect(json(sweep)).toEqual({
      ...json({ ...sweep, cortexM4: [] }),
      cortexM4: [
        {
          image: M4.id,
          label: 'ML-KEM-768 streaming',
          scheme: 'ml-kem-768-stream',
          origin: 'recorded in QEMU',
          compiler: 'clang 1',
          flags: '-mthumb',
          sha256: M4.sha256,
          operations: Object.entries(M4.streaming).map(([op, it]) => ({ op, ...it })),
          exchange: { op: 'exchange', ...cost(19_019, 9) },
        },
      ],
    });
  });

  it('add no row to the CSV, and change no earlier column', () => {
    const lines = (sweep: Sweep) => FORMATS.csv.write(sweep).trimEnd().split('\r\n');
    const earlier = (line: string) => line.split(',').slice(0, -7);
    expect(lines(both).map(earlier)).toEqual(lines({ ...both, cortexM4: [] }).map(earlier));
    const added = (start: string) =>
      lines(both)
        .find((line) => line.startsWith(start))
        ?.split(',')
        .slice(-7, -3)
        .join();
    expect(added('image,')).toBe('m4Image,m4Origin,m4Instructions,m4StackBytes');
    expect(added('ml-kem-768,exchange,')).toBe('m4-ml-kem-768,recorded in QEMU,7007,50');
    expect(added('ml-kem-768-stream,encaps,')).toBe('m4-ml-kem-768,recorded in QEMU,6006,8');
    expect([added('ml-kem-768,keccak,'), added('hs-bbear,encaps,')]).toEqual([',,,', ',,,']);
  });

  it.each([
    ['markdown', '| ML-KEM-768 | 1,001 | 2,002 | 4,004 | 50 |'],
    ['latex', 'ML-KEM-768 & 1,001 & 2,002 & 4,004 & 50 \\\\'],
  ] as const)('have a table of their own in %s, only beside their scheme', (name, row) => {
    const { write } = FORMATS[name];
    for (const text of [row, 'recorded in QEMU: instructions, not cycles', 'clang 1', M4.sha256])
      expect(write(both)).toContain(text);
    for (const sweep of [sweepOf(['ml-kem-512']), sweepOf(['ml-kem-768'], 'keccak')])
      expect(write(sweep)).not.toMatch(/M4|m4-/);
  });
});

describe('the command line', () => {
  const { cortexM4 = [] } = manifestIn(readFileSync(join(PUBLIC, MANIFEST_PATH), 'utf8'));

  it('sweeps the Cortex-M4 figures of the schemes that it keeps', async () => {
    const { out } = await threebears(['sweep', '--recorded', '--scheme', 'babybear,ml-kem-1024']);
    const { keygen } = cortexM4[2].recorded;
    expect(out).toMatch(RegExp(`\nML-KEM-1024 +${keygen.instructions.toLocaleString('en-US')} `));
    expect(out.match(/^ML-KEM-\d+/gm)).toHaveLength(1);
  });

  it('says in one line why such an image does not run', async () => {
    const [{ id, file }] = cortexM4;
    for (const args of [
      ...cortexM4.map((each) => ['run', each.id]),
      ...['profile', 'leaks', 'sweep'].map((command) => [command, id]),
      ['export', id, '--output', 'never.zip'],
      ['run', join(PUBLIC, 'firmware', file)],
    ]) {
      const { status, error } = await threebears(args);
      expect([status, error]).toEqual([2, expect.stringMatching(/^.*Cortex-M4.*in QEMU.*\n$/)]);
    }
  });
});
