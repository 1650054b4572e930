import { createHash } from 'node:crypto';
import { buildHost } from '../../wasm-core/build';
import {
  hostPath,
  loadHost,
  MANIFEST_PATH,
  type ExampleEntry,
  type ImageEntry,
} from '../../web/core/catalogue';
import { schemeNamed, SCHEMES } from '../../web/core/kem/schemes';
import { buildImage, type BuiltImage } from './avr-image';
import { AVR_FLAGS, Compiler } from './compiler';
import { buildExample, buildSelfTest, exampleSources, type BuiltExample } from './examples';
import { readBuiltFiles, type Files } from './public-files';
import { BuildError, runTool } from './toolchain';
import { readVariants, type Variant } from './variants';

export interface Selection {
  /** Whether to build the host modules, which needs Emscripten. */
  readonly hosts: boolean;
  /** The images and examples to build, or none for all. */
  readonly ids: readonly string[];
}

interface Manifest {
  readonly images: readonly ImageEntry[];
  readonly examples?: readonly ExampleEntry[];
}

/** One run of the build. What is not selected is taken from public/ as it is. */
export class Build {
  private readonly onDisk = readBuiltFiles();
  private readonly files: Files = new Map();
  private readonly compiler: Compiler;
  private readonly hosts = new Map<string, Promise<Uint8Array>>();
  private readonly images = new Map<Variant, Promise<BuiltImage>>();

  constructor(
    private readonly selection: Selection,
    private readonly scratch: string,
  ) {
    this.compiler = new Compiler(scratch);
  }

  /** All that public/ should hold. */
  async run(): Promise<Files> {
    const { compiler, scratch } = this;
    const { images: variants, selfTests } = readVariants();
    const exampleBuilders = new Map<string, () => Promise<BuiltExample>>();
    for (const test of selfTests) {
      exampleBuilders.set(test.id, async () =>
        buildSelfTest(test, await this.image(test.variant), compiler, scratch),
      );
    }
    for (const [id, path] of exampleSources()) {
      exampleBuilders.set(id, () => buildExample(id, path, compiler));
    }
    const known = [...variants.map(({ id }) => id), ...exampleBuilders.keys()];
    const unknown = this.selection.ids.find((id) => !known.includes(id));
    if (unknown) throw new BuildError(`There is no "${unknown}". Choose from ${known.join(', ')}.`);

    const [images, examples] = await Promise.all([
      Promise.all(variants.map((variant) => this.imageEntry(variant))),
      Promise.all([...exampleBuilders].map(([id, build]) => this.exampleEntry(id, build))),
      Promise.all(SCHEMES.map(({ name }) => this.host(name))),
    ]);
    const version = `avr-gcc ${runTool('avr-gcc', ['-dumpversion']).trim()}`;
    const flags = AVR_FLAGS.join(' ');
    const manifest = { version: 1, compiler: version, flags, images, examples };
    return this.files.set(MANIFEST_PATH, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  }

  private selects(id: string): boolean {
    return this.selection.ids.length === 0 || this.selection.ids.includes(id);
  }

  private host(schemeName: string): Promise<Uint8Array> {
    const path = hostPath(schemeName);
    return once(this.hosts, schemeName, async () => {
      if (!this.selection.hosts) return this.keep(path);
      const module = await buildHost(schemeNamed(schemeName), this.scratch);
      console.log(`Built the host module for ${schemeName}`);
      this.files.set(path, module);
      return module;
    });
  }

  private image(variant: Variant): Promise<BuiltImage> {
    return once(this.images, variant, async () => {
      const host = await loadHost(() => this.host(variant.scheme), variant.scheme);
      return buildImage(variant, host, this.compiler);
    });
  }

  private async imageEntry(variant: Variant): Promise<ImageEntry> {
    if (!this.selects(variant.id)) return this.keepEntry(variant.id, ({ images }) => images);
    const { elf, results } = await this.image(variant);
    console.log(`Built and measured ${variant.id}`);
    const file = `${variant.id}.elf`;
    this.files.set(`firmware/${file}`, elf);
    return {
      ...variant,
      file,
      sha256: createHash('sha256').update(elf).digest('hex'),
      recorded: Object.fromEntries(
        results.map(({ op, cycles, stackBytes }) => [op, { cycles, stackBytes }]),
      ),
    };
  }

  private async exampleEntry(
    id: string,
    build: () => Promise<BuiltExample>,
  ): Promise<ExampleEntry> {
    if (!this.selects(id)) return this.keepEntry(id, ({ examples }) => examples ?? []);
    const { entry, files } = await build();
    console.log(`Built ${id}`);
    for (const [file, bytes] of Object.entries(files)) this.files.set(`firmware/${file}`, bytes);
    return entry;
  }

  private keep(path: string): Uint8Array {
    const bytes = this.onDisk.get(path);
    if (!bytes) throw new BuildError(`public/${path} is missing; run "npm run firmware".`);
    this.files.set(path, bytes);
    return bytes;
  }

  /** Not through the catalogue's schema, which would put an entry's fields in another order. */
  private keepEntry<Entry extends ImageEntry | ExampleEntry>(
    id: string,
    list: (manifest: Manifest) => readonly Entry[],
  ): Entry {
    const manifest = JSON.parse(new TextDecoder().decode(this.keep(MANIFEST_PATH))) as Manifest;
    const entry = list(manifest).find((candidate) => candidate.id === id);
    if (!entry) throw new BuildError(`${id} has never been built; name it too.`);
    for (const file of [entry.file, entry.hexFile]) {
      if (typeof file === 'string') this.keep(`firmware/${file}`);
    }
    return entry;
  }
}

function once<Key, Value>(made: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = made.get(key) ?? make();
  made.set(key, value);
  return value;
}
