/** Holds a conversation of protocol.js over a serial port. */
/* global AbortSignal */
import { on } from 'node:events';
import { promisify } from 'node:util';
// @ts-expect-error: it is installed in this folder, and only by those who have a board
import { SerialPort } from 'serialport';
import { BAUD, Failure } from './protocol.js';

/** Opening the port restarts the board, which takes up to two seconds. An exchange takes two more. */
const TIME_LIMIT_SECONDS = 10;

/** @returns {Promise<{ path: string, manufacturer?: string }[]>} */
export function listPorts() {
  return SerialPort.list();
}

/**
 * @template Result
 * @param {string} path
 * @param {import('./protocol.js').Conversation<Result>} conversation
 * @returns {Promise<Result>}
 */
export async function talk(path, conversation) {
  const port = new SerialPort({ path, baudRate: BAUD, autoOpen: false });
  await promisify(port.open.bind(port))().catch((/** @type {Error} */ error) => {
    throw new Failure(`Cannot open ${path}. Is the Serial Monitor using it? (${error.message})`);
  });
  const signal = AbortSignal.timeout(1000 * TIME_LIMIT_SECONDS);
  const chunks = on(port, 'data', { signal, close: ['close'] });
  /** @type {number[]} */
  let heard = [];
  let stage = '';
  try {
    let step = conversation.next();
    while (!step.done) {
      const { value } = step;
      if (value.kind === 'stage') stage = value.stage;
      if (value.kind === 'send') port.write(value.bytes);
      if (value.kind === 'listen' && heard.length === 0) {
        const chunk = await chunks.next().catch((/** @type {Error} */ error) => {
          throw new Failure(`${path} failed: ${error.message}`);
        });
        if (chunk.done) throw new Failure(`${path} was unplugged.`);
        heard = [...chunk.value[0]];
      }
      step = conversation.next(value.kind === 'listen' ? Number(heard.shift()) : 0);
    }
    return step.value;
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Failure(
      stage === 'greeting'
        ? `No example sketch answered on ${path} in ${TIME_LIMIT_SECONDS} seconds. Is one uploaded?`
        : `The board fell silent at the ${stage}. Try again.`,
    );
  } finally {
    if (port.isOpen) port.drain(() => port.close(() => {}));
  }
}
