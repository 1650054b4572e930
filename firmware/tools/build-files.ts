import { isDeepStrictEqual } from 'node:util';
import { buildHost, buildModule } from '../../wasm-core/build';
import {
  hostPath,
  MANIFEST_PATH,
  type ExampleEntry,
  type ImageEntry,
  type Toolchain,
} from '../../web/core/run/catalogue';
import type { CortexM4Entry, SketchEntry } from '../../web/core/run/manifest';
import { UNO_SKETCHES } from '../../web/core/schemes/ml-kem/uno';
import { schemeNamed, SCHEMES } from '../../web/core/schemes/schemes';
import { LAB_MODULE } from '../../web/core/analysis/noise/lab-host';
import { hasArduinoBuilder } from './arduino';
import { buildImage, manifestEntry, type BuiltImage } from './avr-image';
import { AVR_FLAGS, Compiler } from './compiler';
import { buildExample, buildSelfTest, exampleSources, type BuiltExample } from './examples';
import { buildM4Image, M4_SCHEMES } from './m4-image';
import type { Meters } from './meter';
import { buildParts } from './parts';
import { readBuiltFiles, type Files } from './public-files';
import { NOISE_LAB } from './noise-lab';
import { Qemu } from './qemu';
import { sketchBuilder } from './sketches';
import { BuildError, runTool } from './toolchain';
import { readVariants, type Variant } from './variants';

export interface Selection {
  /** Whether to build the selected images' host modules, which needs Emscripten. */
  readonly hosts: boolean;
  /** The images and examples to build, or none for all. */
  readonly ids: readonly string[];
  /** Whether an image whose bytes are unchanged keeps its figures without a run. */
  readonly changedOnly: boolean;
}

interface Manifest extends Partial<Toolchain> {
  readonly images: readonly ImageEntry[];
  readonly examples?: readonly ExampleEntry[];
  readonly cortexM4?: readonly CortexM4Entry[];
  readonly sketches?: readonly SketchEntry[];
}

/** One run of the build. What is not selected is taken from public/ as it is. */
export class Build {
  private readonly onDisk = readBuiltFiles();
  private readonly files: Files = new Map();
  private readonly variants = readVariants();
  private readonly compiler: Compiler;
  private readonly toolchain: Toolchain = {
    compiler: `avr-gcc ${runTool('avr-gcc', ['-dumpversion']).trim()}`,
    flags: AVR_FLAGS.join(' '),
  };
  private readonly hosts = new Map<string, Promise<Uint8Array>>();
  private readonly images = new Map<Variant, Promise<BuiltImage>>();

  constructor(
    private readonly selection: Selection,
    private readonly scratch: string,
    private readonly meters: Meters,
  ) {
    this.compiler = new Compiler(scratch);
  }

