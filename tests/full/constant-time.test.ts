import { expect, it } from 'vitest';
import { IMAGES } from '../support/assets';
import { threebears } from '../support/cli';

it.each(IMAGES.filter((image) => image.constantTime !== false))(
  'no secret steers any entry point of $id',
  async ({ id, recorded }) => {
    const { status, out } = await threebears(['leaks', id, '--json']);
    const { constantTime, findings, calls } = JSON.parse(out);
    expect(findings.filter(({ kind }: { kind: string }) => kind !== 'address')).toEqual([]);
    expect([status, constantTime]).toEqual([0, true]);
    // The check followed the very calls that the build measured.
    expect(calls.map(({ cycles }: { cycles: number }) => cycles).sort()).toEqual(
      Object.values(recorded)
        .map(({ cycles }) => cycles)
        .sort(),
    );
  },
);
