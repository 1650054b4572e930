/** Ordinary and hostile inputs each run once on each of the paper's images, and every claim is read from those runs. */
import { beforeAll, describe, expect, it } from 'vitest';
import { KEM_OPERATIONS } from '../../web/core/kem/operations';
import { PAPER } from '../support/assets';
import { auditOperation } from '../support/audit';
import { kemCases } from '../support/kem-cases';

describe.each(PAPER)('$id', (image) => {
  const allCases = kemCases(image.host.scheme);

  describe.each(KEM_OPERATIONS)('%s', (op) => {
    const cases = allCases.filter((candidate) => candidate.op === op);
    let audits: ReturnType<typeof auditOperation>[];
    beforeAll(() => {
      audits = cases.map(({ inputs }) => auditOperation(image, op, inputs));
    }, 120_000);

    it.each(cases.map((kemCase, i) => ({ ...kemCase, i })))(
      'is right for $what',
      ({ inputs, expected, i }) => {
        expect(audits[i].outputs).toEqual(expected ?? image.host.run(op, inputs));
        expect(audits[i].returnValue).toBe(0);
      },
    );

    it('runs the same instructions for all of them', () => {
      audits.forEach(({ path }, i) => expect(path, cases[i].what).toEqual(audits[0].path));
    });

    it('leaves the same registers, flags and dead stack for all of them', () => {
      audits.forEach(({ leftovers }, i) =>
        expect(leftovers, cases[i].what).toEqual(audits[0].leftovers),
      );
    });

    it('keeps the calling convention, and writes only to its outputs and its stack', () => {
      expect(audits.flatMap(({ breaches }) => breaches)).toEqual([]);
    });
  });
});
