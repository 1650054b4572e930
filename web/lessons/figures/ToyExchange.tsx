/** The toy exchange, written out as one would work it on paper. */
import type { ReactNode } from 'react';
import { sum } from '../../core/base/numbers';
import {
  TOY_HALF,
  TOY_MODULUS,
  toyResidue,
  type NoisySum,
  type ToyExchange,
} from '../../core/schemes/threebears/model/toy-exchange';
import { formatValue } from '../../ui/lessons/values';
import { Figure, Table, type Worked } from './Figure';
import './toy-exchange.css';

const CAPTION = `A toy model, modulo ${TOY_MODULUS}. Its numbers follow from the seed.`;

export function formatPair(pair: readonly number[]): string {
  return `(${pair.map((value) => formatValue(value)).join(', ')})`;
}

export const factor = (value: number): string =>
  value < 0 ? `(${formatValue(value)})` : String(value);

interface WorkingProps {
  readonly name: ReactNode;
  readonly of: NoisySum;
  /** Alice's secret has the colour of operand a, and Bob's that of b. */
  readonly tone: 'a' | 'b';
  readonly open?: boolean;
}

function Working({ name, of, tone, open }: WorkingProps): ReactNode {
  const { row, secret, noise, value } = of;
  return (
    <p className="lesson-working">
      <b>{name}</b> = {row[0]} × <b data-tone={tone}>{factor(secret[0])}</b> + {row[1]} ×{' '}
      <b data-tone={tone}>{factor(secret[1])}</b>{' '}
      {noise !== 0 && <mark>{`${noise < 0 ? '−' : '+'} ${Math.abs(noise)}`}</mark>} ={' '}
      {!open && of.sum !== value && `${formatValue(of.sum)} ≡ `}
      <b>{open ? '?' : value}</b>
    </p>
  );
}

function PublicMatrix({ toy }: { readonly toy: ToyExchange }): ReactNode {
  return (
    <p className="row">
      Public: M =
      <span
        className="lesson-matrix"
        role="img"
        aria-label={`rows ${toy.matrix.map(formatPair).join(' and ')}`}
      >
        {toy.matrix.flat().map((entry, i) => (
          <span key={i}>{entry}</span>
        ))}
      </span>
    </p>
  );
}

const NOISE_KEY = (
  <>
    {CAPTION} <mark>Noise</mark> is boxed, and ≡ takes the remainder.
  </>
);

export function ToyKey({ of: toy, worked }: Worked<ToyExchange>): ReactNode {
  return (
    <Figure caption={NOISE_KEY}>
      <PublicMatrix toy={toy} />
      <p>
        Alice’s secret: <b data-tone="a">a = {formatPair(toy.aliceSecret)}</b>
      </p>
      <Working name="A₀" of={toy.publicKey[0]} tone="a" />
      <Working name="A₁" of={toy.publicKey[1]} tone="a" open={!worked} />
    </Figure>
  );
}

export function ToyAttack({ of: toy, worked }: Worked<ToyExchange>): ReactNode {
  const equations = (noisy: boolean): ReactNode =>
    toy.publicKey.map(({ row, noise, value }, i) => (
      <div key={i}>
        {row[0]}x + {row[1]}y ≡ {noisy ? value : toyResidue(value - noise)}
      </div>
    ));
  return (
    <Figure caption={`${CAPTION} Alice’s secret is ${formatPair(toy.aliceSecret)}.`}>
      <Table
        head={['Key', 'Eve’s equations', 'Her (x, y)']}
        mark={1}
        rows={[
          ['Without noise', equations(false), formatPair(toy.solved.noiseless)],
          ['With noise', equations(true), worked ? formatPair(toy.solved.noisy) : '?'],
        ]}
      />
    </Figure>
  );
}

export function ToyShares({ of: toy, worked }: Worked<ToyExchange>): ReactNode {
  return (
    <Figure caption={NOISE_KEY}>
      <PublicMatrix toy={toy} />
      <div>
        <p>
          Bob’s secret is <b data-tone="b">b = {formatPair(toy.bobSecret)}</b>. He sends:
        </p>
        <Working name="B₀" of={toy.reply[0]} tone="b" />
        <Working name="B₁" of={toy.reply[1]} tone="b" />
      </div>
      <div>
        <p>Each multiplies the other’s numbers by their own secret:</p>
        <Working name="Bob" of={toy.bobShare} tone="b" />
        <Working name="Alice" of={toy.aliceShare} tone="a" open={!worked} />
      </div>
    </Figure>
  );
}

export function ToyGap({ of: toy }: Worked<ToyExchange>): ReactNode {
  const { publicKey, reply, aliceSecret, bobSecret, bobShare, aliceShare } = toy;
  const noiseTimes = (sums: readonly NoisySum[], secret: readonly number[]): [string, number] => [
    sums.map(({ noise }, i) => `${factor(noise)} × ${factor(secret[i])}`).join(' + '),
    sum(sums.map(({ noise }, i) => noise * secret[i])),
  ];
  const [bobs, alices] = [noiseTimes(publicKey, bobSecret), noiseTimes(reply, aliceSecret)];
  const shared = toyResidue(sum(publicKey.map((row, i) => (row.sum - row.noise) * bobSecret[i])));
  const added = ([working, value]: [string, number]): string =>
    `${working} = ${formatValue(value)}`;
  return (
    <Figure caption={`${CAPTION} Each column adds up to its last row.`}>
      <Table
        mark={3}
        head={['', 'Bob', 'Alice']}
        rows={[
          ['b·M·a', shared, shared],
          ['The other’s noise × own secret', added(bobs), added(alices)],
          ['Bob’s last noise', bobShare.noise, ''],
          [`In all, modulo ${TOY_MODULUS}`, bobShare.value, aliceShare.value],
        ]}
      />
    </Figure>
  );
}

function onDial(value: number, radius: number): { x: number; y: number } {
  const angle = (2 * Math.PI * value) / TOY_MODULUS;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

function Dial({ value }: { readonly value: number | undefined }): ReactNode {
  const hand = value === undefined ? undefined : onDial(value, 88);
  const where = value === undefined ? '' : ` The hand is at ${value}.`;
  return (
    <svg
      className="lesson-dial"
      viewBox="-125 -125 250 250"
      role="img"
      aria-label={`The numbers round a dial. The half near 0 reads as 0, and the half near ${TOY_HALF} as 1.${where}`}
    >
      <path d="M-100 0A100 100 0 0 0 100 0Z" />
      <circle r="100" />
      {hand && <line x2={hand.x} y2={hand.y} />}
      {[0, 1, 2, 3].map((quarter) => {
        const mark = Math.round((quarter * (TOY_MODULUS - 0.5)) / 4);
        return (
          <text key={mark} {...onDial(mark, 113)}>
            {mark}
          </text>
        );
      })}
      <text x="-58" y="-16">
        reads 0
      </text>
      <text x="-58" y="16">
        reads 1
      </text>
    </svg>
  );
}

export function ToyBit({ of: toy, worked }: Worked<ToyExchange>): ReactNode {
  const { bobShare, aliceShare, bit, masked, unmasked, decoded } = toy;
  return (
    <Figure caption={CAPTION}>
      <p>
        Bob sends {worked ? `${bobShare.value} + ${TOY_HALF} × ${bit} ≡ ` : ''}
        <b>{masked}</b>. Alice works out {masked} − {aliceShare.value} ≡{' '}
        <b>{worked ? unmasked : '?'}</b>
        {worked && `, and reads ${decoded}`}.
      </p>
      <Dial value={worked ? unmasked : undefined} />
    </Figure>
  );
}
