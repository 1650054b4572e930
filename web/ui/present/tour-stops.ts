/** The tour's script. Every figure in a caption is worked out from the manifest. */
import { chipNamed, CLOCK_MHZ } from '../../core/program/chips';
import { imageNamed, type ImageEntry } from '../../core/run/catalogue';
import { formatChipTime, formatCount, formatShare } from '../../core/base/format';
import { schemeNamed } from '../../core/schemes/schemes';
import { formatLink } from '../links/hash';
import type { TourStop } from '../shell/shell-link';
import { demandOf, designOf, type Demand } from '../../core/analysis/tradeoffs/design';
import { sureErrors } from './sequences';

export interface Stop {
  readonly title: string;
  readonly caption: string;
  readonly link: string;
  /** Counted from when its view is ready. */
  readonly seconds: number;
  /** Whether the tour steps the screen forward meanwhile. */
  readonly steps?: true;
}

function exchangeOn(image: ImageEntry): Demand {
  const demand = demandOf(designOf(image), 'exchange');
  if (!demand) throw new Error(`${image.id} has no recorded exchange.`);
  return demand;
}

function timeOf(image: ImageEntry): string {
  return formatChipTime(exchangeOn(image).cycles, CLOCK_MHZ.default);
}

export function tourStops(images: readonly ImageEntry[]): Readonly<Record<TourStop, Stop>> {
  const [me, hs, fast, tiny, mlKem] = [
    'me-bbear',
    'hs-bbear',
    'fast-bbear',
    'tiny-bbear',
    'ml-kem-512',
  ].map((id) => imageNamed(images, id));
  const { bytes } = schemeNamed(hs.scheme);
  const [meMac, hsMac] = [me.recorded.mac, hs.recorded.mac];
  const uno = chipNamed(tiny.mcu);
  const { keygen } = hs.recorded;
  const exchange = (image: ImageEntry, flips?: string): Pick<Stop, 'link'> => ({
    link: formatLink('exchange', { image: image.id, 'flip-ct': flips }),
  });
  const mac = (image: ImageEntry, view: string, grain: string): Pick<Stop, 'link' | 'steps'> => ({
    link: formatLink('step', { image: image.id, op: 'mac', cycle: '20000', view, grain }),
    steps: true,
  });
  return {
    exchange: {
      title: 'A post-quantum key exchange',
      caption: `Two simulated 8-bit chips run real firmware. ${formatCount(bytes.pk)} bytes go one way and ${formatCount(bytes.ct)} come back, and after ${timeOf(hs)} of work at ${CLOCK_MHZ.default} MHz both hold one secret.`,
      ...exchange(hs),
      seconds: 13,
    },
    tamper: {
      title: 'Someone tampers',
      caption: `One of the capsule's ${formatCount(8 * bytes.ct)} bits is flipped on the wire. Alice makes the capsule again, sees that it differs, and rejects it.`,
      ...exchange(hs, sureErrors(hs, 1)),
      seconds: 11,
    },
    triplemac: {
      title: 'tripleMAC',
      caption: `ThreeBears' core is a product of two huge numbers. Three accumulators sum it column by column, in ${formatCount(meMac.cycles)} cycles and only ${formatCount(meMac.stackBytes)} bytes of stack.`,
      ...mac(me, 'triplemac', 'column'),
      seconds: 13,
    },
    karatsuba: {
      title: 'Karatsuba',
      caption: `Three half-size products do the work of four. That saves ${formatShare(meMac.cycles - hsMac.cycles, meMac.cycles)} of the cycles, and takes ${formatCount(hsMac.stackBytes)} bytes of stack.`,
      ...mac(hs, 'karatsuba', 'node'),
      seconds: 12,
    },
    profile: {
      title: 'Where the cycles go',
      caption: `Key generation takes ${formatCount(keygen.cycles)} cycles, and hashing costs more of them than arithmetic. The stack peaks at ${formatCount(keygen.stackBytes)} bytes.`,
      link: formatLink('profile', { image: hs.id, op: 'keygen' }),
      seconds: 11,
    },
    keccak: {
      title: 'Keccak does the hashing',
      caption: `It stirs 1,600 bits for 24 rounds, in ${formatCount(hs.recorded.keccak.cycles)} cycles. Flip one bit of the input, and within three rounds about half of them differ.`,
      link: formatLink('step', {
        image: hs.id,
        op: 'keccak',
        view: 'keccak',
        panel: 'spread',
        grain: 'keccak-step',
      }),
      steps: true,
      seconds: 12,
    },
    fast: {
      title: 'Tuned for speed',
      caption: `${fast.label} makes the same bytes in ${timeOf(fast)} in place of ${timeOf(hs)}. It pays with ${formatCount(fast.flashBytes)} bytes of flash.`,
      ...exchange(fast),
      seconds: 11,
    },
    uno: {
      title: 'Tuned for an Arduino Uno',
      caption: `${tiny.label} needs ${formatCount(exchangeOn(tiny).ramWithBuffersBytes)} of the Uno's ${formatCount(uno.ramEnd + 1 - uno.ramStart)} bytes of RAM, buffers included. Bob keeps the public key in EEPROM.`,
      ...exchange(tiny),
      seconds: 12,
    },
    tradeoffs: {
      title: 'Against its rivals',
      caption: `${mlKem.label}, the standard, takes ${timeOf(mlKem)} to ${fast.label}'s ${timeOf(fast)}, at a lower security category. Each solid point is measured.`,
      link: formatLink('tradeoffs', {}),
      seconds: 13,
    },
    noise: {
      title: 'Noise hides the secret',
      caption:
        'Here it is turned up until exchanges fail. The bars are real runs, and the line is the prediction. Now try it yourself.',
      link: formatLink('noise', {}),
      seconds: 12,
    },
  };
}
