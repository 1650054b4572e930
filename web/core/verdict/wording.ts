/** A verdict's words, which the page and the command line share. */
import type { Requirement } from './verdict';

export const REQUIREMENTS: Readonly<Record<Requirement, string>> = {
  answer: "Gives the host build's answers",
  inputs: 'Leaves its inputs unchanged',
  convention: 'Keeps the calling convention',
  constantTime: 'Runs in constant time',
};

export function describeWideOperands(accepted: boolean | undefined): string | undefined {
  if (accepted === undefined) return undefined;
  return accepted
    ? "Like the paper's kernels, it also takes a and b up to 2N."
    : 'It needs a and b below 2^3120, which is allowed.';
}
