/** Writes are foreseen from each instruction's operands, as avr8js's hooks miss PUSH and CALL. */
import type { Machine } from '../avr/machine';
import { functionAt } from '../avr/program';
import { instructionText } from '../debug/disassemble';
import { firstAddress, fixedWrites, indirectWrite } from '../debug/effects';
import { possibleInstructions } from '../debug/instruction';
import { lineTableOf, type SourceLine } from '../debug/lines';
import type { History } from './history';
import { Scanner } from './scanner';

export interface LastWrite {
  /** When the instruction starts. */
  readonly cycle: number;
  readonly pcBytes: number;
  readonly instruction: string;
  readonly functionName: string | undefined;
  readonly source: SourceLine | undefined;
  readonly oldValue: number;
  readonly newValue: number;
}

/** Calls `listener` just before an instruction writes one of the data addresses, even unchanged. */
export function watchWrites(
  machine: Machine,
  addresses: readonly number[],
  listener: (address: number) => void,
): void {
  if (addresses.length === 0) return;
  const { program } = machine;
  const { data } = machine.cpu;
  const watched = new Uint8Array(data.length);
  for (const address of addresses) watched[address] = 1;

  for (const instruction of possibleInstructions(program)) {
    const fixed = fixedWrites(instruction).find((address) => watched[address]);
    const access = indirectWrite(instruction, program.chip);
    if (fixed !== undefined) machine.watch(instruction.pcBytes, () => listener(fixed));
    else if (access) {
      machine.watch(instruction.pcBytes, () => {
        const first = firstAddress(access, data);
        for (let at = first; at < first + access.bytes; at++) if (watched[at]) listener(at);
      });
    }
  }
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

/** Undefined if the byte has kept its value from before the run. Registers are addresses 0 to 31. */
export function findLastWrite(
  history: History,
  address: number,
  beforeCycle: number,
): LastWrite | undefined {
  const scanner = new Scanner<number>(history);
  watchWrites(scanner.history.machine, [address], (written) => scanner.report(written));
  const hit = scanner.latest(0, Math.ceil(beforeCycle) - 1);
  return hit && describeWrite(scanner.history, address, hit.cycle);
}
