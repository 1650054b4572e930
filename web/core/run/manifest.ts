/** The shape of public/firmware/manifest.json. */
import * as z from 'zod/mini';
import { KEY_PLACES } from '../program/program';

const recordedSchema = z.object({
  cycles: z.number(),
  /** Those of them that were spent in callbacks, if it has any. */
  callbackCycles: z.optional(z.number()),
  stackBytes: z.number(),
  /** None of our images has a heap. */
  heapBytes: z.optional(z.number()),
  bufferBytes: z.number(),
  /** Cycles over several seeds, where they vary with public data. */
  spread: z.optional(
    z.object({ seeds: z.number(), min: z.number(), median: z.number(), max: z.number() }),
  ),
});
const imageSchema = z.looseObject({
  id: z.string(),
  label: z.string(),
  file: z.string(),
  scheme: z.string(),
  mcu: z.string(),
  /** Which MAC kernel it has. */
  mac: z.optional(z.string()),
  /** One sentence on what sets it apart. */
  about: z.optional(z.string()),
  keccak: z.optional(z.string()),
  /** Its memory schedule. */
  noise: z.optional(z.string()),
  karatsubaDepth: z.optional(z.number()),
  /** `eeprom` if encapsulation reads the key there, or `port` if both messages stay outside the chip. */
  publicKey: z.optional(z.enum(KEY_PLACES)),
  /** False if it is not constant time, on purpose. */
  constantTime: z.optional(z.boolean()),
  flashBytes: z.number(),
  staticRamBytes: z.number(),
  /** These two are given if it was built again with others than the manifest's. */
  compiler: z.optional(z.string()),
  flags: z.optional(z.string()),
  /** The compiler flags that configure it. */
  defines: z.optional(z.string()),
  sha256: z.string(),
  /** Of the first release's ELF, which has the same code but may have other source lines. */
  releasedSha256: z.optional(z.string()),
  /** Measured when the image was built. */
  recorded: z.record(z.string(), recordedSchema),
});
/** A program to profile or check, which need not have the entry points of an image. */
const exampleSchema = z.looseObject({
  id: z.string(),
  label: z.string(),
  /** The ELF. */
  file: z.string(),
  /** The same program as Intel HEX, if it is meant for a real board. */
  hexFile: z.optional(z.string()),
  /** As for an image. */
  releasedSha256: z.optional(z.string()),
  mcu: z.string(),
  /** For a self-test: the image whose code it runs, and the board that it expects. */
  image: z.optional(z.string()),
  clockHz: z.optional(z.number()),
  baud: z.optional(z.number()),
});
const m4CostSchema = z.object({ instructions: z.number(), stackBytes: z.number() });
const m4KemSchema = z.object({ keygen: m4CostSchema, encaps: m4CostSchema, decaps: m4CostSchema });
const cortexM4Schema = z.looseObject({
  id: z.string(),
  file: z.string(),
  scheme: z.string(),
  sha256: z.string(),
  compiler: z.string(),
  flags: z.string(),
  /** In QEMU, with the default seed. */
  recorded: m4KemSchema,
  streaming: m4KemSchema,
  kernels: z.object({ ntt: m4CostSchema, inverseNtt: m4CostSchema, keccak: m4CostSchema }),
});
const manifestSchema = z.looseObject({
  compiler: z.optional(z.string()),
  flags: z.optional(z.string()),
  images: z.array(imageSchema),
  examples: z.optional(z.array(exampleSchema)),
  cortexM4: z.optional(z.array(cortexM4Schema)),
  /** Examples of MicroKem, as arduino-builder makes them. */
  sketches: z.optional(
    z.array(
      z.looseObject({ id: z.string(), file: z.string(), mcu: z.string(), sha256: z.string() }),
    ),
  ),
});

/** Its return type is inferred for the same reason as that of `parseProfile`. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type
export const manifestIn = (json: string) => manifestSchema.parse(JSON.parse(json));

export type Manifest = ReturnType<typeof manifestIn>;
export type ImageEntry = Manifest['images'][number];
export type ExampleEntry = NonNullable<Manifest['examples']>[number];
export type SketchEntry = NonNullable<Manifest['sketches']>[number];
export type CortexM4Entry = NonNullable<Manifest['cortexM4']>[number];
