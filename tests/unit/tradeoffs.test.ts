import { describe, expect, it } from 'vitest';
import { chipNamed } from '../../web/core/program/chips';
import type { ImageEntry } from '../../web/core/run/catalogue';
import { parseLink } from '../../web/ui/links/hash';
import { chosenImages, tradeoffsLink } from '../../web/ui/tradeoffs/tradeoffs-link';
import { seriesVarying, valueLabel } from '../../web/core/analysis/tradeoffs/choices';
import {
  outcomeOf,
  paretoFronts,
  pointsOf,
  rowOf,
  sortRows,
} from '../../web/core/analysis/tradeoffs/comparison';
import { DEFAULT_CONDITIONS, type Conditions } from '../../web/core/analysis/tradeoffs/conditions';
import { designLabel, designOf, differences } from '../../web/core/analysis/tradeoffs/design';
import { FORMAT_NAMES, FORMATS } from '../../web/core/analysis/tradeoffs/export/formats';
import { escapeLatex } from '../../web/core/analysis/tradeoffs/export/latex-text';
import { escapeMarkdown } from '../../web/core/analysis/tradeoffs/export/markdown';
import { describeFit, explainFit } from '../../web/core/analysis/tradeoffs/fit';
import { comparable, REPORTED } from '../../web/core/analysis/tradeoffs/reported';
import { imageCaveats } from '../../web/ui/present/caveats';
import { placeLabels } from '../../web/ui/tradeoffs/labels';

function made(id: string, fields: Partial<ImageEntry> = {}): ImageEntry {
  return {
    id,
    label: id,
    file: `${id}.elf`,
    scheme: 'babybear',
    mcu: 'atmega1284',
    sha256: 'ab'.repeat(32),
    flashBytes: 30_000,
    staticRamBytes: 10,
    recorded: {
      keygen: { cycles: 2e6, stackBytes: 500, bufferBytes: 884 },
      encaps: { cycles: 6e6, stackBytes: 600, bufferBytes: 1785 },
      decaps: { cycles: 8e6, stackBytes: 900, bufferBytes: 989 },
    },
    ...fields,
  };
}

function exchange(image: ImageEntry, conditions: Partial<Conditions> = {}) {
  return outcomeOf(designOf(image), 'exchange', { ...DEFAULT_CONDITIONS, ...conditions })!;
}

describe('a whole exchange', () => {
  it('adds cycles, uses RAM again, and sends a key and a capsule', () => {
    expect(exchange(made('a'), { clockMHz: 8, milliamps: 4, volts: 3 })).toMatchObject({
      cycles: 16e6,
      milliseconds: 2000,
      millijoules: 24,
      airBytes: 804 + 917,
      // The deepest stack is decapsulation's, but with buffers encapsulation needs more.
      sizes: { ram: 910, buffers: 2395, flash: 30_000 },
    });
  });

  it('is judged by its slowest seed', () => {
    const image = made('a');
    image.recorded.keygen.spread = { seeds: 9, min: 1.9e6, median: 2e6, max: 2.16e6 };
    const { range, fit } = exchange(image, { timeLimitMs: 1000 });
    expect(range).toEqual({ seeds: 9, min: 15.9e6, max: 16.16e6 });
    expect(describeFit(fit)).toBe('Time over by 10.0 ms');
  });
});

describe('the verdict', () => {
  it('turns at the last byte, and tells a run from a sum', () => {
    const chip = chipNamed('atmega128');
    const spare = 4096 - 2395 - 2;
    expect(exchange(made('a'), { chip, appRamBytes: spare }).fit).toMatchObject({
      fits: true,
      evidence: 'computed',
    });
    const { fit } = exchange(made('a', { mcu: chip.name }), { chip, appRamBytes: spare + 1 });
    expect([describeFit(fit), fit.evidence]).toEqual(['RAM over by 1 B', 'run']);
    expect(explainFit(fit)[0]).toBe(
      'RAM (Encapsulation): stack 600 + static data 10 + buffers 1,785 + call of main 2 + application 1,700 = 4,097 B of 4,096 B',
    );
  });

  it('names all that overflows, and keeps EEPROM writing apart from the time allowed', () => {
    const uno = { chip: chipNamed('atmega328p'), appFlashBytes: 3000, appEepromBytes: 300 };
    const { fit } = exchange(made('a', { publicKey: 'eeprom' }), { ...uno, timeLimitMs: 1000 });
    expect(describeFit(fit)).toBe('RAM over by 349 B, flash over by 232 B, EEPROM over by 80 B');
    expect(fit.eepromWriteMs).toBeCloseTo(804 * 3.4);
  });

  it.each([
    ['babybear', ['encaps']],
    ['rlizard', ['encaps', 'decaps']],
  ])("gives %s's time to store a key in every row, and on the slides of %s", (scheme, readers) => {
    const image = made('a', { scheme, publicKey: 'eeprom' });
    const ops = ['keygen', 'encaps', 'decaps'] as const;
    expect(
      ops.filter((op) => outcomeOf(designOf(image), op, DEFAULT_CONDITIONS)!.fit.eepromWriteMs > 0),
    ).toEqual(ops);
    expect(ops.filter((op) => imageCaveats(image, op).join().includes('EEPROM'))).toEqual(readers);
  });
});

