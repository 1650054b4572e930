import type { Inspector } from '../../avr/execute';
import type { Machine } from '../../avr/machine';
import { decode } from '../../program/opcodes';
import { pieceAddress, type Probe } from '../../program/probes';
import type { Mutable } from '../../base/collections';
import { InputError } from '../../base/errors';
import { CallStack } from '../../run/call-stack';
import type { FindingKind, Sighting } from './findings';
import { ruleAt } from './rules';
import { Shadow, type Rule } from './shadow';
import type { Variable } from './variables';

/** The probe that DECLARE_PUBLIC makes. See firmware/common/probe.inc. */
const PUBLIC_PROBE = 'public';
/** The probe that NOTE_PUBLIC makes, which has no instruction of its own. */
const NOTE_PROBE = 'public-note';
const NOP = 0;
const NONE = -1;
/** Enough to lead from a library's routine back to the user's code. */
const KEPT_CALLERS = 8;

const LEAPS = /^(rjmp|rcall|jmp|e?ijmp|e?icall|call|reti)/;
const BRANCH_OFFSET = 0x03f8;

/**
 * Whether control came to word `to` from just above it in the source, and so passed any note that
 * stands between the two. A jump to a label at the same address may have gone round the note.
 */
function fellThrough(flash: Uint16Array, from: number, to: number): boolean {
  const { mnemonic: name = '', words = 1 } = decode(flash[from]) ?? {};
  // A return comes back to just after its call.
  if (name === 'ret') return true;
  if (name.startsWith('br')) return to === from + 1 && (flash[from] & BRANCH_OFFSET) !== 0;
  return !LEAPS.test(name) && to === from + words;
}

/** Follows which of a machine's bits depend on secrets. */
export class Tracker implements Inspector {
  readonly shadow: Shadow;
  /** How often each declaration that a value is public was passed, by its byte address. */
  readonly declarations = new Map<number, number>();
  /** By word address. Each is made when its instruction first runs. */
  private readonly rules: (Rule | undefined)[];
  private readonly tallies = new Map<number, Mutable<Sighting>>();
  private readonly calls: CallStack;
  /** The word address of the instruction about to run, and of the one before it. */
  private pcWords = NONE;
  private previousWords = NONE;
  private cycle = 0;

  constructor(
    private readonly machine: Machine,
    buffers: readonly Variable[] = [],
  ) {
    const { program, cpu } = machine;
    const shadow = new Shadow(machine, buffers, (kind) => this.record(kind));
    this.shadow = shadow;
    this.rules = new Array<Rule | undefined>(program.flash.length).fill(undefined);
    this.calls = new CallStack(machine);
    // An interrupt has no instruction, and so no rule, to push its public return address.
    machine.onCall(() => {
      for (let i = 1; i <= shadow.returnAddressBytes; i++) shadow.taint[cpu.SP + i] = 0;
    });
    for (const probe of program.probes) {
      if (probe.name === PUBLIC_PROBE || probe.name === NOTE_PROBE) this.honour(probe);
    }
    machine.inspector = this;
  }

  /** One for each instruction that a secret has steered, in the order in which they were found. */
  get sightings(): readonly Sighting[] {
    return [...this.tallies.values()];
  }

  beforeInstruction(pcWords: number, cycle: number): void {
    this.previousWords = this.pcWords;
    this.pcWords = pcWords;
    this.cycle = cycle;
    (this.rules[pcWords] ??= ruleAt(this.machine.program.flash, pcWords))(this.shadow);
  }

  private record(kind: FindingKind): void {
    const { pcWords: pc, cycle } = this;
    const known = this.tallies.get(pc);
    if (!known) {
      const callers = this.calls.frames
        .slice(-KEPT_CALLERS)
        .flatMap(({ callerBytes }) => callerBytes ?? [])
        .reverse();
      this.tallies.set(pc, { kind, pc: 2 * pc, count: 1, firstCycle: cycle, callers });
      return;
    }
    // A return with a secret stack pointer is both an address and a jump. The jump matters more.
    if (kind === known.kind) known.count++;
    else if (kind !== 'address') known.kind = kind;
  }

  private honour({ name, pcBytes, fields }: Probe): void {
    const { flash, name: file } = this.machine.program;
    const pc = pcBytes >> 1;
    if (name === PUBLIC_PROBE && flash[pc] !== NOP) {
      throw new InputError(
        `${file} declares a value public at an address that is not DECLARE_PUBLIC's NOP. Use that macro, and link without -mrelax.`,
      );
    }
    const passed = (): boolean =>
      name === PUBLIC_PROBE ||
      this.previousWords === NONE ||
      fellThrough(flash, this.previousWords, pc);
    const pieces = [...fields.values()].flat().filter(({ place }) => place !== 'constant');
    const earlier = this.rules[pc];
    const rest = earlier ?? ruleAt(flash, pc);
    this.rules[pc] = (shadow) => {
      if (passed()) {
        for (const piece of pieces)
          shadow.declarePublic(pieceAddress(piece, shadow.data), piece.bytes);
        if (!earlier) this.declarations.set(pcBytes, (this.declarations.get(pcBytes) ?? 0) + 1);
      }
      rest(shadow);
    };
  }
}
