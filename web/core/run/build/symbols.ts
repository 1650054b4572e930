/** What the linker is told of an image, whether it is avr-ld or our own. */
import { chipNamed, returnAddressBytes } from '../../program/chips';
import { findAddress, KEY_MARKERS } from '../../program/program';
import type { OperationName } from '../kem/entry-points';
import type { Makeup, Recipe } from '../kem/recipe';
import type { Run } from '../run';

/** The stack that an operation's work uses, its return address included. */
export type Depths = (op: OperationName) => number | undefined;

/** Where each entry point goes when its work is done, with the bytes to wipe in X. */
export const WIPE_ROUTINE = 'wipe_dead_stack';

/** Ends the name of each symbol that holds a depth to wipe. */
export const DEPTH_SUFFIX = '_stack_bytes';

/** Marks a design whose runs did not get far enough to tell its depths. */
export const WIPE_NOT_MEASURED = 'wipe_not_measured';

export function keySymbols({ publicKey }: Makeup): Record<string, number> {
  const marker = publicKey && KEY_MARKERS[publicKey];
  return marker ? { [marker]: 1 } : {};
}

/** The routine wipes at least one byte, which also stands in for a depth that is not known. */
export function bytesToWipe({ mcu }: Makeup, depth = 0): number {
  return Math.max(depth - returnAddressBytes(chipNamed(mcu)), 1);
}

/** See firmware/common/wipe.inc. */
export function wipeSymbols(
  makeup: Makeup,
  { wiped }: Recipe,
  depths: Depths,
): Record<string, number> {
  return Object.fromEntries(
    Object.entries(wiped).map(([op, work]) => [
      work + DEPTH_SUFFIX,
      bytesToWipe(makeup, depths(op as OperationName)),
    ]),
  );
}

/** Tells the depth that the stack has reached when the wiping begins, if it does. */
export function watchWipe(run: Run, onWipe: (depth: number) => void): void {
  const address = findAddress(run.program, WIPE_ROUTINE);
  let begun = false;
  if (address === undefined) return;
  run.machine.watch(address, () => {
    if (!begun) onWipe(run.stackBytes);
    begun = true;
  });
}
