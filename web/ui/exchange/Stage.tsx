import type { ReactNode } from 'react';
import { chipNamed } from '../../core/avr/chips';
import { plural } from '../../core/format';
import { secretsMatch } from '../../core/kem/exchange';
import { imageCaveats } from '../present/caveats';
import { View } from '../present/View';
import { HostPanel } from './HostPanel';
import { outputOf } from './messages';
import { OperationMeter } from './OperationMeter';
import type { PanelProps } from './panel-props';
import { rejectionFootnotes } from './paper-metrics';
import { Secret } from './Secret';
import './stage.css';
import { bytesPerColumn, WireMessage } from './WireMessage';

const ROOM = { width: 940, height: 440 };

function Agreement({
  match,
  refused,
}: {
  readonly match?: boolean;
  readonly refused: boolean;
}): ReactNode {
  if (refused) return <p className="agreement bad">✗ No shared secret</p>;
  if (match === undefined) return <p className="agreement muted">…</p>;
  return (
    <p className={`agreement ${match ? 'good' : 'bad'}`}>
      {match ? '= Secrets match' : '≠ Secrets differ'}
    </p>
  );
}

/** Alice's chip, the wire and Bob's chip, with the host build beside them. */
export function Stage(props: PanelProps): ReactNode {
  const { state, run, scheme } = props;
  const refused = Object.values(run.results).some(({ status }) => status !== 0);
  const match = secretsMatch(run.results);
  const chip = <span className="muted small">{chipNamed(state.image.mcu).label}</span>;
  return (
    <View
      id="stage"
      title="The exchange"
      className="stage"
      caveats={imageCaveats(state.image)}
      footnotes={rejectionFootnotes(state.image)}
      room={ROOM}
      busy={run.status === 'running'}
    >
      <section className="card party" aria-label="Alice's chip">
        <header>
          <h2>Alice</h2>
          {chip}
        </header>
        <OperationMeter {...props} op="keygen" />
        <OperationMeter {...props} op="decaps" />
        <Secret
          owner="Alice"
          bytes={outputOf(run.results.decaps, 'ss')}
          match={match}
          stopped={refused}
        />
      </section>

      <section className="wire" aria-label="The wire">
        <p className="muted small">
          To scale, at {plural(bytesPerColumn(scheme), 'byte')} a column. Click to flip a bit.
        </p>
        <WireMessage {...props} message="pk" />
        <WireMessage {...props} message="ct" />
        <Agreement match={match} refused={refused} />
      </section>

      <section className="card party" aria-label="Bob's chip">
        <header>
          <h2>Bob</h2>
          {chip}
        </header>
        <OperationMeter {...props} op="encaps" />
        <Secret
          owner="Bob"
          bytes={outputOf(run.results.encaps, 'ss')}
          match={match}
          stopped={refused}
        />
      </section>

      <HostPanel results={run.results} stopped={refused} />
    </View>
  );
}
