/** MicroKem's example Decapsulate on an Uno, agreeing on a secret with the host build. */
import { agreeOnSecret, giveSeed } from '../../../../firmware/library/extras/protocol.js';
import { sha256Of } from '../../base/bytes';
import { InputError } from '../../base/errors';
import { sramBytes } from '../../program/chips';
import { loadProgram } from '../../program/load';
import { symbolsNamed, type Program } from '../../program/program';
import { loadHost, MANIFEST_PATH, parseManifest } from '../../run/catalogue';
import type { Library } from '../../run/kem/identify';
import { findScheme } from '../../run/kem/scheme';
import { bytesFromSeed, encapsCoins } from '../../run/kem/seed';
import { SerialLine, type StageRecord } from '../../run/serial-line';
import type { AsyncSliced } from '../../run/sliced';

/** The library's examples that public/ holds, by their ids there. */
export const UNO_SKETCHES = { 'uno-seed': 'Seed', 'uno-decapsulate': 'Decapsulate' } as const;

export interface UnoExchange {
  readonly stages: readonly StageRecord[];
  /** From the sketch's variable, as it confirms it. */
  readonly boardSecret: Uint8Array;
  readonly hostSecret: Uint8Array;
  readonly bitCycles: number;
  readonly flashBytes: number;
  readonly staticRamBytes: number;
  readonly stackBytes: number;
  readonly sramBytes: number;
}

async function loadSketch({ read }: Library, id: keyof typeof UNO_SKETCHES): Promise<Program> {
  const entry = (await parseManifest(read)).sketches?.find((sketch) => sketch.id === id);
  if (!entry) throw new InputError(`${MANIFEST_PATH} does not list the sketch ${id}.`);
  const path = `firmware/${entry.file}`;
  const elf = await read(path);
  if (sha256Of(elf) !== entry.sha256) {
    throw new InputError(`${path} is not the file that the manifest lists. Reload the page.`);
  }
  return loadProgram(elf, path, entry.mcu);
}

/** What the sketch's variable `secret` holds now. */
export function secretOn({ run: { program, machine } }: SerialLine): Uint8Array {
  const [{ value, size }] = symbolsNamed(program, 'secret');
  const address = value & 0xffff;
  return machine.cpu.data.slice(address, address + size);
}

/** As a user would, it first seeds the board with the example Seed, and keeps only the EEPROM. */
export async function* exchangeWithUno(
  library: Library,
  seed: string,
): AsyncSliced<UnoExchange, readonly StageRecord[]> {
  const [seeder, sketch, host] = await Promise.all([
    loadSketch(library, 'uno-seed'),
    loadSketch(library, 'uno-decapsulate'),
    loadHost(library.read, findScheme(library.schemes, 'ml-kem-768')),
  ]);
  const seeding = new SerialLine(seeder);
  const sowing = seeding.talk(giveSeed(bytesFromSeed(seed, 'board', 32)));
  while (!sowing.next().done) yield [];

  const line = new SerialLine(sketch, seeding.eeprom);
  const conversation = agreeOnSecret({
    encapsulate(pk) {
      const { ct, ss } = host.run('encaps', { pk, coins: encapsCoins(host.scheme, seed) });
      return { cipherText: ct, sharedSecret: ss };
    },
  });
  let boardSecret: Uint8Array = new Uint8Array();
  const hostSecret = yield* line.talk(conversation, (bytes, stage) => {
    if (stage === 'confirmation') boardSecret = secretOn(line);
    return bytes;
  });
  return {
    stages: line.stages,
    boardSecret,
    hostSecret,
    bitCycles: line.bitCycles,
    flashBytes: sketch.flashBytes,
    staticRamBytes: sketch.staticRamBytes,
    stackBytes: line.run.stackBytes,
    sramBytes: sramBytes(sketch.chip),
  };
}
