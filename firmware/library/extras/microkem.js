#!/usr/bin/env node
/** The PC's side of the example sketches. Run "npm install" in this folder first. */
import { Buffer } from 'node:buffer';
import console from 'node:console';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { ml_kem768 } from '@noble/post-quantum/ml-kem.js';
import { encapsulate, headerFor, keyPairIn, publicKeyIn } from './keys.js';
import { agreeOnSecret, Failure, giveSeed } from './protocol.js';

const PRIVATE_FILE = 'server.key';
const HEADER_FILE = 'server_key.h';
const MAX_FILE_BYTES = 64 * 1024;

const USAGE = `Usage: node microkem.js COMMAND

  ports          List the serial ports. PORT is like COM3 or /dev/ttyACM0.
  seed PORT      Give a random seed to a board that runs the sketch Seed.
  exchange PORT  Agree on a secret with the sketch Decapsulate or Encapsulate.
  keygen         Make a server's key, ${PRIVATE_FILE}, and ${HEADER_FILE} for the sketch Encapsulate.
  header FILE    Make ${HEADER_FILE} from a public key that you have: raw bytes, hex, base64, DER or PEM.`;

/** @param {string} path */
function readKeyFile(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Failure(`There is no file ${path}.`);
  if (stats.isFile() && stats.size <= MAX_FILE_BYTES) return readFileSync(path);
  throw new Failure(`${path} is not a key's file, which has at most ${MAX_FILE_BYTES} bytes.`);
}

function serverKeys() {
  if (existsSync(PRIVATE_FILE)) return keyPairIn(readKeyFile(PRIVATE_FILE), PRIVATE_FILE);
  throw new Failure(`There is no ${PRIVATE_FILE} in this folder. Run: node microkem.js keygen`);
}

/** @param {Uint8Array} publicKey */
function writeHeader(publicKey) {
  writeFileSync(HEADER_FILE, headerFor(publicKey));
  console.log(
    `Wrote ${HEADER_FILE}. Paste it over the tab of that name in the sketch Encapsulate.`,
  );
}

/** A command takes as many arguments as its function. @type {Record<string, (argument: string) => unknown>} */
const COMMANDS = {
  async ports() {
    const ports = await (await import('./port.js')).listPorts();
    const lines = ports.map(({ path, manufacturer = '' }) => `${path}  ${manufacturer}`);
    console.log(lines.join('\n') || 'There is no serial port. Is the board plugged in?');
  },

  async seed(path) {
    await (await import('./port.js')).talk(path, giveSeed(randomBytes(32)));
    console.log('The board has its seed. Now upload Decapsulate or Encapsulate.');
  },

  async exchange(path) {
    const server = () => {
      const { secretKey } = serverKeys();
      return (/** @type {Uint8Array} */ capsule) => ml_kem768.decapsulate(capsule, secretKey);
    };
    const { talk } = await import('./port.js');
    const secret = await talk(path, agreeOnSecret({ encapsulate, server }));
    console.log(`The board and this PC share the secret ${Buffer.from(secret).toString('hex')}`);
  },

  keygen() {
    // Boards may already hold the public half of an existing key, so it is never replaced.
    if (existsSync(PRIVATE_FILE)) {
      console.log(`Kept the ${PRIVATE_FILE} that is already here.`);
    } else {
      const text = `${randomBytes(64).toString('hex')}\n`;
      writeFileSync(PRIVATE_FILE, text, { flag: 'wx', mode: 0o600 });
      console.log(`Wrote ${PRIVATE_FILE}. Keep it, and keep it secret.`);
    }
    writeHeader(serverKeys().publicKey);
  },

  header(path) {
    writeHeader(publicKeyIn(readKeyFile(path), path));
  },
};

const [name = '--help', ...args] = process.argv.slice(2);
if (name === '--help') {
  console.log(USAGE);
} else if (
  !Object.hasOwn(COMMANDS, name) ||
  args.length !== COMMANDS[name].length ||
  args[0] === ''
) {
  console.error(USAGE);
  process.exitCode = 2;
} else {
  try {
    await COMMANDS[name](args[0]);
  } catch (error) {
    if (!(error instanceof Failure || (error instanceof Error && 'syscall' in error))) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
