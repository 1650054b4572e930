import { expect, it } from 'vitest';
import { buildArguments } from '../../firmware/tools/dev-plugin';

const variants = {
  images: [
    { id: 'small', mac: 'me', keccak: 'avr' },
    { id: 'fast', mac: 'hs', keccak: 'avr' },
  ],
  selfTests: [{ id: 'test-fast', image: 'fast' }],
};

it.each([
  [['threebears/mac/me.s'], ['small']],
  [['threebears/mac/hs.s'], ['fast', 'test-fast']],
  [['keccak/avr.s'], ['small', 'fast', 'test-fast']],
  [['threebears/mac/me.s', 'common/abi.inc'], ['--images']],
])('an edit of %j rebuilds %j', (paths, expected) => {
  expect(buildArguments(paths, variants)).toEqual(expected);
});
