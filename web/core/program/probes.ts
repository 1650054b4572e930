/** Probes: named addresses, with where values live there. See firmware/common/probe.inc. */
import { fromLittleEndian, toLittleEndian } from '../base/bytes';
import { InputError } from '../base/errors';
import { ByteReader } from './byte-reader';

export interface ProbePiece {
  readonly place: 'constant' | 'registers' | 'memory';
  readonly signed: boolean;
  readonly bytes: number;
  /** The first register, or the data address of the pointer to the memory. */
  readonly base: number;
  /** The offset from that pointer, or the constant itself. */
  readonly offset: number;
}

export interface Probe {
  readonly name: string;
  readonly pcBytes: number;
  /** Each value's pieces, least significant first. */
  readonly fields: ReadonlyMap<string, readonly ProbePiece[]>;
}

export type ProbeValues = Readonly<Record<string, bigint>>;

const TAG_PROBE = 1;
const PLACE_OF_TAG = new Map<number, ProbePiece['place']>([
  [2, 'constant'],
  [3, 'registers'],
  [4, 'memory'],
]);

export function parseProbes(section: Uint8Array, fileName: string): Probe[] {
  const damaged = `${fileName} has a damaged .debug_probes section.`;
  const reader = new ByteReader(section, damaged);
  const probes: Probe[] = [];
  let fields: Map<string, ProbePiece[]> | undefined;
  while (!reader.atEnd) {
    const tag = reader.u8();
    const name = reader.string();
    if (tag === TAG_PROBE) {
      fields = new Map();
      probes.push({ name, pcBytes: reader.u32(), fields });
      continue;
    }
    const place = PLACE_OF_TAG.get(tag);
    if (!place || !fields) throw new InputError(damaged);
    const signed = reader.u8() !== 0;
    const piece = { place, signed, base: reader.u8(), bytes: reader.u16(), offset: reader.i16() };
    const pieces = fields.get(name) ?? [];
    pieces.push(piece);
    fields.set(name, pieces);
  }
  // The linker gives address 0 to probes in code that it discarded.
  return probes.filter((probe) => probe.pcBytes !== 0);
}

/** Where in the data space a piece that is not a constant starts. */
export function pieceAddress(piece: ProbePiece, data: Uint8Array): number {
  if (piece.place === 'registers') return piece.base;
  return (data[piece.base] | (data[piece.base + 1] << 8)) + piece.offset;
}

function pieceBytes(piece: ProbePiece, data: Uint8Array): Uint8Array {
  if (piece.place === 'constant') return toLittleEndian(BigInt(piece.offset & 0xffff), piece.bytes);
  const address = pieceAddress(piece, data);
  return data.subarray(address, address + piece.bytes);
}

function readField(pieces: readonly ProbePiece[], data: Uint8Array): bigint {
  let value = 0n;
  let bits = 0;
  for (const piece of pieces) {
    value |= fromLittleEndian(pieceBytes(piece, data)) << BigInt(bits);
    bits += 8 * piece.bytes;
  }
  return pieces.at(-1)?.signed ? BigInt.asIntN(bits, value) : value;
}

/** `data` is the chip's data space, registers first, when it is about to run the probed address. */
export function readProbe(probe: Probe, data: Uint8Array): ProbeValues {
  return Object.fromEntries(
    [...probe.fields].map(([name, pieces]) => [name, readField(pieces, data)]),
  );
}
