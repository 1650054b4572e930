/** Compiles web/lessons/*.mdx. docs/teaching/lessons.md describes what a lesson may hold. */
import mdx from '@mdx-js/rollup';
import type { ObjectExpression, Program, Property } from 'estree';
import type { Plugin } from 'vite';

function propertyNamed({ properties }: ObjectExpression, name: string): Property | undefined {
  return properties.find(
    (entry): entry is Property =>
      entry.type === 'Property' && entry.key.type === 'Identifier' && entry.key.name === name,
  );
}

/** Turns the props `{ runs: { a, b }, children: X }` into `{ …, children: ({ a, b }) => X }`. */
function deferChildren(props: ObjectExpression): void {
  const runs = propertyNamed(props, 'runs')?.value;
  const children = propertyNamed(props, 'children');
  if (runs?.type !== 'ObjectExpression' || !children) return;
  const properties = runs.properties.map((run) => {
    if (run.type !== 'Property' || run.key.type !== 'Identifier')
      throw new Error('Each of `runs` needs a plain name, as in runs={{ mac }}.');
    const { key } = run;
    return { ...run, value: key, kind: 'init' as const, method: false as const, shorthand: true };
  });
  children.value = {
    type: 'ArrowFunctionExpression',
    expression: true,
    params: [{ type: 'ObjectPattern', properties }],
    body: children.value as ObjectExpression,
  };
}

function visit(node: unknown): void {
  if (typeof node !== 'object' || node === null) return;
  Object.values(node).forEach(visit);
  if ('type' in node && node.type === 'ObjectExpression') deferChildren(node as ObjectExpression);
}

/**
 * MDX works out every expression in a file at once. The text of an element with `runs` has to wait
 * for them, so it becomes a function of their results.
 */
const waitForRuns = () => (program: Program) => visit(program);

export function lessonCompiler(): ReturnType<typeof mdx> {
  return mdx({ include: /\.mdx$/, recmaPlugins: [waitForRuns] });
}

export function lessons(): Plugin {
  // Its type is Rollup's, whose source maps differ a little from Rolldown's.
  return { enforce: 'pre', ...(lessonCompiler() as Plugin) };
}
