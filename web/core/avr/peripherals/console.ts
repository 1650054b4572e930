import type { Peripheral } from './peripheral';

export const MAX_UART_BYTES = 1024 * 1024;

/** The other end of the serial line: what the program has sent, and what it has yet to read. */
export class Console implements Peripheral {
  readonly events = [];
  /** How many bytes were sent after the limit, and not kept. */
  droppedBytes = 0;
  /** Sent to USART0, one frame at a time, once its receiver is on. Set it before the run. */
  input: Uint8Array = new Uint8Array();
  /** The bytes sent so far. Later ones never change these, so a snapshot needs no copy. */
  output: Uint8Array = new Uint8Array();
  /** Room for `output` to grow in. It is not state: a restored console takes new room. */
  private readonly room = { bytes: new Uint8Array(), holds: this.output };

  /** The output as UTF-8. It may hold control characters. */
  get text(): string {
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(this.output);
  }

  receive(byte: number): void {
    const { room, output } = this;
    if (output.length === MAX_UART_BYTES) {
      this.droppedBytes++;
      return;
    }
    if (room.holds !== output || output.length === room.bytes.length) {
      room.bytes = new Uint8Array(Math.min(2 * output.length + 256, MAX_UART_BYTES));
      room.bytes.set(output);
    }
    room.bytes[output.length] = byte;
    this.output = room.holds = room.bytes.subarray(0, output.length + 1);
  }
}
