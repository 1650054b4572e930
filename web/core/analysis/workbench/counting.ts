/** What each instruction has cost, without the rest of a profile. */
import { AddressSet } from '../../avr/address-set';
import type { Totals } from '../../avr/execute';
import { instructionText } from '../../program/debug/disassemble';
import type { SiteRange } from '../../program/debug/site';
import { siteRangesOf } from '../../program/debug/sites';
import { loadedWords } from '../../program/layout';
import { decode } from '../../program/opcodes';
import type { Program } from '../../program/program';
import type { ListedInstruction } from '../../toolchain/listing';
import type { Run } from '../../run/run';
import { Tally } from '../profile/tally';

/** Counts from cycle 0 of a run that has no inspector. Gives a function that reads the totals. */
export function countRuns({ machine, program }: Run): () => Totals {
  const { cpu } = machine;
  const tally = new Tally(
    loadedWords(program),
    cpu.cycles,
    cpu.pc,
    new AddressSet(program.chip.ramEnd),
  );
  // The tally's sums run along flash, and cannot follow a run round its end.
  machine.singleOut(program.flash.length - 1);
  machine.observer = {
    afterInstruction: (pcWords) => tally.ran(pcWords, cpu.cycles),
    afterInterruptEntry: () => tally.interruptEntered(cpu.cycles),
  };
  cpu.counts = tally;
  return () => tally.totals();
}

/** The statements that made one instruction, and not data. */
export function instructionsOf(program: Program): SiteRange[] {
  return siteRangesOf(program).filter(
    ({ startBytes, endBytes }) =>
      startBytes % 2 === 0 &&
      endBytes - startBytes === 2 * (decode(program.flash[startBytes >> 1])?.words ?? 0),
  );
}

export function listingOf(
  program: Program,
  { runs, cycles }: Pick<Totals, 'runs' | 'cycles'>,
  instructions: readonly SiteRange[] = instructionsOf(program),
): ListedInstruction[] {
  return instructions.map(({ startBytes, site }) => ({
    site,
    text: instructionText(program, startBytes),
    cycles: cycles[startBytes >> 1],
    passes: runs[startBytes >> 1],
  }));
}
