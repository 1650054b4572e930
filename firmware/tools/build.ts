/** `npm run firmware`: rebuilds public/firmware and public/host. With --check, only compares. */
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buildHost } from '../../wasm-core/build';
import { equalBytes } from '../../web/core/bytes';
import { hostPath, MANIFEST_PATH, type ImageEntry } from '../../web/core/catalogue';
import { HostBuild } from '../../web/core/kem/host';
import { schemeNamed, SCHEMES } from '../../web/core/kem/schemes';
import { AVR_FLAGS, buildImage } from './avr-image';
import { BuildError, requireTools, ROOT, runScript, runTool } from './toolchain';
import { readVariants } from './variants';

const PUBLIC = join(ROOT, 'public');
const BUILT_FOLDERS = ['firmware', 'host'];

/** Contents by path under public/. */
type Files = Map<string, Uint8Array>;

async function buildAll(scratch: string): Promise<Files> {
  const files: Files = new Map();
  for (const scheme of SCHEMES) {
    console.log(`Building the host module for ${scheme.name}`);
    files.set(hostPath(scheme.name), buildHost(scheme, scratch));
  }

  const images: ImageEntry[] = [];
  for (const variant of readVariants()) {
    console.log(`Building and measuring ${variant.id}`);
    const path = hostPath(variant.scheme);
    const host = await HostBuild.load(
      schemeNamed(variant.scheme),
      files.get(path) ?? new Uint8Array(),
      path,
    );
    const { elf, results } = buildImage(variant, host, scratch);
    const file = `${variant.id}.elf`;
    files.set(`firmware/${file}`, elf);
    images.push({
      ...variant,
      file,
      sha256: createHash('sha256').update(elf).digest('hex'),
      recorded: Object.fromEntries(
        results.map(({ op, cycles, stackBytes }) => [op, { cycles, stackBytes }]),
      ),
    });
  }

  const compiler = `avr-gcc ${runTool('avr-gcc', ['-dumpversion']).trim()}`;
  const manifest = { version: 1, compiler, flags: AVR_FLAGS.join(' '), images };
  return files.set(MANIFEST_PATH, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
}

function filesOnDisk(): string[] {
  return BUILT_FOLDERS.filter((folder) => existsSync(join(PUBLIC, folder))).flatMap((folder) =>
    readdirSync(join(PUBLIC, folder)).map((file) => `${folder}/${file}`),
  );
}

function compare(files: Files): void {
  const differing = [...new Set([...files.keys(), ...filesOnDisk()])].filter((path) => {
    const built = files.get(path);
    const onDisk = join(PUBLIC, path);
    return !built || !existsSync(onDisk) || !equalBytes(built, readFileSync(onDisk));
  });
  if (differing.length > 0) {
    throw new BuildError(
      `public/ is out of date; run "npm run firmware". Differing: ${differing.join(', ')}`,
    );
  }
  console.log(`All ${files.size} files in public/ match a fresh build.`);
}

function write(files: Files): void {
  for (const path of filesOnDisk()) if (!files.has(path)) rmSync(join(PUBLIC, path));
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(PUBLIC, path)), { recursive: true });
    writeFileSync(join(PUBLIC, path), bytes);
  }
}

await runScript(async () => {
  requireTools({ 'avr-gcc': 'gcc-avr binutils-avr avr-libc', emcc: 'emscripten' });
  const scratch = mkdtempSync(join(tmpdir(), 'threebears-'));
  try {
    const files = await buildAll(scratch);
    if (process.argv.includes('--check')) compare(files);
    else write(files);
  } finally {
    rmSync(scratch, { recursive: true });
  }
});
