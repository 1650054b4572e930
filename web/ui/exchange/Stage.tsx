import type { ReactNode } from 'react';
import { chipNamed } from '../../core/avr/chips';
import { secretsMatch } from '../../core/kem/exchange';
import { HostPanel } from './HostPanel';
import { OperationMeter } from './OperationMeter';
import type { PanelProps } from './panel-props';
import { Secret } from './Secret';
import './stage.css';
import { WireMessage } from './WireMessage';

/** Alice's chip, the wire and Bob's chip, with the host build beside them. */
export function Stage(props: PanelProps): ReactNode {
  const { state, run } = props;
  const match = secretsMatch(run.results);
  const chip = (
    <span className="muted small">
      {state.image.label} on an {chipNamed(state.image.mcu).label}
    </span>
  );
  return (
    <div className="stage">
      <section className="card party" aria-label="Alice's chip">
        <header>
          <h2>Alice</h2>
          {chip}
        </header>
        <OperationMeter {...props} op="keygen" />
        <OperationMeter {...props} op="decaps" />
        <Secret owner="Alice" bytes={run.results.decaps?.outputs.ss} match={match} />
      </section>

      <section className="wire" aria-label="The wire">
        <p className="muted small">The wire, to scale. Click a message to flip a bit.</p>
        <WireMessage {...props} message="pk" />
        <WireMessage {...props} message="ct" />
        <p className={`agreement ${match === undefined ? 'muted' : match ? 'good' : 'bad'}`}>
          {match === undefined ? '…' : match ? '= Secrets match' : '≠ Secrets differ'}
        </p>
      </section>

      <section className="card party" aria-label="Bob's chip">
        <header>
          <h2>Bob</h2>
          {chip}
        </header>
        <OperationMeter {...props} op="encaps" />
        <Secret owner="Bob" bytes={run.results.encaps?.outputs.ss} match={match} />
      </section>

      <HostPanel results={run.results} />
    </div>
  );
}
