/**
 * What a PC says to the example sketches. It knows nothing of ports or clocks: a conversation is a
 * generator, whose caller carries out each step that it yields.
 *
 * The board sends only these, and the PC only "start" and what it is asked for:
 *   "# ready NAME" CR LF   the sketch NAME is idle, and repeats this every second
 *   ">" count bytes        here are so many bytes
 *   "<" count              send me so many bytes
 *   "# status N" CR LF     it has finished, and 0 means that all went well
 */
import { shake256 } from '@noble/hashes/sha3.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';

export const BAUD = 115200;
export const PUBLIC_KEY_BYTES = 1184;
const CAPSULE_BYTES = 1088;
const HASH_BYTES = 16;
const LONGEST_LINE = 40;

/**
 * @typedef {'greeting' | 'seed' | 'public key' | 'capsule' | 'confirmation'} Stage
 * @typedef {{ kind: 'listen' } | { kind: 'send', bytes: Uint8Array } | { kind: 'stage', stage: Stage }} Step
 *   The answer to `listen` is the board's next byte. A `stage` only tells what comes next.
 * @typedef {{ mark: '>', bytes: Uint8Array } | { mark: '<', count: number } | { mark: '#', text: string }} Message
 */
/**
 * @template Result
 * @typedef {Generator<Step, Result, number>} Conversation
 */

/** Something that the user can mend, in a sentence. */
export class Failure extends Error {}

/** @type {Record<string, string>} */
const STATUSES = {
  '-1': "The board refused the server's key. Paste your server_key.h into the sketch, and upload it again.",
  '-2': 'The board gave up waiting for bytes from this PC. Try again.',
  '-3': "The library cannot wipe the stack of the board's task, so it did not run.",
  '-4': 'The board has no seed. Upload the example Seed, and run: node microkem.js seed PORT',
  '-5': "The generator's address lies outside the board's EEPROM, or the board has none.",
  '-6': "The board's EEPROM did not keep what was written. It may be worn out at that address.",
  1: "The board's hash and this PC's differ. Bytes were damaged on the line, or the sketch holds another server's key.",
  2: 'The seed was damaged on the line, so the board did not take it. Try again.',
};

const garbled = () => new Failure('The board sent something unexpected. Try again.');

/** @returns {Conversation<string>} the end of the next line, whose start may be any junk */
function* line() {
  let text = '';
  while (!text.endsWith('\r\n')) {
    text = text.slice(-LONGEST_LINE) + String.fromCharCode(yield { kind: 'listen' });
  }
  return text.slice(0, -2);
}

/** One conversation with a board. */
class Board {
  /** Until the board has answered "start", it may have been saying again that it is ready. */
  answered = false;

  /** @returns {Conversation<Message>} */
  *message() {
    for (;;) {
      const mark = String.fromCharCode(yield { kind: 'listen' });
      if (mark === '#') {
        const text = (yield* line()).trim();
        if (text.startsWith('ready ')) {
          if (this.answered) throw new Failure('The board restarted. Try again.');
          continue;
        }
        const status = /^status (-?[1-9]\d*)$/.exec(text)?.[1];
        if (status) throw new Failure(STATUSES[status] ?? `The board gave status ${status}.`);
        return { mark, text };
      }
      if (mark !== '<' && mark !== '>') throw garbled();
      this.answered = true;
      const count = yield { kind: 'listen' };
      if (mark === '<') return { mark, count };
      const bytes = new Uint8Array(count);
      for (let i = 0; i < count; i++) bytes[i] = yield { kind: 'listen' };
      return { mark, bytes };
    }
  }

  /** @param {number} length @returns {Conversation<Uint8Array>} */
  *receive(length) {
    let bytes = new Uint8Array();
    while (bytes.length < length) {
      const message = yield* this.message();
      if (message.mark !== '>' || bytes.length + message.bytes.length > length) throw garbled();
      bytes = concatBytes(bytes, message.bytes);
    }
    return bytes;
  }

  /** Only as much at a time as the board asks for. @param {Uint8Array} bytes @returns {Conversation<void>} */
  *send(bytes) {
    for (let sent = 0; sent < bytes.length;) {
      const message = yield* this.message();
      if (message.mark !== '<' || sent + message.count > bytes.length) throw garbled();
      yield { kind: 'send', bytes: bytes.slice(sent, (sent += message.count)) };
    }
  }

  /** @returns {Conversation<void>} */
  *succeed() {
    const message = yield* this.message();
    if (message.mark !== '#' || message.text !== 'status 0') throw garbled();
  }

  /** @param {Uint8Array} secret @returns {Conversation<Uint8Array>} the secret, if the board has it too */
  *confirm(secret) {
    yield { kind: 'stage', stage: 'confirmation' };
    const hash = shake256(concatBytes(utf8ToBytes('confirm'), secret), { dkLen: 2 * HASH_BYTES });
    const theirs = yield* this.receive(HASH_BYTES);
    const same = theirs.reduce((difference, byte, i) => difference | (byte ^ hash[i]), 0) === 0;
    // Zeros tell the board that the exchange has failed, and nothing about the secret.
    yield* this.send(same ? hash.subarray(HASH_BYTES) : new Uint8Array(HASH_BYTES));
    if (!same) throw new Failure(STATUSES[1]);
    yield* this.succeed();
    return secret;
  }
}

/** Skips whatever an earlier conversation left. @param {string[]} wanted @returns {Conversation<string>} */
function* readySketch(wanted) {
  yield { kind: 'stage', stage: 'greeting' };
  for (;;) {
    const name = /# ready (\w+)$/.exec(yield* line())?.[1];
    if (name === undefined) continue;
    if (wanted.includes(name)) return name;
    throw new Failure(`The board runs the sketch ${name}. Upload ${wanted.join(' or ')} first.`);
  }
}

/** @returns {Conversation<Board>} */
function* start() {
  yield { kind: 'send', bytes: utf8ToBytes('start') };
  return new Board();
}

/** With the sketch Seed. @param {Uint8Array} seed 32 random bytes @returns {Conversation<void>} */
export function* giveSeed(seed) {
  yield* readySketch(['Seed']);
  const board = yield* start();
  yield { kind: 'stage', stage: 'seed' };
  yield* board.send(concatBytes(seed, shake256(seed, { dkLen: HASH_BYTES })));
  yield* board.succeed();
}

/**
 * The PC's half of ML-KEM-768.
 * @typedef {object} Kem
 * @property {(publicKey: Uint8Array) => { cipherText: Uint8Array, sharedSecret: Uint8Array }} encapsulate
 * @property {() => (capsule: Uint8Array) => Uint8Array} [server] Fetches what opens the server's capsules.
 */

/** With the sketch Decapsulate or Encapsulate. @param {Kem} kem @returns {Conversation<Uint8Array>} the secret */
export function* agreeOnSecret({ encapsulate, server }) {
  const sketch = yield* readySketch(server ? ['Decapsulate', 'Encapsulate'] : ['Decapsulate']);
  const decapsulate = sketch === 'Encapsulate' ? server?.() : undefined;
  const board = yield* start();
  if (decapsulate) {
    yield { kind: 'stage', stage: 'capsule' };
    return yield* board.confirm(decapsulate(yield* board.receive(CAPSULE_BYTES)));
  }
  yield { kind: 'stage', stage: 'public key' };
  const { cipherText, sharedSecret } = encapsulate(yield* board.receive(PUBLIC_KEY_BYTES));
  yield { kind: 'stage', stage: 'capsule' };
  yield* board.send(cipherText);
  return yield* board.confirm(sharedSecret);
}