describe("a user's file", () => {
  const yours = (id: string, problems: string[], constantTime: boolean) => ({
    ...designOf(made(id, { constantTime })),
    problems,
    yours: { timing: constantTime ? ('passed' as const) : ('unchecked' as const) },
  });

  it('is on a front only if it is right and has passed the constant-time check', () => {
    const designs = [yours('a', [], true), yours('b', ['Wrong.'], true), yours('c', [], false)];
    const points = pointsOf(designs.map((it) => rowOf(it, 'keygen', DEFAULT_CONDITIONS)));
    const front = [...paretoFronts(points, 'ram').values()].flat();
    expect(front.map(({ design }) => design.image.id)).toEqual(['a']);
    expect(designs.map(designLabel)).toEqual([
      'a (yours)',
      'b (yours, failed)',
      'c (yours, constant time unchecked)',
    ]);
  });

  it.each([
    ['atmega168', 1024],
    ['atmega328', 2048],
    ['atmega32u4', 2560],
    ['atmega644p', 4096],
  ])('has its heap counted against the %s', (name, sram) => {
    const image = made('a');
    image.recorded.keygen.heapBytes = 1500;
    const { fit, ramBytes } = exchange(image, { chip: chipNamed(name) });
    expect(ramBytes).toBe(500 + 1500 + 10);
    expect(fit.budgets[0]).toMatchObject({ needed: 2010 + 884 + 2, available: sram });
    expect(fit.fits).toBe(name === 'atmega644p');
  });
});

describe('a comparison', () => {
  const at = (id: string, cycles: number, stackBytes: number, fields: Partial<ImageEntry> = {}) => {
    const image = made(id, {
      recorded: { keygen: { cycles, stackBytes, bufferBytes: 0 } },
      ...fields,
    });
    return rowOf(designOf(image), 'keygen', DEFAULT_CONDITIONS);
  };
  const ids = (rows: readonly { design: { image: ImageEntry } }[]) =>
    rows.map(({ design }) => design.image.id);

  it('has a front for each claim, of what fits and keeps constant time', () => {
    const rows = [
      at('fast', 10, 900),
      at('small', 90, 100),
      at('beaten', 90, 101),
      at('too big', 1, 20_000),
      at('leaky', 2, 2, { constantTime: false }),
      at('cpa', 5, 50, { scheme: 'babybear-ephem' }),
      at('stronger', 99, 999, { scheme: 'papabear' }),
    ];
    expect(
      [...paretoFronts(pointsOf(rows), 'ram')].map(([claim, front]) => [claim, ids(front)]),
    ).toEqual([
      ['Category 2, CPA', ['cpa']],
      ['Category 2, CCA', ['small', 'fast']],
      ['Category 5, CCA', ['stronger']],
    ]);
  });

  it.each([false, true])(
    'sorts an image without the operation last (descending: %s)',
    (descending) => {
      const rows = [at('none', 0, 0, { recorded: {} }), at('slow', 9, 1), at('fast', 1, 1)];
      const expected = descending ? ['slow', 'fast', 'none'] : ['fast', 'slow', 'none'];
      expect(ids(sortRows(rows, { key: 'cycles', descending }))).toEqual(expected);
    },
  );

  it('names each figure that a measurement changed', () => {
    const recorded = designOf(made('a'));
    const costs = {
      ...recorded.costs,
      keygen: { cycles: 2_000_001, stackBytes: 500, bufferBytes: 884 },
    };
    expect(differences(designOf(recorded.image, recorded))).toEqual([]);
    expect(differences(designOf(recorded.image, { ...recorded, costs }))).toEqual([
      'keygen cycles 2,000,001, recorded as 2,000,000',
    ]);
  });

  it('takes only RAM from a Cortex-M4, and no total from half an exchange', () => {
    const named = (name: string) =>
      comparable(
        REPORTED.find(({ label }) => label === name)!,
        'exchange',
      );
    expect(named('ML-KEM-512')).toEqual({ ram: 2348 });
    expect(named('NTRU Prime').cycles).toBeUndefined();
    expect(named('HS-BBear')).toEqual({ cycles: 26_501_847, ram: 4559, flash: 11_568 });
  });
});

