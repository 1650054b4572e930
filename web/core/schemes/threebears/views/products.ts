/** What the views of the tuned designs share: each follows one product at a time, step by step. */
import { recordOf } from '../../../base/collections';
import { sum } from '../../../base/numbers';
import { countUpTo } from '../../../base/search';
import { returnAddressBytes } from '../../../program/chips';
import { pieceAddress } from '../../../program/probes';
import type { ProbeEvent } from '../../../run/history/probe-log';
import type { RecordedRun } from '../../../run/history/recording';
import { lengthOf } from '../../../run/walk/extents';
import { extentOf, type Extent, type ViewData } from '../../../run/walk/walk';

/** The product on show, and what it took on the chip. */
export interface ProductData extends ViewData {
  readonly products: readonly Extent[];
  readonly current: number;
  /** Where the chip first departs from the model, in this product and up to the cursor. */
  readonly disagreement: string | undefined;
}

export function callsOf({ result }: RecordedRun, ...symbols: string[]): Extent[] {
  return result.spans.filter(({ phase }) => symbols.includes(phase.symbol)).map(extentOf);
}

/** Where two steps meet it is the one that has just ended, so that its results show. */
export function stepIndexAt(steps: readonly Extent[], cycle: number): number {
  return Math.max(0, countUpTo(steps.length, (i) => steps[i].start, cycle - 1) - 1);
}

export function cyclesByKind<Kind extends string>(
  kinds: readonly Kind[],
  steps: readonly (Extent & { readonly kind: Kind })[],
): Record<Kind, number> {
  return recordOf(kinds, (kind) => sum(steps.filter((step) => step.kind === kind).map(lengthOf)));
}

/** The passings of these probes during a call, in order. */
export function eventsIn(
  run: RecordedRun,
  { start, end }: Extent,
  ...names: string[]
): ProbeEvent[] {
  return names
    .flatMap((name) => run.events.named(name).between(start - 1, end - 1))
    .sort((x, y) => x.cycle - y.cycle);
}

export function bytesOfField({ probe }: ProbeEvent, field: string): number {
  return sum(probe.fields.get(field)?.map(({ bytes }) => bytes) ?? []);
}

/** Where in SRAM a probe's value lies. The history stays at the event. */
export function addressOfField(
  run: RecordedRun,
  { probe, cycle }: ProbeEvent,
  field: string,
): number {
  const piece = probe.fields.get(field)?.at(0);
  if (!piece) throw new Error(`The probe ${probe.name} has no ${field}.`);
  return pieceAddress(piece, run.history.dataAt(cycle));
}

/** The most stack that one call takes, with its return address. */
export function stackOfCall({ history }: RecordedRun, { start, end }: Extent): number {
  const scout = history.fork();
  const { machine } = scout;
  scout.seek(start);
  const callers = machine.stack.bytes - returnAddressBytes(history.program.chip);
  machine.stack.takeDeepestOfLate();
  machine.run(end);
  return machine.stack.takeDeepestOfLate() - callers;
}

/** Such as "2U − V", or "0". */
export function formatCombination(
  multiples: readonly (number | bigint)[],
  names: readonly string[],
): string {
  const terms = names.flatMap((name, i) => {
    const multiple = Number(multiples[i]);
    const size = Math.abs(multiple);
    return size === 0 ? [] : `${multiple < 0 ? '−' : '+'} ${size === 1 ? '' : size}${name}`;
  });
  return terms.join(' ').replace(/^\+ /, '').replace(/^− /, '−') || '0';
}
