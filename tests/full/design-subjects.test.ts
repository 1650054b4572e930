/** A built design as the screens' workers get it. */
import { expect, test } from 'vitest';
import { openRun, saveRun } from '../../web/core/analysis/profile/saved-run';
import { competes } from '../../web/core/analysis/tradeoffs/design';
import { designEntryOf } from '../../web/core/analysis/tradeoffs/design-entry';
import { measureFile } from '../../web/core/analysis/tradeoffs/measure-file';
import { casesFor } from '../../web/core/analysis/verdict/cases';
import type { Blueprint } from '../../web/core/run/blueprint';
import { operationsOf } from '../../web/core/run/catalogue';
import { DEFAULT_SEED } from '../../web/core/run/kem/seed';
import { resolveSubject } from '../../web/core/run/resolve';
import { finishInSlices } from '../../web/core/run/sliced';
import type { Subject } from '../../web/core/run/subject';
import { formatLink, parseLink } from '../../web/ui/links/hash';
import { inputValues, stepLink, subjectOf } from '../../web/ui/step/step-link';
import { Debugger } from '../../web/worker/services/debugger';
import { image, IMAGES, LIBRARY } from '../support/assets';
import { built, edit, like, SOURCES } from '../support/designs';

const ME = 'threebears/mac/me.s';
const START = '    clr  zero\n';

async function subjectFor(blueprint: Blueprint) {
  const design = await built(blueprint);
  const entry = await designEntryOf(design, 'text', LIBRARY);
  const origin = { kind: 'design', name: entry.id, image: entry, bytes: design.elf } as const;
  return { origin, seed: DEFAULT_SEED };
}

test('an entry is named by its choices and edits, and inherits no claim', async () => {
  const path = 'rlizard/entry.s';
  const leaky = IMAGES.filter((it) => it.scheme.startsWith('rlizard') && it.constantTime === false);
  const [plain, changed] = await Promise.all(
    [{}, { [path]: `${SOURCES.get(path)}; mine\n` }].map(
      async (sources) => (await subjectFor(like(leaky[0].id, {}, sources))).origin.image,
    ),
  );
  expect([plain.constantTime, changed.constantTime]).toEqual([false, undefined]);
  expect(changed.id).not.toBe(plain.id);
  expect(`${changed.id} ${changed.label} ${changed.file}`).not.toMatch(/lizard/i);
  expect(Object.values(changed.recorded).filter(({ spread }) => spread)).toEqual([]);

  // Links pin a design by its id, so this one must never change.
  const { origin } = await subjectFor(like('fast-bbear-eph', { mcu: 'atmega2560' }));
  expect(origin.name).toBe('design-498dc4');
});

test('a MAC that is wrong only on an edge case competes with nothing', async () => {
  // It does nothing if the first four bytes of a, b and r are all ones.
  const skip = `    ldi r18, 0xff
    .irp pair, 20, 22, 24
    movw r30, \\pair
    .rept 4
    ld r0, Z+
    and r18, r0
    .endr
    .endr
    cpi r18, 0xff
    brne 1f
    ret
1:  PROBE_MAC
`;
  const subject = await subjectFor(like('me-bbear-eph', {}, edit(ME, '    PROBE_MAC\n', skip)));
  expect(subject.origin.image.design.problems).toEqual([]);
  const design = await finishInSlices(measureFile({ id: 'a', label: 'a', subject }, LIBRARY));
  expect(design.problems).toEqual([expect.stringMatching(/^MAC, when .*differs/)]);
  expect(competes(design)).toBe(false);
});

test('a design that faults still offers every operation', async () => {
  const { origin } = await subjectFor(like('me-bbear', {}, edit(ME, START, '    ret\n')));
  expect(origin.image.recorded).toEqual({});
  expect(operationsOf(origin.image)).toEqual(operationsOf(image('me-bbear')));
});

test.each(['me-bbear', 'ml-kem-512', 'x25519'])('a link holds each case of %s', async (id) => {
  for (const op of operationsOf(image(id))) {
    for (const { inputs } of casesFor(image(id).host, op, 'another seed').slice(-3)) {
      const link = formatLink('step', { image: id, ...inputValues(op, inputs) });
      const { state, problems } = stepLink.read(parseLink(link).values, IMAGES);
      const again = stepLink.read(parseLink(stepLink.write(state)).values, IMAGES).state;
      const { expected } = await resolveSubject(subjectOf(again), LIBRARY);
      expect([problems, expected?.inputs]).toEqual([[], inputs]);
    }
  }
});

test('a saved run of a design that keeps its key in EEPROM runs again alike', async () => {
  const profileOf = async (subject: Subject) => {
    const worker = new Debugger(LIBRARY);
    const pinned = await worker.startProfile(subject);
    await finishInSlices(worker.profileUntil(1e9));
    return { subject: pinned, profile: worker.profile().profile };
  };
  const base = IMAGES.filter((it) => it.publicKey === 'eeprom' && it.scheme.startsWith('baby'))[0];
  const first = await profileOf({ ...(await subjectFor(like(base.id))), op: 'encaps' });
  const { profile } = await profileOf(openRun(saveRun(first), 'a.run.json').subject);
  expect(profile).toMatchObject({ stop: 'returned', cycles: base.recorded.encaps.cycles });
});

const PROBE_LINE = /^ +(PROBE|\w+_LINE\b).*\n/gm;

/** Set PROBE_TRIALS to try more, up to every line. */
const TRIALS = Number(process.env.PROBE_TRIALS ?? 3);

test.each([
  ['me-bbear-eph', ME, 'mac', 'triplemac'],
  ['hs-bbear-eph', 'threebears/mac/hs.s', 'mac', 'karatsuba'],
  ['ml-kem-512', 'ml-kem/ntt.s', 'keygen', 'ntt'],
] as const)('%s can be stepped through without any one probe line', async (id, path, op, view) => {
  const text = SOURCES.get(path) ?? '';
  const lines = [...text.matchAll(PROBE_LINE)];
  let shown = 0;
  for (const line of lines.filter((_, i) => i % Math.ceil(lines.length / TRIALS) === 0)) {
    const source = text.slice(0, line.index) + text.slice(line.index + line[0].length);
    // Some lines cannot be left out, and the assembler or the loader says so.
    const subject = await subjectFor(like(id, {}, { [path]: source })).catch((error: Error) => {
      expect(error.name).toMatch(/^(Input|Source)Error$/);
    });
    if (!subject) continue;
    const worker = new Debugger(LIBRARY);
    const { end, views, note, episodes } = await finishInSlices(
      worker.record([{ ...subject, op }]),
    );
    expect(note?.includes('There is no'), line[0]).toBe(!views.includes(view));
    const { start: from = 0, end: to = end } = episodes[view]?.[0] ?? {};
    for (const share of [0, 0.01, 0.3, 0.7, 0.999, 1]) {
      const cycle = Math.round(from + share * (to - from));
      const { picture, sentence } = await finishInSlices(worker.frame(cycle, view, true));
      expect([view, 'protocol', 'keccak', 'phases']).toContain(picture.view);
      expect(sentence, line[0]).not.toMatch(/undefined|NaN/);
      worker.lanes(cycle - 2000, cycle + 2000);
    }
    shown++;
  }
  expect(shown).toBeGreaterThan(0);
});