describe('choices and links', () => {
  const base = { mac: 'hs', karatsubaDepth: 3, keccak: 'avr', noise: 'stored' };
  const images = [
    made('hs', base),
    made('k1', { ...base, mac: 'karatsuba', karatsubaDepth: 1 }),
    made('scan', { ...base, mac: 'scanning', karatsubaDepth: undefined }),
    made('c', { ...base, keccak: 'c' }),
    made('other-chip', { ...base, keccak: 'fast', mcu: 'atmega128' }),
  ];
  const read = (query: string) =>
    tradeoffsLink.read(parseLink(`#/tradeoffs?${query}`).values, images);

  it.each([
    ['mac', [['hs', 'k1', 'scan']]],
    ['depth', [['k1', 'hs']]],
    ['keccak', [['hs', 'c']]],
    ['noise', []],
  ] as const)('varies %s alone', (choice, series) => {
    expect(seriesVarying(images, choice).map((members) => members.map(({ id }) => id))).toEqual(
      series,
    );
  });

  it('shows an unknown value by its name', () => {
    expect(valueLabel('mac', 'toom-9')).toBe('toom-9');
  });

  it('writes the link that it read', () => {
    const query =
      'v=1&scheme=babybear&mac=hs,karatsuba&depth=3&keccak=avr&noise=stored&vary=mac&around=k1&op=decaps&size=flash&scale=linear&reported=0&chip=atmega128&clock=7.37&current=2.5&voltage=3.3&app-ram=1&app-flash=2&app-eeprom=3&time=1000&pin=k1,hs&sort=-ram';
    const { state, problems } = read(query);
    expect([tradeoffsLink.write(state), problems]).toEqual([`#/tradeoffs?${query}`, []]);
    expect(tradeoffsLink.write(read('').state)).toBe('#/tradeoffs?v=1');
  });

  it('leaves out bad values and a combination that is not built, and opens the rest', () => {
    const { state, problems } = read(
      'mac=karatsuba&keccak=c&voltage=0&pin=nope&vary=noise&clock=8',
    );
    expect(problems.map((problem) => /"(\w+)"/.exec(problem)?.[1])).toEqual([
      'keccak',
      'vary',
      'voltage',
      'pin',
    ]);
    expect([chosenImages(state, images), state.conditions.clockMHz]).toEqual([[images[1]], 8]);
  });
});

