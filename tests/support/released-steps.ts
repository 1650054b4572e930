/**
 * Released links to Step through, with what version 0.1.0 showed for each. The wording on screen is
 * free to improve. A field of a view may be renamed here with the view, but never edit a value.
 */
export interface ShownStep {
  readonly view: string;
  readonly position: number;
  readonly end: number;
  /** Where a run from this step is stopped by the link's breakpoints. */
  readonly breaksAt?: number;
  /** The toy model has no chip. `memory` starts the SHA-256 of the registers, I/O and SRAM. */
  readonly chip?: { readonly pcBytes: number; readonly memory: string };
  /** Part of the view's data. */
  readonly values: object;
}

const holding = (...values: bigint[]) => values.map((value) => ({ value }));
const callsBegun = (...counts: number[]) => ({
  rows: counts.map((callsStarted) => ({ callsStarted })),
});

export const RELEASED_STEPS: readonly (ShownStep & { readonly hash: string })[] = [
  {
    hash: '#/step',
    view: 'triplemac',
    position: 0,
    end: 911190,
    chip: { pcBytes: 5602, memory: 'f33b756c9278ed76' },
    values: { step: { line: 1, i: 0 }, accumulators: holding(0n, 0n, 0n) },
  },
  {
    hash: '#/step?v=1&image=me-bbear&seed=goldilocks&op=mac&cycle=50000',
    view: 'triplemac',
    position: 50001,
    end: 911190,
    chip: { pcBytes: 7284, memory: '7c05ea1276e0c905' },
    values: {
      step: { line: 18, i: 2, term: { j: 7, k: 44, aFactor: 0x4999f496n, bFactor: 0x3089473bn } },
      accumulators: holding(0xe2e6e1c3c32b22e89bn, 0x82cd745224ee70d1dc0n, 0x147e6ab76777ce827e52n),
    },
  },
  {
    hash: '#/step?v=1&image=me-bbear&op=mac&operands=ones&cycle=400000&drawer=1',
    view: 'triplemac',
    position: 400000,
    end: 911190,
    chip: { pcBytes: 7014, memory: '31fa111947f83e4c' },
    values: {
      step: { line: 17, i: 21, term: { j: 22, k: 48, aFactor: 0x1fffffffen, bFactor: 0xffffffn } },
      accumulators: holding(0x16000033ecffffca00n, 0x192e000019d5ffffca00n, 0n),
    },
  },
  {
    hash: '#/step?v=1&image=hs-bbear&seed=x&op=mac&a=255&cycle=50000&view=karatsuba&grain=node',
    view: 'karatsuba',
    position: 50000,
    end: 590518,
    chip: { pcBytes: 7850, memory: 'b2bc9559c412ad73' },
    values: {
      line: 6,
      focus: {
        scan: {
          step: {
            kind: 'word-product',
            column: 9,
            j: 6,
            k: 3,
            aWord: 0n,
            bWord: 0xb7ca6992n,
            acc: 0n,
          },
          products: 52,
        },
      },
      cost: { wordProductsSoFar: 340 },
    },
  },
  {
    hash: '#/step?v=1&op=mac&cycle=50000&view=limbs&panel=digits&show=b',
    view: 'limbs',
    position: 50001,
    end: 911190,
    chip: { pcBytes: 7284, memory: '7c05ea1276e0c905' },
    values: {
      operands: {
        a: { onChip: { address: 648 } },
        b: { onChip: { address: 1040 } },
        r: { onChip: { address: 256, check: 'partial' } },
      },
    },
  },
  {
    hash: '#/step?v=1&op=mac&cycle=300000&view=compare',
    view: 'compare',
    position: 300001,
    end: 911190,
    chip: { pcBytes: 6116, memory: '22880d003489a9f1' },
    values: {
      me: { wordProducts: 2384, stackBytes: 57 },
      hs: { wordProducts: 2163, stackBytes: 873 },
    },
  },
  {
    hash: '#/step?v=1&op=toy&cycle=12&grain=line',
    view: 'triplemac',
    position: 12,
    end: 139,
    values: {
      step: { line: 16, i: 0, term: { j: 3, k: 1, aFactor: 3n, bFactor: 45n } },
      accumulators: holding(6534n, 20429n, 873n),
    },
  },
  {
    hash: '#/step?v=1&op=toy&cycle=60&misprint=1',
    view: 'triplemac',
    position: 60,
    end: 139,
    values: { step: { line: 9, i: 2 }, accumulators: holding(4684n, 288n, 0n), misprint: true },
  },
  {
    hash: '#/step?v=1&image=hs-bbear&op=toy&cycle=9',
    view: 'karatsuba',
    position: 9,
    end: 121,
    values: {
      line: 6,
      focus: {
        kind: 'node',
        operands: [
          { low: 5n, high: 43n },
          { low: 9n, high: 63n },
        ],
        products: [{ progress: 'active' }, { progress: 'pending' }, { progress: 'pending' }],
      },
    },
  },
  {
    hash: '#/step?v=1&image=hs-bbear-eph&flip-ct=6403&op=decaps&cycle=1000000&view=protocol',
    view: 'protocol',
    position: 1000001,
    end: 2352391,
    chip: { pcBytes: 5024, memory: '897f3a82069c066f' },
    values: {
      scene: {
        aside: { target: 'C', factors: ['B₀', 'a₀'], cycles: { done: 586026, total: 590518 } },
      },
      stepEnd: 1004493,
    },
  },
  {
    hash: '#/step?v=1&image=me-bbear&op=keccak&cycle=60000',
    view: 'phases',
    position: 60000,
    end: 124781,
    chip: { pcBytes: 9980, memory: '989e0012b21fc935' },
    values: callsBegun(1),
  },
  {
    hash: '#/step?v=1&image=fast-bbear-eph&op=decaps&cycle=500000',
    view: 'phases',
    position: 500000,
    end: 1171144,
    chip: { pcBytes: 10802, memory: 'd63b8a37698c1de7' },
    values: callsBegun(2, 6, 1, 0, 0, 0, 0, 0),
  },
  {
    hash: '#/step?v=1&image=tiny-bbear-eph&op=decaps&cycle=1500000',
    view: 'phases',
    position: 1500001,
    end: 2229817,
    chip: { pcBytes: 7568, memory: 'ddda917a793f85fe' },
    values: callsBegun(2, 6, 2, 53, 0, 0, 0, 0),
  },
  {
    hash: '#/step?v=1&image=ml-kem-512&op=keygen&cycle=235000&view=ntt',
    view: 'ntt',
    position: 235000,
    end: 2305499,
    chip: { pcBytes: 5888, memory: '25c7c37d49500314' },
    values: {
      current: 0,
      butterfly: {
        aIndex: 40,
        bIndex: 56,
        exponent: 72,
        zeta: 1919,
        layer: 3,
        index: 24,
        a: 2704,
        b: -3838,
        agrees: true,
      },
    },
  },
  {
    hash: '#/step?v=1&image=rlizard-ct&seed=porridge&op=encaps&cycle=2000000',
    view: 'phases',
    position: 2000001,
    end: 3083155,
    chip: { pcBytes: 5988, memory: '5938b0d6b6f40ab3' },
    values: callsBegun(1, 3, 1, 2, 0, 0, 0),
  },
  {
    hash: '#/step?v=1&image=x25519&op=x25519&cycle=700000',
    view: 'phases',
    position: 700001,
    end: 13379038,
    chip: { pcBytes: 4986, memory: '1aacb4f1ebba3cc2' },
    values: callsBegun(1, 0, 0),
  },
  {
    hash: '#/step?v=1&image=hybrid-separate&op=keygen&cycle=4000000',
    view: 'phases',
    position: 4000001,
    end: 16596443,
    chip: { pcBytes: 11478, memory: '94600d99d6f6594d' },
    values: callsBegun(1, 25, 4, 4, 4, 2, 1, 0, 0),
  },
  {
    hash: '#/step?v=1&image=me-bbear&op=mac&cycle=50000&break-line=23',
    view: 'triplemac',
    position: 50001,
    end: 911190,
    breaksAt: 55539,
    chip: { pcBytes: 7284, memory: '7c05ea1276e0c905' },
    values: {
      step: { line: 18, i: 2, term: { j: 7, k: 44, aFactor: 0x4999f496n, bFactor: 0x3089473bn } },
      accumulators: holding(0xe2e6e1c3c32b22e89bn, 0x82cd745224ee70d1dc0n, 0x147e6ab76777ce827e52n),
    },
  },
  {
    hash: '#/step?v=1&image=hs-bbear&op=mac&cycle=50000&watch=300',
    view: 'karatsuba',
    position: 50000,
    end: 590518,
    breaksAt: 195859,
    chip: { pcBytes: 7850, memory: '6e15743847f2fae4' },
    values: { line: 6, cost: { wordProductsSoFar: 340 } },
  },
  {
    hash: '#/step?v=1&image=hs-bbear&op=mac&cycle=100000&break=threebears/mac/hs.s:426',
    view: 'karatsuba',
    position: 100000,
    end: 590518,
    breaksAt: 100120,
    chip: { pcBytes: 7902, memory: '4cfadae4030335ac' },
    values: { line: 6, cost: { wordProductsSoFar: 724 } },
  },
  {
    hash: '#/step?v=1&image=me-bbear&op=keccak&cycle=60000&break=keccak/avr.s:383',
    view: 'phases',
    position: 60000,
    end: 124781,
    breaksAt: 60501,
    chip: { pcBytes: 9980, memory: '989e0012b21fc935' },
    values: callsBegun(1),
  },
  {
    hash: '#/step?v=1&image=ml-kem-512&op=keygen&cycle=235000&break=ml-kem/pke.c:33',
    view: 'ntt',
    position: 235000,
    end: 2305499,
    breaksAt: 430324,
    chip: { pcBytes: 5888, memory: '25c7c37d49500314' },
    values: { current: 0, butterfly: { index: 24 } },
  },
];