  /** All that public/ should hold. */
  async run(): Promise<Files> {
    const { compiler, scratch } = this;
    const { images: variants, selfTests } = this.variants;
    const exampleBuilders = new Map<string, () => Promise<BuiltExample>>();
    for (const test of selfTests) {
      exampleBuilders.set(test.id, async () =>
        buildSelfTest(test, await this.image(test.variant), compiler, scratch),
      );
    }
    for (const [id, path] of exampleSources()) {
      exampleBuilders.set(id, () => buildExample(id, path, compiler));
    }
    const known = [
      ...variants.map(({ id }) => id),
      ...exampleBuilders.keys(),
      ...Object.keys(UNO_SKETCHES),
      ...M4_SCHEMES.keys(),
      LAB_MODULE,
    ];
    const unknown = this.selection.ids.find((id) => !known.includes(id));
    if (unknown) throw new BuildError(`There is no "${unknown}". Choose from ${known.join(', ')}.`);

    const [images, examples] = await Promise.all([
      Promise.all(variants.map((variant) => this.imageEntry(variant))),
      Promise.all([...exampleBuilders].map(([id, build]) => this.exampleEntry(id, build))),
      Promise.all(SCHEMES.map(({ name }) => this.host(name))),
      this.noiseLab(),
      this.parts(),
    ]);
    const manifest = {
      version: 1,
      ...this.usualToolchain(),
      images,
      examples,
      sketches: this.sketches(),
      cortexM4: this.cortexM4(),
    };
    return this.files.set(MANIFEST_PATH, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  }

  /** The images that are kept were not built with today's compiler and flags, but with these. */
  private usualToolchain(): Toolchain {
    if (this.selection.ids.length === 0) return this.toolchain;
    const { compiler, flags } = { ...this.toolchain, ...this.manifestOnDisk() };
    return { compiler, flags };
  }

  private selects(id: string): boolean {
    return this.selection.ids.length === 0 || this.selection.ids.includes(id);
  }

  private selectsHost(schemeName: string): boolean {
    const { hosts, ids } = this.selection;
    const users = this.variants.images.filter(({ scheme }) => scheme === schemeName);
    return hosts && (ids.length === 0 || users.some(({ id }) => ids.includes(id)));
  }

  private host(schemeName: string): Promise<Uint8Array> {
    const path = hostPath(schemeName);
    return once(this.hosts, schemeName, async () => {
      if (!this.selectsHost(schemeName)) return this.keep(path);
      const module = await buildHost(schemeNamed(schemeName), this.scratch);
      console.log(`Built the host module for ${schemeName}`);
      this.files.set(path, module);
      return module;
    });
  }

  private async noiseLab(): Promise<void> {
    const path = hostPath(LAB_MODULE);
    if (this.selection.hosts && this.selects(LAB_MODULE)) {
      this.files.set(path, await buildModule(LAB_MODULE, NOISE_LAB, this.scratch));
      console.log('Built the host module for the noise lab');
    } else {
      this.keep(path);
    }
  }

  /** Even a build of one image renews them, or a design would not be like its image. */
  private async parts(): Promise<void> {
    const { ids, changedOnly } = this.selection;
    const reusable = changedOnly || ids.length > 0 ? this.onDisk : undefined;
    const parts = await buildParts(this.variants.images, this.compiler, this.scratch, reusable);
    for (const [path, bytes] of parts) this.files.set(path, bytes);
  }

  private image(variant: Variant): Promise<BuiltImage> {
    return once(this.images, variant, async () => {
      const entry = this.manifestOnDisk().images.find(({ id }) => id === variant.id);
      const wasm = await this.host(variant.scheme);
      return buildImage(
        variant,
        wasm,
        { entry, trusted: this.selection.changedOnly },
        this.compiler,
        this.meters,
      );
    });
  }

  private async imageEntry(variant: Variant): Promise<ImageEntry> {
    if (!this.selects(variant.id)) return this.keepEntry(variant.id, ({ images }) => images);
    const image = await this.image(variant);
    console.log(`Built and measured ${variant.id}`);
    const entry = manifestEntry(image);
    this.files.set(`firmware/${entry.file}`, image.elf);
    const isUsual = isDeepStrictEqual(this.toolchain, this.usualToolchain());
    return isUsual ? entry : { ...entry, ...this.toolchain };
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

  private sketches(): SketchEntry[] {
    const build = sketchBuilder(this.scratch);
    // Someone who edits a kernel need not have Arduino's tools. A check of public/ still needs them.
    const skipped = this.selection.changedOnly && !hasArduinoBuilder();
    if (skipped) console.log('Kept the Uno sketches as they are, since arduino-builder is missing');
    return Object.entries(UNO_SKETCHES).map(([id, example]) => {
      if (skipped || !this.selects(id)) return this.keepEntry(id, ({ sketches }) => sketches ?? []);
      const { entry, elf } = build(id, example);
      console.log(`Built ${id}`);
      this.files.set(`firmware/${entry.file}`, elf);
      return entry;
    });
  }

  /** Their compiler comes with Emscripten, so `--images` keeps them, as it does the host modules. */
  private cortexM4(): CortexM4Entry[] {
    const { hosts, ids } = this.selection;
    let qemu: Qemu | undefined;
    return [...M4_SCHEMES].map(([id, scheme]) => {
      if (!ids.includes(id) && !(hosts && this.selects(id))) {
        return this.keepEntry(id, ({ cortexM4 }) => cortexM4 ?? []);
      }
      const { entry, elf } = buildM4Image(
        id,
        scheme,
        (qemu ??= new Qemu(this.scratch)),
        this.scratch,
      );
      console.log(`Built and measured ${id}`);
      this.files.set(`firmware/${entry.file}`, elf);
      return entry;
    });
  }

  private keep(path: string): Uint8Array {
    const bytes = this.onDisk.get(path);
    if (!bytes) throw new BuildError(`public/${path} is missing; run "npm run firmware".`);
    this.files.set(path, bytes);
    return bytes;
  }

  /** Not through the catalogue's schema, which would put an entry's fields in another order. */
  private manifestOnDisk(): Manifest {
    const bytes = this.onDisk.get(MANIFEST_PATH);
    return bytes ? (JSON.parse(new TextDecoder().decode(bytes)) as Manifest) : { images: [] };
  }

  private keepEntry<Entry extends ImageEntry | ExampleEntry | SketchEntry | CortexM4Entry>(
    id: string,
    list: (manifest: Manifest) => readonly Entry[],
  ): Entry {
    const entry = list(this.manifestOnDisk()).find((candidate) => candidate.id === id);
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
