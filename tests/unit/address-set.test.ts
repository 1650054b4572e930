import fc from 'fast-check';
import { expect, it } from 'vitest';
import { AddressSet, unionOf } from '../../web/core/avr/address-set';

const RAM_END = 0x40ff;
/** Runs of addresses, so that they meet and cross the ends of words and blocks. */
const addresses = fc
  .array(fc.tuple(fc.nat(RAM_END), fc.nat(1100)), { maxLength: 12 })
  .map((runs) => runs.flatMap(([from, length]) => Array.from({ length }, (_, i) => from + i)))
  .map((all) => all.filter((address) => address <= RAM_END));

function edgesByScan(members: number[]): number[] {
  const set = new Set(members);
  return [...Array(RAM_END + 2).keys()].filter((at) => set.has(at) !== set.has(at - 1));
}

it('lists and joins sets of addresses as a scan of every address does', () => {
  const set = new AddressSet(RAM_END);
  const edgesOf = (members: number[]): number[] => {
    set.clear();
    for (const address of members) set.add(address);
    return set.edges();
  };
  const property = fc.property(addresses, addresses, (a, b) => {
    expect(edgesOf(a)).toEqual(edgesByScan(a));
    expect(unionOf(edgesOf(a), edgesOf(b))).toEqual(edgesByScan([...a, ...b]));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
