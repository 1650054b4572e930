/** ThreeBears' vectors: three known-answer records, then odd capsules and keys made from the first. */
import { recordInputs } from '../../web/core/run/kem/known-answers';
import type { Scheme } from '../../web/core/schemes/schemes';
import { ELEMENT_BYTES, N } from '../../web/core/schemes/threebears/model/field';
import { BearsModel, MATRIX_SEED_BYTES } from '../../web/core/schemes/threebears/model/threebears';
import { withElement, withErrors } from './kem-cases';
import { readVectors, vector, type Hex, type VectorSet } from './shared-vectors';

interface FileEntry {
  readonly records: readonly Hex<'pk' | 'sk' | 'ct' | 'ss' | 'coins'>[];
  readonly oddCapsules: readonly Hex<'what' | 'sk' | 'ct' | 'ss'>[];
  readonly oddPublicKeys: readonly Hex<'what' | 'pk' | 'coins' | 'ct' | 'ss'>[];
}

const FILE = readVectors<Record<string, FileEntry>>('threebears.json');

/** By scheme name. Each of `errors` lists the bits of the code word that one odd capsule inverts. */
export const KEM_VECTORS: Readonly<Record<string, { errors: number[][]; digest: string }>> = {
  babybear: {
    errors: [[89], [226, 236], [188, 214, 242]],
    digest: 'b60ff2cd1c071246c3aa4f3265054cf852afc978b3fde2f8b7b8a0b3bd8c2efa',
  },
  'babybear-ephem': {
    errors: [[124], [145, 224], [99, 196, 204]],
    digest: 'bc8b07bd8aa15cc782ac87e3038ff2490b24a2e0229c7e2198e6609ecde75898',
  },
  mamabear: {
    errors: [[231], [171, 200], [51, 88, 248]],
    digest: 'dbfc0bee9e3bead4f728ef4f9d342a77d820460ab87fdb9d47131efef091895c',
  },
  'mamabear-ephem': {
    errors: [[262], [18, 131], [85, 210, 257]],
    digest: 'a576343b449d608828be2a6647f51342bc2e8891495b22b9874b9a50e1d088b5',
  },
  papabear: {
    errors: [[65], [186, 271], [73, 87, 217]],
    digest: '024d2779b5e81b6c4be143e88e26c2183ea386395256c653a6dfd5bf9df4f96e',
  },
  'papabear-ephem': {
    errors: [[161], [181, 239], [82, 151, 215]],
    digest: '033fa564df4f98a5390fba5442deb84f0d56299450687f0b5b3d4134f2105fef',
  },
};

function regenerate(scheme: Scheme): VectorSet['regenerated'] {
  const model = new BearsModel(scheme.parameters);
  const records = recordInputs(scheme, 3).map(({ keygenCoins: sk, encapsCoins: coins }) => {
    const pk = model.keygen(sk);
    return { sk, pk, coins, ct: model.encaps(pk, coins).ct };
  });
  const [{ sk, pk, coins, ct }] = records;
  const oddCapsules = [
    ...KEM_VECTORS[scheme.name].errors.map((bits) => withErrors(ct, bits)),
    ct.slice().fill(0),
    ct.slice().fill(0xff),
  ];
  let keyOfN = pk;
  for (let at = MATRIX_SEED_BYTES; at < pk.length; at += ELEMENT_BYTES) {
    keyOfN = withElement(keyOfN, at, N);
  }
  return [
    ...records.flatMap(({ sk, pk, coins, ct }) => [
      vector('keygen', { coins: sk }),
      vector('encaps', { pk, coins }),
      vector('decaps', { sk, ct }),
    ]),
    ...oddCapsules.map((ct) => vector('decaps', { sk, ct })),
    vector('encaps', { pk: keyOfN, coins }),
    vector('encaps', { pk: pk.slice().fill(0xff, MATRIX_SEED_BYTES), coins }),
  ];
}

function listed({ records, oddCapsules, oddPublicKeys }: FileEntry): VectorSet['inFile'] {
  return [
    ...records.flatMap(({ pk, sk, ct, ss, coins }, i): VectorSet['inFile'] => [
      { what: `record ${i}`, op: 'keygen', inputs: { coins: sk }, outputs: { pk, sk } },
      { what: `record ${i}`, op: 'encaps', inputs: { pk, coins }, outputs: { ct, ss } },
      { what: `record ${i}`, op: 'decaps', inputs: { sk, ct }, outputs: { ss } },
    ]),
    ...oddCapsules.map(({ what, sk, ct, ss }) => ({
      what,
      op: 'decaps' as const,
      inputs: { sk, ct },
      outputs: { ss },
    })),
    ...oddPublicKeys.map(({ what, pk, coins, ct, ss }) => ({
      what,
      op: 'encaps' as const,
      inputs: { pk, coins },
      outputs: { ct, ss },
    })),
  ];
}

export function kemVectors(scheme: Scheme): VectorSet {
  const { digest } = KEM_VECTORS[scheme.name];
  return { regenerated: regenerate(scheme), digest, inFile: FILE ? listed(FILE[scheme.name]) : [] };
}
