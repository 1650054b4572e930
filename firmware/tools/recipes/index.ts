/** What goes into an image or a host module. A new family of schemes needs only its line here. */
import { schemeNamed, type Scheme } from '../../../web/core/schemes/schemes';
import type { Variant } from '../variants';
import { mlKem } from './ml-kem';
import type { Family, Recipe } from './recipe';
import { rlizard } from './rlizard';
import { threeBears } from './threebears';
import { hybrid, x25519 } from './x25519';

export type { Recipe };

const FAMILIES: Readonly<Record<string, Family>> = {
  threebears: threeBears,
  'ml-kem': mlKem,
  rlizard,
  x25519,
  hybrid,
};

export function familyOf(scheme: Scheme): Family {
  return FAMILIES[scheme.family];
}

export function recipeOf(variant: Variant): Recipe {
  const scheme = schemeNamed(variant.scheme);
  return familyOf(scheme).image(variant, scheme);
}
