import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { BuildError, FIRMWARE_DIR } from './toolchain';

const variantSchema = z.strictObject({
  id: z.string().regex(/^[a-z0-9-]+$/),
  label: z.string(),
  scheme: z.string(),
  mcu: z.string(),
  /** threebears/mac/<mac>.s */
  mac: z.string(),
  /** keccak/<keccak>.s */
  keccak: z.string(),
  noise: z.enum(['stored', 'resampled']),
});

export type Variant = z.infer<typeof variantSchema>;

export function readVariants(): Variant[] {
  const json: unknown = JSON.parse(readFileSync(join(FIRMWARE_DIR, 'variants.json'), 'utf8'));
  const parsed = z.object({ images: z.array(variantSchema) }).safeParse(json);
  if (!parsed.success) throw new BuildError(`variants.json:\n${z.prettifyError(parsed.error)}`);
  return parsed.data.images;
}
