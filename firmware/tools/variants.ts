import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Makeup, Recipe } from '../../web/core/run/kem/recipe';
import { RECIPES } from '../../web/core/schemes/recipes';
import { schemeNamed } from '../../web/core/schemes/schemes';
import { BuildError, FIRMWARE_DIR } from './toolchain';

const variantSchema = z.strictObject({
  id: z.string().regex(/^[a-z0-9-]+$/),
  label: z.string(),
  /** One sentence on what sets it apart. */
  about: z.optional(z.string()),
  scheme: z.string(),
  mcu: z.string(),
  /** The multiplier. This and the next two are keys of tables in the family's recipe. */
  mac: z.optional(z.string()),
  keccak: z.optional(z.string()),
  /** The memory schedule: how secret vectors are kept. */
  noise: z.optional(z.string()),
  karatsubaDepth: z.optional(z.int().min(0)),
  publicKey: z.optional(z.enum(['eeprom', 'port'])),
  constantTime: z.optional(z.literal(false)),
});

export type Variant = z.infer<typeof variantSchema>;

export function recipeOf(makeup: Makeup): Recipe {
  const scheme = schemeNamed(makeup.scheme);
  return RECIPES[scheme.family].image(makeup, scheme);
}

const selfTestSchema = z.strictObject({ id: variantSchema.shape.id, image: z.string() });

/** board/selftest.c around the code of an image. */
export interface SelfTest {
  readonly id: string;
  readonly variant: Variant;
}

export function readVariants(): { images: Variant[]; selfTests: SelfTest[] } {
  const json: unknown = JSON.parse(readFileSync(join(FIRMWARE_DIR, 'variants.json'), 'utf8'));
  const parsed = z
    .object({ images: z.array(variantSchema), selfTests: z.array(selfTestSchema) })
    .safeParse(json);
  if (!parsed.success) throw new BuildError(`variants.json:\n${z.prettifyError(parsed.error)}`);
  const { images } = parsed.data;
  const selfTests = parsed.data.selfTests.map(({ id, image }) => {
    const variant = images.find((candidate) => candidate.id === image);
    if (!variant) throw new BuildError(`variants.json: ${id} tests "${image}", which is no image.`);
    return { id, variant };
  });
  return { images, selfTests };
}