describe('an export', () => {
  const toolchain = { compiler: 'avr-gcc 5.4.0', flags: '-O2' };
  const image = made('=a|b_c', { defines: '-DX=`1`' });
  const sweep = {
    toolchain,
    designs: [designOf(image)],
    workload: 'exchange',
    conditions: DEFAULT_CONDITIONS,
  } as const;

  it.each(FORMAT_NAMES)('in %s has the compiler, flags, hash and origin', (name) => {
    for (const text of [
      'avr-gcc 5.4.0',
      '-O2',
      '-mmcu=atmega1284 -DX=',
      image.sha256,
      'recorded',
    ]) {
      expect(FORMATS[name].write(sweep)).toContain(text);
    }
  });

  it.each(FORMAT_NAMES)('in %s gives an image that was built again its own flags', (name) => {
    const designs = [made('a'), made('b', { flags: '-Os' }), made('c')].map((it) => designOf(it));
    const found = FORMATS[name].write({ ...sweep, designs }).match(/-O[2s]/g) ?? [];
    expect(found.join(' ').replace(/(-O.)( \1)+/g, '$1')).toBe('-O2 -Os -O2');
  });

  it('sets any name in ASCII, and breaks it to fit the page', () => {
    expect(escapeLatex('e\u0301 ß 熊\u202e"')).toBe(
      "\\'{e} \\ss{} \\textbackslash{}u\\{718a\\}\\textbackslash{}u\\{202e\\}\\texttt{\\char34}",
    );
    expect(escapeLatex('MAC HS · depth 3')).toBe('MAC HS $\\cdot$ depth 3');
    const designs = Array.from({ length: 40 }, () => designOf(made('W'.repeat(100))));
    const tables = FORMATS.latex
      .write({ ...sweep, designs })
      .split('\\end{table}')
      .slice(0, -1);
    // A page holds 68 lines of \scriptsize, and a line 42 of its W.
    expect(Math.max(...tables.map((table) => table.split('\\\\').length))).toBeLessThan(60);
    expect(tables.join('')).not.toMatch(/W{25}/);
    expect(tables.join('').match(/W(?=W|\s)/g)).toHaveLength(3 * 40 * 100);
  });

  it('keeps text as text', () => {
    expect(FORMATS.csv.write(sweep)).toContain("\r\n'=a|b_c,exchange,16000000,");
    expect(FORMATS.markdown.write(sweep)).toContain('| =a\\|b\\_c | 2,000,000 |');
    expect(FORMATS.markdown.write(sweep)).toContain('`` -mmcu=atmega1284 -DX=`1` ``');
    expect(FORMATS.latex.write(sweep)).toContain('=a\\textbar{}b\\_c & 2,000,000 &');
    expect(escapeMarkdown('www.a.b http://c')).toBe('www\\.a.b http\\://c');
    expect(escapeMarkdown('<b>[x](y)*')).toBe('\\<b\\>\\[x\\](y)\\*');
    expect(escapeLatex('\\x{5%}&~--[')).toBe(
      '\\textbackslash{}x\\{5\\%\\}\\&\\textasciitilde{}-{}-{[}',
    );
  });
});

describe('a verdict on time', () => {
  const exported = (image: ImageEntry, timeLimitMs: number) =>
    FORMAT_NAMES.map((name) =>
      FORMATS[name]
        .write({
          toolchain: { compiler: 'cc', flags: '-O2' },
          designs: [designOf(image)],
          workload: 'exchange',
          conditions: { ...DEFAULT_CONDITIONS, timeLimitMs },
        })
        // LaTeX breaks a cell over rows.
        .replace(/[\s&\\]+/g, ' '),
    );
  const varying = (max: number) => {
    const { recorded } = made('');
    const spread = { seeds: 8, min: 1e6, median: 1e6, max };
    return made('a', { recorded: { ...recorded, keygen: { ...recorded.keygen, spread } } });
  };

  it('gives the slowest seed that it judged, in every export', () => {
    for (const text of exported(varying(2.32e6), 1010))
      expect(text).toContain('slowest seed takes 1,020 ms');
  });

  it('judges the default seed where the recorded ones are all faster', () => {
    expect(describeFit(exchange(varying(1e6), { timeLimitMs: 990 }).fit)).toBe(
      'Time over by 10.0 ms',
    );
  });

  it('says in every export that storing the key would be too slow', () => {
    const image = made('a', { publicKey: 'eeprom' });
    // 804 bytes at the data sheet's 3.4 ms each.
    for (const text of exported(image, 2000))
      expect(text).toContain('+ 2,734 ms to store a key in EEPROM, which is over the time allowed');
    expect(exported(image, 4000).join()).not.toContain('over the time allowed');
  });
});

it("finds a place for the user's own label, even among crowded points", () => {
  const area = { left: 0, top: 0, right: 240, bottom: 300 };
  const markers = Array.from({ length: 15 }, (_, i) => ({ x: 120, y: 20 * i }));
  const label = { x: 230, y: 150, width: 200, height: 38, reach: 110 };
  expect(placeLabels([label], markers, [], area)).toEqual([undefined]);
  const mine = { ...label, essential: true };
  expect(placeLabels([mine, mine], markers, [], area)).toEqual([
    { dx: -90, dy: -46, far: true },
    { dx: -90, dy: 46, far: true },
  ]);
});

it('places labels apart, and leaves out those with no room', () => {
  const label = { x: 50, y: 10, width: 30, height: 16, reach: 11 };
  const placed = placeLabels([label, label, label], [label], [], {
    left: 0,
    top: 0,
    right: 100,
    bottom: 20,
  });
  expect(placed.map((place) => place?.dx)).toEqual([26, -26, undefined]);
});
