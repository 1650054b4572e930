/** Stands in for the package. A port's path is a sketch's ELF, and its EEPROM is kept in a file. */
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { loadProgram } from '../../../web/core/program/load';
import { SerialLine } from '../../../web/core/run/serial-line';

const EEPROM_FILE = 'board.eeprom';

export class SerialPort extends EventEmitter {
  isOpen = false;
  private line!: SerialLine;

  constructor(private readonly options: { path: string }) {
    super();
  }

  open(done: (error?: Error) => void) {
    const { path } = this.options;
    if (!existsSync(path)) return done(new Error('No such file or directory'));
    const eeprom = existsSync(EEPROM_FILE) ? new Uint8Array(readFileSync(EEPROM_FILE)) : undefined;
    this.line = new SerialLine(loadProgram(readFileSync(path), path), eeprom);
    this.isOpen = true;
    const { machine } = this.line.run;
    const runOn = () => {
      const heard = machine.uart.output.length;
      machine.run(machine.cpu.cycles + 50_000);
      const news = machine.uart.output.subarray(heard);
      if (news.length > 0) this.emit('data', Buffer.from(news));
      if (this.isOpen) setImmediate(runOn);
    };
    setImmediate(runOn);
    done();
  }

  write(bytes: Uint8Array) {
    this.line.send(bytes);
  }

  drain(done: () => void) {
    done();
  }

  close() {
    this.isOpen = false;
    writeFileSync(EEPROM_FILE, this.line.eeprom);
  }
}
