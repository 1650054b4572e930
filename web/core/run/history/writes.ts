/** Writes are foreseen from each instruction's operands, as avr8js's hooks miss PUSH and CALL. */
import type { Machine } from '../../avr/machine';
import { countUp } from '../../base/numbers';
import { returnAddressBytes, SPH, SPL, SREG } from '../../program/chips';
import { instructionText } from '../../program/debug/disassemble';
import { firstAddress, fixedWrites, indirectWrite } from '../../program/debug/effects';
import { possibleInstructions } from '../../program/debug/instruction';
import { lineTableOf, type SourceLine } from '../../program/debug/lines';
import { functionAt } from '../../program/program';
import type { Sliced } from '../sliced';
import type { History } from './history';
import { Scanner } from './scanner';

export interface LastWrite {
  /** When the instruction starts, or the one after which an interrupt was entered. */
  readonly cycle: number;
  readonly pcBytes: number;
  readonly instruction: string;
  readonly functionName: string | undefined;
  readonly source: SourceLine | undefined;
  readonly oldValue: number;
  readonly newValue: number;
}

export interface Write {
  readonly address: number;
  /** By the entry to an interrupt, which cannot be foreseen and so has just happened. */
  readonly byInterrupt: boolean;
}

/**
 * Calls `listener` just before an instruction writes one of the data addresses, even unchanged.
 * What a peripheral does to its own registers is not a write.
 */
export function watchWrites(
  machine: Machine,
  addresses: readonly number[],
  listener: (write: Write) => void,
): void {
  if (addresses.length === 0) return;
  const { program } = machine;
  const { data } = machine.cpu;
  const watched = new Uint8Array(data.length);
  for (const address of addresses) watched[address] = 1;

  for (const instruction of possibleInstructions(program)) {
    const fixed = fixedWrites(instruction).find((address) => watched[address]);
    const access = indirectWrite(instruction, program.chip);
    if (fixed !== undefined)
      machine.watch(instruction.pcBytes, () => listener({ address: fixed, byInterrupt: false }));
    else if (access) {
      machine.watch(instruction.pcBytes, () => {
        const first = firstAddress(access, data);
        for (let address = first; address < first + access.bytes; address++) {
          if (watched[address]) listener({ address, byInterrupt: false });
        }
      });
    }
  }
  machine.onCall((_, byInterrupt) => {
    if (!byInterrupt) return;
    const pushed = countUp(returnAddressBytes(program.chip), machine.cpu.SP + 1);
    const address = [...pushed, SPL, SPH, SREG].find((at) => watched[at]);
    if (address !== undefined) listener({ address, byInterrupt: true });
  });
}

/** The write to `address` by the instruction that starts at `cycle`. */
export function describeWrite(history: History, address: number, cycle: number): LastWrite {
  const { program, machine } = history;
  const oldValue = history.dataAt(cycle)[address];
  const pcBytes = 2 * machine.cpu.pc;
  return {
    cycle,
    pcBytes,
    instruction: instructionText(program, pcBytes),
    functionName: functionAt(program, pcBytes)?.name,
    source: lineTableOf(program).lineAt(pcBytes),
    oldValue,
    newValue: history.dataAt(cycle + 1)[address],
  };
}

/** Undefined if nothing has written the byte yet. Registers are addresses 0 to 31. */
export function* findLastWrite(
  history: History,
  address: number,
  beforeCycle: number,
): Sliced<LastWrite | undefined> {
  const scanner = new Scanner<Write>(history);
  const cursor = scanner.history;
  const { cpu } = cursor.machine;
  watchWrites(cursor.machine, [address], (write) =>
    scanner.report(write, write.byInterrupt ? cpu.cycles - 1 : cpu.cycles),
  );
  const hit = yield* scanner.latest(0, Math.ceil(beforeCycle) - 1);
  if (!hit) return undefined;
  yield* cursor.approach(hit.cycle);
  if (!hit.cause.byInterrupt) return describeWrite(cursor, address, hit.cycle);
  const write = describeWrite(cursor, address, cursor.instructionBefore(hit.cycle + 1));
  return { ...write, instruction: `an interrupt, after ${write.instruction}` };
}
