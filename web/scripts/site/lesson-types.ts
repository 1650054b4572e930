/**
 * Type-checks lessons. A step's text names the results of its runs, which only our own build brings
 * into scope, so this gives TypeScript the code that the build makes.
 */
import { SourceMap, type SourceMapPayload } from 'node:module';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { lessonCompiler } from './lessons-plugin';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

/** It follows the lesson's code, so that the source map's lines still hold. */
const SCOPE = `
import { component as _component, tag as _tag } from '../scripts/site/lesson-scope';
/** @import * as _scope from '../scripts/site/lesson-scope' */
/** @type {_scope.About} */ const _about = about;
`;

/** React's `jsx` takes any props, so each element becomes a call that takes only its own. */
function withTypes(code: string): string {
  const typed = code
    .replace(/\b_jsxs?\(([A-Z][\w.]*), /g, '_component($1)(')
    .replace(/\b_jsxs?\((?:"(\w+)"|_components\.(\w+)), /g, "_tag('$1$2')(")
    .replace(
      /^(?=function _createMdxContent)/m,
      '/** @param {{components: _scope.Elements}} props */',
    )
    .replace(/^(?=export default function MDXContent)/m, '/** @param {any} props */')
    .replace(/^(?=function _missingMdxReference)/m, '/** @type {(id: any, is: any) => void} */');
  return typed + SCOPE;
}

interface Compiled {
  readonly path: string;
  readonly code: string;
  readonly map: SourceMap;
}

async function compile(path: string, text: string): Promise<Compiled> {
  const compiled = await lessonCompiler()
    .transform(text, path)
    .catch((error: unknown) => {
      throw new Error(`${relative(ROOT, path)}:${String(error)}`);
    });
  if (!compiled) throw new Error(`${path} was not compiled.`);
  const { code, map } = compiled;
  return { path, code: withTypes(code), map: new SourceMap(map as SourceMapPayload) };
}

function compilerOptions(): ts.CompilerOptions {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), (path) =>
    ts.sys.readFile(path),
  ) as { config: unknown };
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  // A lesson has no way to assert that a run gave a value. The tests that open every step find those.
  return { ...options, strictNullChecks: false };
}

/** The map holds only expressions. For anything else, it gives the last one before it. */
function placeIn(map: SourceMap, line: number, column: number): string {
  const entry = map.findEntry(line, column);
  if (!('originalLine' in entry)) return '';
  return `:${entry.originalLine + 1}${entry.generatedLine === line ? '' : ' or below'}`;
}

/** Takes each lesson's text by its full path, and gives each problem as `file:line: message`. */
export async function typeProblemsIn(texts: ReadonlyMap<string, string>): Promise<string[]> {
  const lessons = new Map<string, Compiled>();
  for (const [path, text] of texts) lessons.set(`${path}.js`, await compile(path, text));

  const options = compilerOptions();
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => lessons.get(path)?.code ?? ts.sys.readFile(path);
  const program = ts.createProgram([...lessons.keys()], options, host);

  return [...lessons].flatMap(([name, { path, map }]) => {
    const file = program.getSourceFile(name);
    if (!file) throw new Error(`TypeScript did not read ${path}.`);
    const found = [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ];
    return found.map(({ start = 0, messageText }) => {
      const { line, character } = file.getLineAndCharacterOfPosition(start);
      const place = placeIn(map, line, character);
      return `${relative(ROOT, path)}${place}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
    });
  });
}
