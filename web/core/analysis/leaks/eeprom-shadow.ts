import type { Chip } from '../../program/chips';
import { EEMPE, EEPE, EERE, WRITE_ONLY } from '../../avr/peripherals/eeprom';
import { register } from '../../avr/peripherals/peripheral';
import type { FindingKind } from './findings';

/** Carries taint between the EEPROM's data register and its cells, where keys are often kept. */
export class EepromShadow {
  /** The data address of EECR. */
  readonly control: number;
  private readonly dataRegister: number;
  private readonly addressRegister: number;
  private readonly cells: Uint8Array;

  constructor(
    { io, eepromBytes }: Chip,
    private readonly data: Uint8Array,
    private readonly taint: Uint8Array,
    private readonly report: (kind: FindingKind) => void,
  ) {
    this.control = register(io, 'EECR');
    this.dataRegister = register(io, 'EEDR');
    this.addressRegister = register(io, 'EEARL');
    this.cells = new Uint8Array(eepromBytes);
  }

  /** Just before `value` is written to EECR. */
  command(value: number): void {
    const { data, taint, cells, dataRegister, addressRegister: low } = this;
    const busy = data[this.control] & EEPE;
    const writes = value & EEPE && data[this.control] & EEMPE;
    if (busy || !(writes || value & EERE)) return;
    const address = (data[low] | (data[low + 1] << 8)) % cells.length;
    const addressTaint = taint[low] | (taint[low + 1] << 8);
    if (addressTaint !== 0) this.report('address');
    if (!writes) {
      taint[dataRegister] = addressTaint === 0 ? cells[address] : 0xff;
    } else if (addressTaint === 0) {
      cells[address] = taint[dataRegister] | (value & WRITE_ONLY ? cells[address] : 0);
    } else {
      for (let other = 0; other < cells.length; other++) {
        if (((other ^ address) & ~addressTaint) === 0) cells[other] = 0xff;
      }
    }
  }
}
