/** Compares what a MAC held with what the BigInt model says that it should. */
import { VARIABLE_NAMES } from '../../model/algorithm2';
import { flattenTree } from '../../model/algorithm2-tree';
import { resultFocus } from './focus';
import type { MacRecord, NodeRecord } from './record';

export interface Disagreement {
  readonly position: number;
  readonly what: string;
}

function ofNode(node: NodeRecord): Disagreement[] {
  const { model } = node;
  const sameDifferences = node.differences.every(
    ({ size, negative }, i) =>
      size === model.differences[i]?.size && negative === model.differences[i].negative,
  );
  const checks: readonly (readonly [boolean, number, string])[] = [
    [node.a === model.a && node.b === model.b, node.start, 'got other operands than the model'],
    [sameDifferences, node.differencesAt, 'has a wrong |L − H| or sign'],
    [node.z === node.a * node.b, node.end, 'gave a z that is not a·b'],
  ];
  return checks
    .filter(([holds]) => !holds)
    .map(([, position, what]) => ({ position, what: `${node.name} ${what}.` }));
}

function ofLines({ lines, model }: MacRecord): Disagreement[] {
  return lines.flatMap(({ line, start, before }) => {
    const expected = model.lines.find((other) => other.line === line)?.before;
    return VARIABLE_NAMES.filter((name) => name in before && before[name] !== expected?.[name]).map(
      (name) => ({ position: start, what: `${name} is not the model's before line ${line}.` }),
    );
  });
}

/** What follows the first is mostly its consequence. */
export function firstDisagreement(record: MacRecord): Disagreement | undefined {
  const found = [...ofLines(record), ...flattenTree(record.products).flatMap(ofNode)];
  if (!resultFocus(record).isRight)
    found.push({ position: record.end, what: 'The result is not r + a ⋆ b mod N.' });
  return found.sort((first, second) => first.position - second.position).at(0);
}
