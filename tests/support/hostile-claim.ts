/** Ordinary and hostile inputs each run once on an image, and every claim is read from those runs. */
import { expect } from 'vitest';
import type { HostAnswer, HostBuild } from '../../web/core/run/kem/host';
import type { Buffers, KemOperation } from '../../web/core/run/kem/operations';
import { bytesFromSeed, completeInputs } from '../../web/core/run/kem/seed';
import type { Image } from './assets';
import { auditOperation } from './audit';
import { kemCases } from './kem-cases';
import { hexOf } from './shared-vectors';

export interface HostileCase extends HostAnswer {
  readonly what: string;
  readonly inputs: Buffers;
}

/** The input that the other side, or a broken source of randomness, chooses. */
const UNTRUSTED = { keygen: 'coins', encaps: 'pk', decaps: 'ct' } as const;

const modelCases = new Map<HostBuild, ReturnType<typeof kemCases>>();

/** ThreeBears' answers come from its model. Other families' own tests vouch for their host builds. */
export function hostileCases({ host }: Image, op: KemOperation): HostileCase[] {
  if (host.scheme.family === 'threebears') {
    if (!modelCases.has(host)) modelCases.set(host, kemCases(host.scheme));
    return (modelCases.get(host) ?? [])
      .filter((kemCase) => kemCase.op === op)
      .map(({ what, inputs, expected }) => ({
        what,
        inputs,
        status: 0,
        outputs: expected ?? host.run(op, inputs),
      }));
  }
  const ordinary = completeInputs(host, op, 'cases');
  const name = UNTRUSTED[op];
  const { length } = ordinary[name];
  return Object.entries({
    ordinary: ordinary[name],
    'all zeros': new Uint8Array(length),
    'all ones': new Uint8Array(length).fill(0xff),
    random: bytesFromSeed('hostile', name, length),
  }).map(([kind, bytes]) => {
    const inputs = { ...ordinary, [name]: bytes };
    return { what: `${name}: ${kind}`, inputs, ...host.call(op, inputs) };
  });
}

export function expectToWithstandHostileInputs(image: Image, op: KemOperation): void {
  const runs = hostileCases(image, op).map((hostile) => ({
    ...hostile,
    audit: auditOperation(image, op, hostile.inputs),
  }));
  for (const { what, status, outputs, audit } of runs) {
    expect(hexOf(audit.outputs), what).toEqual(hexOf(outputs));
    expect(audit.returnValue, what).toBe(status);
    expect(audit.breaches, what).toEqual([]);
  }

  // A refusal is public, and so is the key that spreads an operation's time. Capsules share one key.
  const { cycles, spread } = image.recorded[op];
  if (image.constantTime === false || (spread && op !== 'decaps')) return;
  const accepted = runs.filter(({ status }) => status === 0);
  for (const { what, audit } of accepted) {
    if (!spread) expect(audit.path.cycles, what).toBe(cycles);
    expect(audit.path, what).toEqual(accepted[0].audit.path);
    expect(audit.leftovers, what).toEqual(accepted[0].audit.leftovers);
  }
}
