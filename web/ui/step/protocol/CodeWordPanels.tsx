/** The code word bit by bit: under the Melas code, and hidden in nibbles. */
import type { ReactNode } from 'react';
import type { Code } from '../../../core/schemes/protocol/data';
import {
  formatSyndrome,
  listBits,
} from '../../../core/schemes/threebears/views/protocol/code-word-sentence';
import type { LocatorWalk, Nibbles } from '../../../core/schemes/protocol/data';
import { Term } from '../../parts/Hint';
import { Agreement } from '../Agreement';
import { VerdictNote } from './Asides';
import { Meter, Panel, type SceneProps } from './parts';
import { WordGrid, type Cell } from './WordGrid';

function describeWalk({ progress, found, bitsTried }: LocatorWalk, byTable: boolean): string {
  if (found !== undefined) return `flips bit ${found}`;
  const active = byTable ? 'is looked up' : `at bit ${bitsTried - 1}`;
  return { pending: '…', active, done: 'finds nothing' }[progress];
}

function describeSearch(errors: Code['modelErrors']): string {
  if (!errors)
    return 'finds no two bits that would do: there are more errors than the code can mend';
  return errors.length === 0 ? 'finds no wrong bit' : `blames ${listBits(errors)}`;
}

export function CodePanels({ scene, action, onSeek }: SceneProps<Code>): ReactNode {
  const { decoding, byTable, bits, syndrome, walks, modelErrors, agrees } = scene;
  const walk = walks.find(({ progress }) => progress === 'active');
  const summing = syndrome.bits.done < syndrome.bits.total;
  const passed = summing ? syndrome.bits.done : (walk?.bitsTried ?? 0);
  const markOf = (bit: number): Cell['mark'] => {
    if (walks.some(({ found }) => found === bit)) return 'flipped';
    if (bit === passed - 1) return 'cursor';
    return modelErrors?.includes(bit) ? 'expected' : undefined;
  };
  return (
    <>
      <Panel
        title={decoding ? 'The code word as Alice read it' : 'The message becomes a code word'}
        action={
          decoding && (
            <span className="muted grid-legend">
              <i className="swatch" data-mark="expected" /> the model expects{' '}
              <i className="swatch" data-mark="flipped" /> the chip flips
            </span>
          )
        }
      >
        <WordGrid
          label={`The code word, from bit 0: ${bits.join('')}`}
          cellAt={(bit) => ({
            text: String(bits.at(bit) ?? ''),
            filled: bits[bit] === 1,
            passed: bit < passed,
            mark: markOf(bit),
          })}
        />
      </Panel>
      <Panel
        title={<Term of="melas">Melas {decoding ? 'decoder' : 'encoder'}</Term>}
        action={action}
      >
        <div>
          <p className="stage-line">
            <Term of="syndrome">{decoding ? 'Syndrome' : 'Check bits'}</Term>
            <strong className="mono" data-testid="syndrome">
              {syndrome.value === undefined ? '…' : formatSyndrome(syndrome.value)}
            </strong>
            <Jump to="the whole syndrome" onClick={() => onSeek(syndrome.end)} />
          </p>
          {!byTable && <Meter count={syndrome.bits} unit="bits" />}
        </div>
        {walks.map((each, i) => (
          <p key={i} className="stage-line">
            <span>
              <Term of="locator">Locator {i + 1}</Term>{' '}
              {each.progress === 'active' && <span className="figure">is {each.locator}</span>}
            </span>
            <strong className="figure">
              {describeWalk(each, byTable)}
              {each.found !== undefined && ` to ${1 - bits[each.found]}`}
            </strong>
            <Jump to={`the end of locator ${i + 1}`} onClick={() => onSeek(each.end)} />
          </p>
        ))}
        <p className="muted">
          {decoding
            ? `The model tries every pair of bits, and ${describeSearch(modelErrors)}.`
            : 'The message runs through a shift register. What is left in it becomes the check bits.'}
        </p>
        {modelErrors?.length === 2 && (
          <p className="muted">
            Three or more errors can pass for two. Then the wrong bits are flipped, and the decoder
            cannot tell.
          </p>
        )}
        <div className="last">{modelErrors && <Agreement agrees={agrees} />}</div>
      </Panel>
    </>
  );
}

function Jump({ to, onClick }: { readonly to: string; readonly onClick: () => void }): ReactNode {
  return (
    <button className="button" data-screen-only aria-label={`Go to ${to}`} onClick={onClick}>
      Go
    </button>
  );
}

/** More would not fit. The grid marks them all. */
const DIFFERENCES_LISTED = 3;

export function NibblesPanels({ scene, verdict, action }: SceneProps<Nibbles>): ReactNode {
  const { bits, nibbles, received, differing, agrees } = scene;
  const digits = Array.from(nibbles, (nibble) => nibble.toString(16));
  return (
    <>
      <Panel
        title={
          <>
            One <Term of="nibble">nibble</Term> for each bit{received && ', made again'}
          </>
        }
        action={
          <span className="muted grid-legend">
            <i className="swatch" data-filled /> carries a 1{' '}
            {received && (
              <>
                <i className="swatch" data-mark="differs" /> differs from the capsule
              </>
            )}
          </span>
        }
      >
        <WordGrid
          label={`The nibbles so far, in hex: ${digits.join('')}`}
          length={bits.length}
          cellAt={(bit) => ({
            text: digits.at(bit) ?? '',
            filled: bits[bit] === 1,
            mark: differing.includes(bit) ? 'differs' : undefined,
          })}
        />
      </Panel>
      <Panel title={received ? 'The same capsule?' : 'Hide the code word'} action={action}>
        <p>
          Each nibble is the top four bits of a digit of {received ? 'C′' : 'C'}, plus 8 if its bit
          is 1.{!received && ' To anyone who does not know C, they look random.'}
        </p>
        {received && differing.length > 0 && (
          <div className="figure">
            {differing.slice(0, DIFFERENCES_LISTED).map((i) => (
              <p key={i}>
                Nibble {i}: made <b className="mono">{digits[i]}</b>, but{' '}
                <b className="mono">{received[i].toString(16)}</b> arrived
              </p>
            ))}
            {differing.length > DIFFERENCES_LISTED &&
              `and ${differing.length - DIFFERENCES_LISTED} more`}
          </div>
        )}
        <VerdictNote verdict={verdict} />
        <div className="last">
          <Agreement agrees={agrees} />
          <Meter count={{ done: nibbles.length, total: bits.length }} unit="nibbles" />
        </div>
      </Panel>
    </>
  );
}
