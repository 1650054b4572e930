import type { ReactNode } from 'react';
import { chipNamed } from '../../core/program/chips';
import { toHex } from '../../core/base/bytes';
import { plural } from '../../core/base/format';
import { secretsMatch } from '../../core/run/kem/exchange';
import { describeTampering } from '../../core/run/kem/tampering';
import { CopyButton } from '../parts/CopyButton';
import { Term } from '../parts/Hint';
import { imageCaveats } from '../present/caveats';
import { View } from '../present/View';
import { HostPanel } from './HostPanel';
import { hasEnded, hasWrongAnswer, outputOf, wasRefused } from './messages';
import { OperationMeter } from './OperationMeter';
import { rejectionFootnotes } from './paper-metrics';
import './stage.css';
import type { PanelProps } from './useExchange';
import { bytesPerColumn, WireMessage } from './WireMessage';

const ROOM = { width: 940, height: 440 };

function Agreement({ run: { results, explanation } }: PanelProps): ReactNode {
  const match = secretsMatch(results);
  if (wasRefused(results)) return <p className="agreement bad">✗ No shared secret</p>;
  if (match === undefined) return <p className="agreement muted">…</p>;
  // Two chips with the same fault can agree with each other.
  if (match && hasWrongAnswer(results)) return <p className="agreement bad">✗ Equal, but wrong</p>;
  if (match && explanation?.kind === 'exposed')
    return <p className="agreement bad">✗ Equal, but not secret</p>;
  return (
    <p className={`agreement ${match ? 'good' : 'bad'}`}>
      {match ? '= Secrets match' : '≠ Secrets differ'}
    </p>
  );
}

/** The last operation of each gives its secret. */
const OPERATIONS_OF = { Alice: ['keygen', 'decaps'], Bob: ['encaps'] } as const;

function Party(props: PanelProps & { readonly owner: 'Alice' | 'Bob' }): ReactNode {
  const { owner, state, run } = props;
  const lacking = hasEnded(run) ? 'none' : 'not yet known';
  const operations = OPERATIONS_OF[owner];
  const secret = outputOf(run.results[operations[operations.length - 1]], 'ss');
  return (
    <section className="card party" aria-label={`${owner}'s chip`}>
      <header>
        <h2>{owner}</h2>
        <span className="muted small">{chipNamed(state.image.mcu).label}</span>
      </header>
      {operations.map((op) => (
        <OperationMeter key={op} {...props} op={op} />
      ))}
      <div
        className="secret"
        data-right={
          secretsMatch(run.results) &&
          !hasWrongAnswer(run.results) &&
          run.explanation?.kind !== 'exposed'
        }
      >
        <h3 className="small">
          {owner}'s <Term of="ss">secret</Term>
        </h3>
        <CopyButton
          label="Copy"
          what={`${owner}'s secret`}
          text={secret && (() => toHex(secret))}
        />
        <code data-testid={`secret-${owner}`}>
          {secret ? toHex(secret) : <span className="muted">{lacking}</span>}
        </code>
      </div>
    </section>
  );
}

/** Alice's chip, the wire and Bob's chip, with the host build beside them. */
export function Stage(props: PanelProps): ReactNode {
  const { state, run, scheme } = props;
  return (
    <View
      id="stage"
      title="The exchange"
      className="stage"
      caveats={[...imageCaveats(state.image), describeTampering(state, 'decaps') ?? []].flat()}
      footnotes={rejectionFootnotes(state.image)}
      room={ROOM}
      busy={run.status === 'running'}
    >
      <Party {...props} owner="Alice" />

      <section className="wire" aria-label="The wire">
        <p className="muted small">
          To scale, at {plural(bytesPerColumn(scheme), 'byte')} a column. Click to flip a bit.
        </p>
        <WireMessage {...props} message="pk" />
        <WireMessage {...props} message="ct" />
        <Agreement {...props} />
      </section>

      <Party {...props} owner="Bob" />

      <HostPanel {...props} />
    </View>
  );
}
