/** The part of `npm run typecheck` that checks web/lessons/*.mdx. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { typeProblemsIn } from './site/lesson-types';

const folder = fileURLToPath(new URL('../lessons', import.meta.url));
const paths = readdirSync(folder)
  .filter((name) => name.endsWith('.mdx'))
  .map((name) => join(folder, name));
const problems = await typeProblemsIn(
  new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])),
);
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
