/**
 * Carries taint through the I/O registers. A peripheral that has been given a secret stays secret:
 * all that is read from it is, and so is the moment at which it interrupts.
 */
import { oncePer } from '../../base/memo';
import { FLAG, SREG, type Chip } from '../../program/chips';
import { EepromShadow } from './eeprom-shadow';
import type { Reporter } from './findings';

/** Each unit is a bit. Timer n has bit n, and USART n has bit 6 + n. */
const [TIMERS, FIRST_USART] = [0x3f, 6];
const [ADC, SPI, TWI] = [1 << 10, 1 << 11, 1 << 12];
/** The pins' levels, and among them those that a peripheral drives. */
const [PINS, DRIVEN_PINS] = [1 << 13, 1 << 14];
const CAPTURE_BIT = 0x20;
const AUTO_TRIGGER_BIT = 0x20;
const EXTERNAL_CLOCK_BITS = 6;

/**
 * `setting` reads back as written, and `state` as its unit likes. `data` is sent in the same time
 * whatever it is. A `critical` register, such as the watchdog's or the clock's, changes time at once.
 */
type Role = 'memory' | 'setting' | 'state' | 'data' | 'pins' | 'critical';

/** The first that matches counts. A digit that is captured is the unit's number. */
const ROLES: readonly (readonly [RegExp, Role, number | ((n: number) => number)])[] = [
  [/^(?:GPIOR|EEDR|EEAR|MCUC?SR)/, 'memory', 0],
  [/^(?:PORT|DDR|EIMSK|PCICR|PCMSK)/, 'setting', PINS],
  [/^PIN/, 'pins', PINS],
  [/^(?:EIFR|PCIFR|EICR)/, 'state', PINS],
  [/^TIMSK(\d)/, 'setting', (n) => 1 << n],
  [/^(?:TCCR|TCNT|OCR|ICR|TIFR|TC|DT)(\d)/, 'state', (n) => 1 << n],
  [/^E?TIMSK/, 'setting', TIMERS],
  [/^(?:E?TIFR|GTCCR|ASSR)/, 'state', TIMERS],
  [/^UDR(\d)/, 'data', (n) => 1 << (FIRST_USART + n)],
  [/^(?:UCSR|UBRR)(\d)/, 'state', (n) => 1 << (FIRST_USART + n)],
  [/^SPDR/, 'data', SPI],
  [/^SP[CS]R/, 'state', SPI],
  [/^(?:ADC|ADMUX)/, 'state', ADC],
  [/^TW/, 'state', TWI],
  [/^/, 'critical', 0],
];

/** The bits that enable interrupts. */
const ENABLES: readonly (readonly [RegExp, number])[] = [
  [/^(E?TIMSK|EIMSK|PCICR)/, 0xff],
  [/^UCSR\dB/, 0xe0],
  [/^(ADCSRA|EECR|ACSR)/, 0x08],
  [/^SPCR/, 0x80],
  [/^TWCR/, 0x01],
  [/^WDTCSR/, 0x40],
];

interface Register {
  readonly name: string;
  readonly address: number;
  readonly role: Role;
  readonly units: number;
  readonly enables: number;
}

const registersOf = oncePer(({ io }: Chip): ReadonlyMap<number, Register> => {
  const described = Object.entries(io.registers).flatMap(([name, address = 0]) =>
    ROLES.filter(([pattern]) => pattern.test(name))
      .slice(0, 1)
      .map(([pattern, role, unit]): Register => {
        const units = typeof unit === 'number' ? unit : unit(Number(pattern.exec(name)?.[1]));
        const enables = ENABLES.find(([enabling]) => enabling.test(name))?.[1] ?? 0;
        return { name, address, role, units, enables };
      }),
  );
  return new Map(described.map((register) => [register.address, register]));
});

export class IoShadow {
  /** Whether a secret could decide when an interrupt comes, so that `watchInterrupts` is needed. */
  disturbed = false;
  private readonly registers: ReadonlyMap<number, Register>;
  private readonly eeprom: EepromShadow;
  private secretUnits = 0;
  /** The writes of secrets that have not been reported, by the register's address. */
  private readonly causes = new Map<number, { units: number; report: () => void }>();
  /** Whether a register has been written since `enabledUnits` was found. */
  private changed = false;
  /** Undefined if no interrupt at all is enabled. */
  private enabledUnits: number | undefined;

