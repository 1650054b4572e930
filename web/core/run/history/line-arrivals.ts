import type { Machine } from '../../avr/machine';
import type { Program } from '../../program/program';
import { instructionAt, wrapToFlash } from '../../program/debug/instruction';
import { lineTableOf, parseSourceLine } from '../../program/debug/lines';
import { successorsOf } from '../../program/code-size';

/** For each word of code on one of the lines, which line that is. */
function linesByAddress(program: Program, sourceLines: readonly string[]): Map<number, string> {
  const lines = new Map<number, string>();
  for (const text of sourceLines) {
    const line = parseSourceLine(text);
    for (const { startBytes, endBytes } of line ? lineTableOf(program).rangesOf(line) : []) {
      for (let pcBytes = startBytes; pcBytes < endBytes; pcBytes += 2) lines.set(pcBytes, text);
    }
  }
  return lines;
}

/**
 * Calls `listener` when control comes to one of the `file:line`s from another line. Looping within
 * a line does not count, nor does returning to it from a call that it made. Only the lines and
 * their exits are watched, so other code runs at full speed. Gives a function to call after a seek.
 */
export function watchLineArrivals(
  machine: Machine,
  sourceLines: readonly string[],
  listener: (sourceLine: string) => void,
): () => void {
  const { program, cpu } = machine;
  const lines = linesByAddress(program, sourceLines);
  let current: string | undefined;
  const forget = (): void => {
    current = undefined;
  };

  // What follows a jump is watched too, as an interrupt may return there.
  const watched = [...lines.keys()].flatMap((pcBytes) => {
    const pc = pcBytes >> 1;
    return [pc, pc + 1, ...successorsOf(program.flash, pc)].map((to) =>
      wrapToFlash(program.chip, 2 * to),
    );
  });
  for (const pcBytes of new Set(watched)) {
    const line = lines.get(pcBytes);
    const leaves = instructionAt(program, pcBytes)?.mnemonic.endsWith('ijmp');
    machine.watch(pcBytes, () => {
      if (line !== undefined && line !== current) listener(line);
      current = leaves ? undefined : line;
    });
  }
  machine.onCall(forget);
  machine.onReturn(() => {
    current = lines.get(2 * cpu.pc - 2);
  });
  return forget;
}
