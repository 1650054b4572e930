import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../web/lessons/', import.meta.url);

/** Every file of web/lessons in the reader's order, with the source of each step. */
export const LESSON_FILES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.mdx'))
  .map((name) => {
    const text = readFileSync(new URL(name, FOLDER), 'utf8');
    const steps = [...text.matchAll(/<Step\s+id="(.*?)" title="(.*?)".*?<\/Step>/gs)].map(
      ([source, id, title]) => ({ id, title, source }),
    );
    return { id: name.replace('.mdx', ''), order: Number(/order: (\d+)/.exec(text)?.[1]), steps };
  })
  .sort((a, b) => a.order - b.order);
