import type { Work } from '../../run/phases';
import type { Entry } from './code-map';
import type { Frame } from './frames';

/** Calls deeper than this are drawn side by side at this depth. */
export const MAX_TREE_DEPTH = 128;
/** After this many paths, a new one is drawn straight under the root. */
export const MAX_TREE_NODES = 20_000;

export class FunctionTotals {
  calls = 0;
  frameBytes = 0;
  interrupt = false;
  /** Its own cycles, by the `Work` that they were part of. */
  hashing = 0;
  arithmetic = 0;
  other = 0;
  /** Of the calls that have ended. */
  endedCycles = 0;
  /** How many of its frames are on the stack, and since when there has been one. */
  open = 0;
  openSince = 0;

  constructor(
    readonly entry: Entry,
    readonly firstCycle: number,
  ) {}

  get selfCycles(): number {
    return this.hashing + this.arithmetic + this.other;
  }

  totalCycles(now: number): number {
    return this.endedCycles + (this.open > 0 ? now - this.openSince : 0);
  }
}

export class TreeNode {
  calls = 0;
  selfCycles = 0;
  /** Most nodes have none, and a map for each would crowd a large program out of the processor's cache. */
  children: Map<number, TreeNode> | undefined = undefined;

  constructor(
    readonly totals: FunctionTotals,
    readonly parent: TreeNode | undefined,
    readonly work: Work,
    readonly firstCycle: number,
  ) {}
}

/** Gives every cycle to one function and one call path. */
export class CallTree {
  /** In the order that they first ran. */
  readonly functions = new Map<number, FunctionTotals>();
  /** Parents come first. */
  readonly nodes: TreeNode[] = [];
  shortened = false;
  /** The node of each frame, by depth. */
  private readonly path: TreeNode[] = [];
  private readonly work: Work[] = [];
  /** By an entry's id, where it was last entered from and the node that it got. Loops repeat those. */
  private readonly lastParents: (TreeNode | undefined)[];
  private readonly lastNodes: TreeNode[];
  private depth = -1;
  private chargedTo = 0;

  constructor(entries: number) {
    this.lastParents = new Array<TreeNode | undefined>(entries).fill(undefined);
    this.lastNodes = new Array<TreeNode>(entries);
  }

  enter(frame: Frame, depth: number, isNew: boolean): void {
    if (this.depth >= 0) this.charge(frame.entryCycle);
    const node = this.nodeFor(frame, depth);
    const { totals } = node;
    this.path[depth] = node;
    this.work[depth] = frame.work;
    this.depth = depth;
    if (isNew) {
      node.calls++;
      totals.calls++;
    }
    if (frame.how === 'interrupt') totals.interrupt = true;
    if (totals.open++ === 0) totals.openSince = frame.entryCycle;
  }

  leave(cycle: number): void {
    this.charge(cycle);
    const { totals } = this.path[this.depth--];
    if (--totals.open === 0) totals.endedCycles += cycle - totals.openSince;
  }

  /** The frame at `depth` holds this much stack now. */
  holds(depth: number, bytes: number): void {
    const { totals } = this.path[depth];
    if (bytes > totals.frameBytes) totals.frameBytes = bytes;
  }

  /** Gives the cycles up to `cycle` to the running frame. */
  charge(cycle: number): void {
    const node = this.path[this.depth];
    const spent = cycle - this.chargedTo;
    node.selfCycles += spent;
    // This runs at every call and return, and a look-up by a varying name is slow.
    const work = this.work[this.depth];
    const { totals } = node;
    if (work === 'hashing') totals.hashing += spent;
    else if (work === 'arithmetic') totals.arithmetic += spent;
    else totals.other += spent;
    this.chargedTo = cycle;
  }

  private nodeFor(frame: Frame, depth: number): TreeNode {
    if (depth === 0) return this.nodes.at(0) ?? this.add(frame, undefined);
    if (depth > MAX_TREE_DEPTH) this.shortened = true;
    const parent = this.path[Math.min(depth, MAX_TREE_DEPTH) - 1];
    const { id } = frame.entry;
    if (this.lastParents[id] === parent) return this.lastNodes[id];
    this.lastParents[id] = parent;
    return (this.lastNodes[id] = parent.children?.get(id) ?? this.newChild(frame, parent));
  }

  private newChild(frame: Frame, parent: TreeNode): TreeNode {
    if (this.nodes.length < MAX_TREE_NODES) return this.add(frame, parent);
    this.shortened = true;
    return this.nodes[0].children?.get(frame.entry.id) ?? this.add(frame, this.nodes[0]);
  }

  private add({ entry, entryCycle, work }: Frame, parent: TreeNode | undefined): TreeNode {
    const totals = this.functions.get(entry.id) ?? new FunctionTotals(entry, entryCycle);
    this.functions.set(entry.id, totals);
    const node = new TreeNode(totals, parent, work, entryCycle);
    if (parent) (parent.children ??= new Map()).set(entry.id, node);
    this.nodes.push(node);
    return node;
  }
}
