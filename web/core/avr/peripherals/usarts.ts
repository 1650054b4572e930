import { AVRUSART, type CPU } from 'avr8js';
import type { IoMap } from '../../program/io-maps';
import type { Console } from './console';
import { CLOCK_HZ, refresh, register, vector, type Interrupt, type Peripheral } from './peripheral';

const USART_NUMBERS = [0, 1, 2, 3];

/** U2X and MPCM. The rest of UCSRA is status. */
const WRITABLE_STATUS = 0x03;

/** The private members of avr8js's USART that are needed here. */
interface Line extends Record<'RXC' | 'UDRE' | 'TXC', Interrupt> {
  readonly cyclesPerChar: number;
}

/**
 * avr8js's USART with its status flags corrected. It loses UDRE on a write to UCSRA and on entry
 * to the interrupt, loses RXC on a write to UCSRB, and has no buffer before the shift register.
 */
class Usart extends AVRUSART implements Peripheral {
  private readonly line = this as unknown as Line;
  /** Frames in the shift register and the buffer. */
  private unsent = 0;
  private receiving = false;

  private readonly frameSent = (): void => {
    this.unsent--;
    if (this.unsent > 0) this.chip.addClockEvent(this.frameSent, this.line.cyclesPerChar);
    this.chip.setInterruptFlag(this.unsent > 0 ? this.line.UDRE : this.line.TXC);
  };

  /** The console waits for each byte to be read, so none is overrun. */
  private readonly frameReceived = (): void => {
    const { flagRegister, flagMask } = this.line.RXC;
    this.receiving = false;
    if (this.rxEnable && !(this.chip.data[flagRegister] & flagMask)) {
      this.writeByte(this.console.input[0], true);
      this.console.input = this.console.input.subarray(1);
    }
    this.listen();
  };

  readonly events = [this.frameSent, this.frameReceived];

  constructor(
    private readonly chip: CPU,
    io: IoMap,
    private readonly n: number,
    private readonly console: Console,
  ) {
    const vectorOf = (name: string): number => vector(io, `USART${n}_${name}`, `USART_${name}`);
    const layout = {
      rxCompleteInterrupt: vectorOf('RX'),
      dataRegisterEmptyInterrupt: vectorOf('UDRE'),
      txCompleteInterrupt: vectorOf('TX'),
      UCSRA: register(io, `UCSR${n}A`),
      UCSRB: register(io, `UCSR${n}B`),
      UCSRC: register(io, `UCSR${n}C`),
      UBRRL: register(io, `UBRR${n}L`),
      UBRRH: register(io, `UBRR${n}H`),
      UDR: register(io, `UDR${n}`),
    };
    super(chip, layout, CLOCK_HZ);
    const { RXC, UDRE, TXC } = this.line;
    Object.assign(UDRE, { constant: true });

    chip.writeHooks[layout.UCSRA] = (value, old, address) => {
      chip.data[address] = (old & ~WRITABLE_STATUS) | (value & WRITABLE_STATUS);
      chip.clearInterruptByFlag(TXC, value);
      return true;
    };
    chip.writeHooks[layout.UCSRB] = (value, _old, address) => {
      chip.data[address] = value;
      for (const interrupt of [RXC, UDRE, TXC]) refresh(chip, interrupt);
      this.listen();
      return true;
    };
    chip.writeHooks[layout.UDR] = (value) => {
      console.receive(value);
      if (this.unsent === 0) chip.addClockEvent(this.frameSent, this.line.cyclesPerChar);
      else chip.clearInterrupt(UDRE);
      this.unsent = Math.min(this.unsent + 1, 2);
      return true;
    };
  }

  private listen(): void {
    if (this.n !== 0 || this.receiving || !this.rxEnable || this.console.input.length === 0) return;
    this.receiving = true;
    this.chip.addClockEvent(this.frameReceived, this.line.cyclesPerChar);
  }
}

export function attachUsarts(cpu: CPU, io: IoMap, console: Console): Peripheral[] {
  return USART_NUMBERS.filter((n) => `UDR${n}` in io.registers).map(
    (n) => new Usart(cpu, io, n, console),
  );
}
