/** ML-KEM-768 on the PC, and the server's key files. */
import { Buffer } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { Failure, PUBLIC_KEY_BYTES } from './protocol.js';

/** What comes before the key in the DER of an X.509 SubjectPublicKeyInfo, as OpenSSL writes it. */
const DER_PREFIX = Buffer.from('308204b2300b0609608648016503040402038204a100', 'hex');

/** @param {Uint8Array} publicKey */
export function encapsulate(publicKey) {
  try {
    return ml_kem768.encapsulate(publicKey);
  } catch {
    throw new Failure("The public key fails ML-KEM's check, so it has been damaged.");
  }
}

/** The private key's file holds its 64-byte seed in hex. @param {Uint8Array} file @param {string} name */
export function keyPairIn(file, name) {
  const digits = legacyHookDecode(file).replace(/\s/g, '');
  if (/^[\da-f]{128}$/i.test(digits)) return ml_kem768.keygen(Buffer.from(digits, 'hex'));
  throw new Failure(`${name} is not a private key, which is 128 hex digits.`);
}

/** From raw bytes, DER, PEM, base64 or hex. @param {Uint8Array} file @param {string} name */
export function publicKeyIn(file, name) {
  const text = legacyHookDecode(file).replace(/\s/g, '');
  const pem = /-----BEGINPUBLICKEY-----(.*?)-----END/.exec(text)?.[1];
  const digits = text.replace(/0x|[:,]/gi, '');
  let bytes = Buffer.from(file);
  if (pem !== undefined) bytes = Buffer.from(pem, 'base64');
  else if (/^(?:[\da-f]{2})+$/i.test(digits)) bytes = Buffer.from(digits, 'hex');
  else if (/^[\w+/-]+=*$/.test(text)) bytes = Buffer.from(text, 'base64');
  if (DER_PREFIX.equals(bytes.subarray(0, DER_PREFIX.length))) {
    bytes = bytes.subarray(DER_PREFIX.length);
  }
  if (bytes.length !== PUBLIC_KEY_BYTES) {
    throw new Failure(
      `${name} is not an ML-KEM-768 public key as raw bytes, hex, base64, DER or PEM.`,
    );
  }
  encapsulate(bytes);
  return bytes;
}

/** The text of the sketch's server_key.h. @param {Uint8Array} publicKey */
export function headerFor(publicKey) {
  const rows = [];
  for (let at = 0; at < publicKey.length; at += 16) {
    const row = Buffer.from(publicKey.subarray(at, at + 16)).toString('hex');
    rows.push(` ${row.replace(/../g, ' 0x$&,')}\n`);
  }
  return (
    "// The server's ML-KEM-768 public key. It is no secret.\n" +
    `const uint8_t SERVER_KEY[] PROGMEM = {\n${rows.join('')}};\n` +
    'static_assert(sizeof SERVER_KEY == MLKEM768_PUBLIC_KEY_BYTES, "paste the whole key");\n'
  );
}
