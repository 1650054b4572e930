/** What the reader of keys needs to know about each of a scheme's inputs. */
import { ROLES, type Wanted } from '../base/keys/read-bytes';
import type { OperationName } from '../run/kem/entry-points';
import { kernelNamed, SCHEMES, type Scheme } from './schemes';

const PARTS = ['pk', 'sk', 'ct'] as const;
/** Many things have a size as small as this. */
const COMMON_BYTES = 128;

/** Such as "ML-KEM-768's public key". Of several that have this size, the scheme's own comes first. */
function ownerOfSize(scheme: Scheme, size: number): string | undefined {
  const owner = [scheme, ...SCHEMES].find(({ bytes }) =>
    PARTS.some((part) => bytes[part] === size),
  );
  if (!owner || size <= COMMON_BYTES) return undefined;
  const parts = PARTS.filter((part) => owner.bytes[part] === size).map((part) => ROLES[part]);
  return `${owner.label}'s ${parts.join(' or ')}`;
}

/** `name` is `pk`, `sk`, `ct`, the `coins` of `op`, or an operand of the kernel `op`. */
export function wantedInput(
  what: string,
  scheme: Scheme,
  name: string,
  op?: OperationName,
): Wanted {
  const { bytes, privateKey, capsuleIsPublicKey } = scheme;
  const agrees = privateKey.isFromSeed;
  const common = {
    what,
    algorithm: scheme.algorithm ?? scheme.label,
    ownerOfSize: (size: number) => ownerOfSize(scheme, size),
  };
  switch (name) {
    case 'pk':
      return { ...common, role: name, bytes: bytes.pk };
    case 'sk':
      return {
        ...common,
        role: name,
        bytes: bytes.sk,
        seed: agrees && { bytes: bytes.keygenCoins, agrees },
      };
    case 'ct':
      return {
        ...common,
        role: name,
        bytes: bytes.ct,
        roleInKeyFiles: capsuleIsPublicKey ? 'pk' : name,
      };
    case 'coins':
      return op === 'keygen'
        ? { ...common, role: 'sk', bytes: bytes.keygenCoins }
        : {
            ...common,
            role: name,
            bytes: bytes.encapsCoins,
            roleInKeyFiles: capsuleIsPublicKey ? 'sk' : name,
          };
    default: {
      const operand = op && kernelNamed(op)?.arguments.find((argument) => argument.name === name);
      return { what, bytes: operand?.bytes ?? 0, ...operand?.key };
    }
  }
}
