import type { Comparison, Difference, FunctionDifference, Profile } from './types';

function difference(before = 0, after = 0): Difference {
  return { before, after, change: after - before };
}

function byName<Row extends { readonly name: string }>(rows: readonly Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(row.name, [...(groups.get(row.name) ?? []), row]);
  return groups;
}

function sum<Key extends string>(rows: readonly Record<Key, number>[] = [], key: Key): number {
  return rows.reduce((total, row) => total + row[key], 0);
}

function largerChange(a: Difference, b: Difference): number {
  return Math.abs(b.change) - Math.abs(a.change);
}

/** Static functions of one name count as one. */
function compareFunctions(before: Profile, after: Profile): FunctionDifference[] {
  const [old, now] = [byName(before.functions), byName(after.functions)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((name): FunctionDifference => {
      const [a, b] = [old.get(name), now.get(name)];
      const summed = (key: 'calls' | 'selfCycles' | 'totalCycles' | 'codeBytes'): Difference =>
        difference(sum(a, key), sum(b, key));
      const [frameBefore, frameAfter] = [a, b].map((rows = []) =>
        Math.max(0, ...rows.map((row) => row.frameBytes)),
      );
      return {
        name,
        only: !a ? 'after' : !b ? 'before' : undefined,
        calls: summed('calls'),
        selfCycles: summed('selfCycles'),
        totalCycles: summed('totalCycles'),
        frameBytes: difference(frameBefore, frameAfter),
        codeBytes: summed('codeBytes'),
      };
    })
    .sort(
      (a, b) =>
        largerChange(a.selfCycles, b.selfCycles) || largerChange(a.totalCycles, b.totalCycles),
    );
}

export function compareProfiles(before: Profile, after: Profile): Comparison {
  const [old, now] = [byName(before.classes), byName(after.classes)];
  return {
    cycles: difference(before.cycles, after.cycles),
    stackBytes: difference(before.stackBytes, after.stackBytes),
    staticRamBytes: difference(before.staticRamBytes, after.staticRamBytes),
    flashBytes: difference(before.flashBytes, after.flashBytes),
    work: {
      hashing: difference(before.work.hashing, after.work.hashing),
      arithmetic: difference(before.work.arithmetic, after.work.arithmetic),
      other: difference(before.work.other, after.work.other),
    },
    functions: compareFunctions(before, after),
    classes: [...new Set([...now.keys(), ...old.keys()])]
      .map((name) => ({
        name,
        cycles: difference(sum(old.get(name), 'cycles'), sum(now.get(name), 'cycles')),
      }))
      .sort((a, b) => largerChange(a.cycles, b.cycles)),
  };
}