  constructor(
    private readonly chip: Chip,
    private readonly data: Uint8Array,
    private readonly taint: Uint8Array,
    private readonly reporter: Reporter,
  ) {
    this.registers = registersOf(chip);
    this.eeprom = new EepromShadow(chip, data, taint, (kind) => reporter.report(kind));
  }

  read(address: number): number {
    const { taint, secretUnits } = this;
    const register = secretUnits === 0 ? undefined : this.registers.get(address);
    if (!register || register.role === 'setting') return taint[address];
    const { name, role, units } = register;
    if (role === 'pins') {
      const ofPort = (prefix: string): number => taint[this.addressOf(name.replace('PIN', prefix))];
      return secretUnits & DRIVEN_PINS ? 0xff : ofPort('PORT') | ofPort('DDR');
    }
    if (secretUnits & units) return 0xff;
    // A timer captures the moment at which its pin changes, whether or not it was asked to.
    const captured = name.startsWith('ICR') ? 0xff : name.includes('TIFR') ? CAPTURE_BIT : 0;
    return taint[address] | (secretUnits & PINS ? captured : 0);
  }

  /** Just before `value` is written. */
  write(address: number, value: number, valueTaint: number): void {
    const { taint } = this;
    const register = this.registers.get(address);
    if (!register || register.role === 'memory') {
      taint[address] = valueTaint;
      if (address === SREG && valueTaint & FLAG.I) this.disturb(address, 0);
      return;
    }
    const { name, role, units } = register;
    this.changed = true;
    if (address === this.eeprom.control) this.eeprom.command(value);
    // Writing to PIN toggles PORT, and SPDR may give back what it was given.
    if (role === 'pins') taint[this.addressOf(name.replace('PIN', 'PORT'))] |= valueTaint;
    else if (role === 'setting') taint[address] = valueTaint;
    else if (!name.startsWith('UDR')) taint[address] |= valueTaint;
    if (valueTaint === 0) return;
    if (role === 'critical') this.reporter.report('peripheral');
    else this.disturb(address, role === 'data' ? PINS | DRIVEN_PINS : units);
  }

  /** Before each instruction while it is `disturbed`, and on entry to an interrupt. */
  watchInterrupts(entered: boolean): void {
    if (this.changed) this.takeStock();
    const { enabledUnits, causes } = this;
    const secretFlag = (this.taint[SREG] & FLAG.I) !== 0;
    if (enabledUnits === undefined || !(entered || secretFlag || this.data[SREG] & FLAG.I)) return;
    if (!secretFlag && (enabledUnits & this.secretUnits) === 0) return;
    for (const [address, { units, report }] of causes) {
      if (address === SREG ? !secretFlag : (this.reachOf(units) & enabledUnits) === 0) continue;
      report();
      causes.delete(address);
    }
  }

  private disturb(address: number, units: number): void {
    this.disturbed = this.changed = true;
    this.secretUnits |= units;
    this.causes.set(address, { units, report: this.reporter.reportLater('peripheral') });
  }

  private takeStock(): void {
    this.changed = false;
    this.secretUnits = this.reachOf(this.secretUnits);
    this.enabledUnits = undefined;
    for (const { address, units, enables } of this.registers.values()) {
      if (this.mayBe(address) & enables) this.enabledUnits = (this.enabledUnits ?? 0) | units;
    }
  }

  /** These units, and those that they can drive as the chip is now set up. */
  private reachOf(units: number): number {
    if (units === 0) return 0;
    let listening = 0;
    for (const { name, address, units: own } of this.registers.values()) {
      const bits = this.mayBe(address);
      const listens = name.includes('TIMSK')
        ? bits & CAPTURE_BIT
        : /^TCCR\dB?$/.test(name)
          ? (bits & EXTERNAL_CLOCK_BITS) === EXTERNAL_CLOCK_BITS
          : name === 'ADCSRA' && bits & AUTO_TRIGGER_BIT;
      if (listens) listening |= own;
    }
    const reached = units | listening | PINS;
    return reached & ~(PINS | ADC) ? reached | DRIVEN_PINS : reached;
  }

  /** The bits that some secret would set. */
  private mayBe(address: number): number {
    return this.data[address] | this.taint[address];
  }

  private addressOf(name: string): number {
    return this.chip.io.registers[name] ?? 0;
  }
}
