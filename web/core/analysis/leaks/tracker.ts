import type { Inspector, Shortcuts } from '../../avr/execute';
import { decode } from '../../program/opcodes';
import { pieceAddress, type Probe } from '../../program/probes';
import type { Mutable } from '../../base/collections';
import { InputError } from '../../base/errors';
import { isPointer, type Call } from '../../run/call';
import type { Run } from '../../run/run';
import { BufferEnds, isSizedByUser } from './buffer-ends';
import { isTailCall, PathFollower, PathTree, type CallPath } from './call-paths';
import type { FindingKind, Reporter, Sighting } from './findings';
import { flowAt, type Follower } from './labels';
import { Overruns } from './overruns';
import { Pointers } from './pointers';
import { ruleAt } from './rules';
import { NumberReads, secretBytesOf, type SecretByte } from './secrets';
import { Shadow, type Rule } from './shadow';

/** The probe that DECLARE_PUBLIC makes. See firmware/common/probe.inc. */
const PUBLIC_PROBE = 'public';
/** The probe that NOTE_PUBLIC makes, which has no instruction of its own. */
const NOTE_PROBE = 'public-note';
const NOP = 0;
const NONE = -1;
/** Once a call has this many leaks, one more stands for all further paths to an instruction. */
export const MAX_LEAK_PATHS = 2000;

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

/** Thrown at the first store to a secret address, by a tracker that does not bound addresses. */
export class BoundsNeeded extends Error {}

/** Follows which of a machine's bits depend on secrets, from the first instruction of a call. */
export class Tracker implements Inspector, Reporter {
  readonly shadow: Shadow;
  readonly secrets: readonly SecretByte[];
  readonly tree = new PathTree();
  /** Only if the call has a buffer whose size the user chose. */
  readonly ends: BufferEnds | undefined;
  /** In the order in which they were found: one for each path to a leak, and for each secret address. */
  readonly sightings: Mutable<Sighting>[] = [];
  /** How often each declaration that a value is public was passed, by its byte address. */
  readonly declarations = new Map<number, number>();
  /** Holds the instruction about to run, and the rules that need nothing done before them. */
  readonly shortcuts: Shortcuts<Shadow>;
  /** By word address. Each is made when its instruction first runs. */
  private readonly rules: (Rule | undefined)[];
  /** The word addresses of the declarations, which need to know what ran before them. */
  private readonly declaring = new Set<number>();
  private readonly tallies = new Map<number, Map<CallPath, Mutable<Sighting>[]>>();
  /** The sightings of secret addresses, by word address. */
  private readonly addresses: (Mutable<Sighting> | undefined)[];
  private leakPaths = 0;
  private takesShortcuts = true;
  private readonly paths: PathFollower;
  private readonly followers: Follower[] = [];
  /** Unrolled code repeats a few opcodes. Sharing their rules keeps those in the processor's cache. */
  private readonly followedByOpcode = new Map<number, Rule>();
  private readonly numbers: NumberReads | undefined;
  private previousWords = NONE;
  /** One rule serves every tail call, which keeps a program with thousands of them in the cache. */
  private readonly followTailCall: Rule = () => this.paths.tailCall(2 * this.shortcuts.pcWords);

  /** `bounded` makes it slower, and is needed only where a secret chooses the address of a store. */
  constructor(
    readonly run: Run,
    call: Call,
    private readonly bounded: boolean,
  ) {
    const { machine, program } = run;
    const shadow = new Shadow(machine, this);
    this.shadow = shadow;
    const byWord = <Value>(): (Value | undefined)[] =>
      new Array<Value | undefined>(program.flash.length).fill(undefined);
    this.rules = byWord();
    this.addresses = byWord();
    this.shortcuts = { rules: byWord(), subject: shadow, pcWords: NONE, cycle: 0 };
    this.paths = new PathFollower(machine, this.tree);
    this.secrets = secretBytesOf(run, call);
    for (const { address, bits } of this.secrets) {
      shadow.taint[address] = bits;
      shadow.original[address] = 1;
    }
    const byValue = this.secrets.filter((byte) => byte.byValue);
    if (byValue.length > 0) this.followers.push((this.numbers = new NumberReads(run, byValue)));
    if (call.args.some((argument, i) => isPointer(argument) && isSizedByUser(argument, i)))
      this.followers.push((this.ends = new BufferEnds(run, call)));
    if (bounded) {
      const pointers = new Pointers(machine, shadow.taint);
      shadow.bounds = { pointers, overruns: new Overruns(run, this.paths.calls, this.shortcuts) };
      this.followers.push(pointers, shadow.bounds.overruns);
    }
    // An interrupt has no instruction, and so no rule, to push its public return address.
    machine.onCall((_, byInterrupt) => {
      if (!byInterrupt) return;
      for (let i = 1; i <= shadow.returnAddressBytes; i++) shadow.taint[machine.cpu.SP + i] = 0;
      if (shadow.io.disturbed) shadow.io.watchInterrupts(true);
    });
    for (const probe of program.probes) {
      if (probe.name === PUBLIC_PROBE || probe.name === NOTE_PROBE) this.honour(probe);
    }
    machine.inspector = this;
  }

