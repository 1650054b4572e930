import type { CPU } from 'avr8js';
import type { IoMap } from '../../program/io-maps';
import { cyclesIn, refresh, register, vector, type Interrupt, type Peripheral } from './peripheral';

export const [EERE, EEPE, EEMPE, EERIE, ERASE_ONLY, WRITE_ONLY] = [1, 2, 4, 8, 16, 32];
const MODE = ERASE_ONLY | WRITE_ONLY;

const READ_STALL_CYCLES = 4;
const WRITE_STALL_CYCLES = 2;
/** EEMPE lasts four cycles after the instruction that sets it, which takes up to two. */
const ARMED_CYCLES = 5;
const HALF_WRITE_MS = 1.8;

/** Not avr8js's, whose ready interrupt goes on firing during a write. */
export class Eeprom implements Peripheral {
  private readonly control: number;
  private readonly ready: Interrupt;

  private readonly disarm = (): void => {
    this.cpu.data[this.control] &= ~EEMPE;
  };
  private readonly finishWrite = (): void => this.cpu.setInterruptFlag(this.ready);
  readonly events = [this.disarm, this.finishWrite];

  constructor(
    private readonly cpu: CPU,
    private readonly io: IoMap,
    /** A write replaces this array, so a snapshot needs no copy. */
    public contents: Uint8Array,
  ) {
    this.control = register(io, 'EECR');
    this.ready = {
      address: vector(io, 'EE_READY'),
      flagRegister: this.control,
      flagMask: EEPE,
      enableRegister: this.control,
      enableMask: EERIE,
      constant: true,
      inverseFlag: true,
    };
    const [dataRegister, addressRegister] = [register(io, 'EEDR'), register(io, 'EEARL')];
    cpu.writeHooks[this.control] = (value, old) => {
      const busy = (old & EEPE) !== 0;
      const writable = busy ? EERIE : EERIE | MODE;
      cpu.data[this.control] = (old & ~writable) | (value & writable);
      const address = cpu.dataView.getUint16(addressRegister, true) % this.contents.length;
      if (!busy && value & EEPE && old & EEMPE) {
        this.write(address, cpu.data[dataRegister], value & MODE);
      } else if (!busy && value & EERE) {
        cpu.data[dataRegister] = this.contents[address];
        cpu.cycles += READ_STALL_CYCLES;
      } else if (value & ~old & EEMPE) {
        cpu.data[this.control] |= EEMPE;
        cpu.addClockEvent(this.disarm, ARMED_CYCLES);
      }
      refresh(cpu, this.ready);
      return true;
    };
  }

  private write(address: number, byte: number, mode: number): void {
    const { cpu } = this;
    const erased = mode === WRITE_ONLY ? this.contents[address] : 0xff;
    this.contents = this.contents.slice();
    this.contents[address] = mode === ERASE_ONLY ? erased : erased & byte;
    cpu.data[this.control] |= EEPE;
    cpu.addClockEvent(this.finishWrite, cyclesIn(mode ? HALF_WRITE_MS : this.io.eepromWriteMs));
    cpu.cycles += WRITE_STALL_CYCLES;
  }
}
