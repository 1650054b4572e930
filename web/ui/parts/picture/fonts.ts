import interGreek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url';
import interLatin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import monoLatin from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url';
import { base64 } from '@scure/base';

/** Editors ignore a file's own fonts, so each list goes on to names that they have. */
export const SANS = "'Inter Variable', Inter, Arial, 'Liberation Sans', sans-serif";
const MONO =
  "'JetBrains Mono Variable', 'JetBrains Mono', 'Courier New', 'Liberation Mono', monospace";

const MATHS = "math, 'Cambria Math', 'Times New Roman', 'Liberation Serif', serif";

const FACES = [
  { family: 'Inter Variable', url: interLatin, range: 'U+0-36F, U+400-FFFF', usedBy: /./ },
  { family: 'Inter Variable', url: interGreek, range: 'U+370-3FF', usedBy: /\p{Script=Greek}/u },
  { family: 'JetBrains Mono Variable', url: monoLatin, range: 'U+0-FFFF', usedBy: /JetBrains/ },
];

export function familyOf({ fontFamily }: CSSStyleDeclaration): string {
  if (fontFamily.includes('JetBrains')) return MONO;
  return /math/i.test(fontFamily) ? MATHS : SANS;
}

/** Without its font a chart still reads, so a failure here does not fail the export. */
async function fontFace({ family, url, range }: (typeof FACES)[number]): Promise<string> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) return '';
  const data = base64.encode(new Uint8Array(await response.arrayBuffer()));
  return `@font-face { font-family: '${family}'; font-weight: 100 900; unicode-range: ${range}; src: url(data:font/woff2;base64,${data}); }`;
}

/** A style sheet that holds the fonts which `markup` uses. */
export async function fontFaces(markup: string): Promise<string> {
  const used = FACES.filter(({ usedBy }) => usedBy.test(markup));
  return (await Promise.all(used.map(fontFace))).join('\n');
}