  /** Those of `secrets` that the call has read so far. */
  get secretsRead(): SecretByte[] {
    return this.secrets.filter((byte) =>
      byte.byValue ? !this.numbers?.unread.has(byte) : this.shadow.loaded[byte.address],
    );
  }

  beforeInstruction(pcWords: number, cycle: number): void {
    const { shadow, shortcuts } = this;
    this.previousWords = shortcuts.pcWords;
    shortcuts.pcWords = pcWords;
    shortcuts.cycle = cycle;
    const rule = (this.rules[pcWords] ??= this.ruleFor(pcWords));
    if (shadow.io.disturbed) shadow.io.watchInterrupts(false);
    if (this.takesShortcuts && !this.declaring.has(pcWords)) shortcuts.rules[pcWords] = rule;
    rule(shadow);
  }

  report(kind: FindingKind): void {
    const { pcWords, cycle } = this.shortcuts;
    if (kind !== 'address') return this.record(kind, pcWords, this.paths.path, cycle);
    const known = this.addresses[pcWords];
    if (known) known.count++;
    else this.addresses[pcWords] = this.sight(kind, pcWords, this.paths.path, cycle);
  }

  reportLater(kind: FindingKind): () => void {
    const { pcWords, cycle, rules } = this.shortcuts;
    const { path } = this.paths;
    // Whether it matters is asked before each instruction from now on.
    if (this.takesShortcuts) rules.fill(undefined);
    this.takesShortcuts = false;
    return () => this.record(kind, pcWords, path, cycle);
  }

  reportScatter(): void {
    if (!this.bounded) throw new BoundsNeeded();
    this.report('address');
  }

  private record(kind: FindingKind, pcWords: number, own: CallPath, cycle: number): void {
    let paths = this.tallies.get(pcWords);
    if (!paths) this.tallies.set(pcWords, (paths = new Map<CallPath, Mutable<Sighting>[]>()));
    const hasRoom = this.leakPaths < MAX_LEAK_PATHS;
    const path = hasRoom || paths.size === 0 || paths.has(own) ? own : this.tree.rest;
    const kinds = paths.get(path) ?? [];
    for (const known of kinds) {
      if (known.kind === kind) return void known.count++;
    }
    this.leakPaths++;
    paths.set(path, [...kinds, this.sight(kind, pcWords, path, cycle)]);
  }

  private sight(
    kind: FindingKind,
    pcWords: number,
    path: CallPath,
    firstCycle: number,
  ): Mutable<Sighting> {
    const sighting = { kind, pc: 2 * pcWords, path, count: 1, firstCycle };
    this.sightings.push(sighting);
    return sighting;
  }

  private ruleFor(pcWords: number): Rule {
    const { followers, run } = this;
    if (isTailCall(run.program, pcWords)) {
      this.tree.tailCalls.add(2 * pcWords);
      return this.followTailCall;
    }
    const { flash } = run.program;
    const rule = ruleAt(flash, pcWords);
    if (followers.length === 0) return rule;
    const known = this.followedByOpcode.get(flash[pcWords]);
    if (known) return known;
    const flow = flowAt(flash, pcWords);
    if (!flow) return rule;
    const followed = followers.reduceRight((next, follower) => follower.ahead(flow, next), rule);
    if (flow.instruction.words === 1) this.followedByOpcode.set(flash[pcWords], followed);
    return followed;
  }

  private honour({ name, pcBytes, fields }: Probe): void {
    const { flash, name: file } = this.run.program;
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
    this.declaring.add(pc);
    const earlier = this.rules[pc];
    const rest = earlier ?? this.ruleFor(pc);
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
