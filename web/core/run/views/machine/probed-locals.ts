/** Assembly has no DWARF variables, but its probes say what it keeps in its frame. */
import { returnAddressBytes } from '../../../program/chips';
import { pieceAddress } from '../../../program/probes';
import type { CodeSymbol } from '../../../program/routines';
import { POINTER_REGISTERS } from '../../../program/debug/effects';
import type { FrameVariable } from '../../../program/debug/locals';
import { oncePer } from '../../../base/memo';
import type { History } from '../../history/history';
import type { CallFrame } from '../../call-stack';

/** How much of one call is replayed to meet its probes. It takes a few milliseconds, once. */
const SURVEY_CYCLES = 250_000;

const surveyed = oncePer<History, Map<CodeSymbol, FrameVariable[]>>(() => new Map());

function survey(history: History, symbol: CodeSymbol, frame: CallFrame): FrameVariable[] {
  const { program } = history;
  const probes = program.probes.filter(
    ({ pcBytes }) => symbol.startBytes <= pcBytes && pcBytes < symbol.endBytes,
  );
  if (probes.length === 0) return [];
  const cursor = history.fork();
  const { machine } = cursor;
  cursor.seek(frame.entryCycle);

  const callerSp = frame.entrySp + returnAddressBytes(program.chip);
  const found = new Map<string, FrameVariable>();
  for (const probe of probes) {
    machine.watch(probe.pcBytes, () => {
      for (const [name, pieces] of probe.fields) {
        const [piece] = pieces;
        if (pieces.length > 1 || piece.place !== 'memory' || piece.base !== POINTER_REGISTERS.Y)
          continue;
        const address = pieceAddress(piece, machine.cpu.data);
        if (found.has(name) || address <= machine.cpu.SP || address > frame.entrySp) continue;
        found.set(name, { name, offset: address - callerSp, bytes: piece.bytes });
      }
    });
  }
  machine.onReturn(() => {
    if (machine.cpu.SP > frame.entrySp) machine.stop = { reason: 'returned' };
  });
  machine.run(Math.min(frame.entryCycle + SURVEY_CYCLES, history.endCycle));
  return [...found.values()];
}

/** The values that a function's probes find at offsets from its frame pointer, Y. */
export function probedLocals(
  history: History,
  symbol: CodeSymbol,
  frame: CallFrame,
): FrameVariable[] {
  const locals = surveyed(history).get(symbol) ?? survey(history, symbol, frame);
  surveyed(history).set(symbol, locals);
  return locals;
}
