/** `npm run results`: rewrites the tables and figures in the docs. With --check, only compares. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { cortexM4Tables } from './tables/cortex-m4';
import { withFigures } from './tables/figures';
import { paperTables } from './tables/paper';
import { recordedTables } from './tables/recorded';

const DOCUMENTS = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)
  .concat('README.md');

const tables = {
  ...(await paperTables()),
  ...(await recordedTables()),
  ...(await cortexM4Tables()),
};

for (const path of DOCUMENTS) {
  const old = readFileSync(path, 'utf8');
  const filled = (await withFigures(old)).replace(
    /(<!-- results: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start: string, name: string, end: string) => `${start}\n\n${tables[name]}\n\n${end}`,
  );
  const fresh = await format(filled, { ...(await resolveConfig(path)), filepath: path });
  if (fresh === old) continue;
  if (process.argv.includes('--check')) {
    console.error(`${path} is out of date. Run "npm run results".`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, fresh);
    console.log(`Rewrote ${path}.`);
  }
}
