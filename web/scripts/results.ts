/** `npm run results`: rewrites the tables in the docs. With --check, only compares. */
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { paperTables } from './tables/paper';
import { recordedTables } from './tables/recorded';

const DOCUMENTS = ['README.md', 'docs/designs/results.md'];

const tables = { ...(await paperTables()), ...(await recordedTables()) };

for (const path of DOCUMENTS) {
  const old = readFileSync(path, 'utf8');
  const filled = old.replace(
    /(<!-- results: (\w+) -->).*?(<!-- end -->)/gs,
    (_, start: string, name: string, end: string) => `${start}\n\n${tables[name]}\n\n${end}`,
  );
  const fresh = await format(filled, { ...(await resolveConfig(path)), filepath: path });
  if (fresh === old) {
    console.log(`${path} is current.`);
  } else if (process.argv.includes('--check')) {
    console.error(`${path} is out of date. Run "npm run results".`);
    process.exitCode = 1;
  } else {
    writeFileSync(path, fresh);
    console.log(`Rewrote ${path}.`);
  }
}
