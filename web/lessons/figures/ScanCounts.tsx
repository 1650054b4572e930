import type { ReactNode } from 'react';
import { profileLink } from '../../ui/profile/profile-link';
import { Bars } from './Bars';
import { Figure, Table } from './Figure';
import { cyclesOfClass, type MacCost } from './mac-costs';

const METHODS = ['Operand scanning', 'Product scanning', 'RPS'];

interface ScanCountsProps {
  /** As many of the methods as the lesson has reached, in its order. */
  readonly of: readonly MacCost[];
  /** Whether to show their cycles too. */
  readonly timed?: boolean;
}

export function ScanCounts({ of: runs, timed }: ScanCountsProps): ReactNode {
  return (
    <Figure caption="Instructions counted on the simulated chip just now, in one whole multiplication. Each name opens its run in Profile.">
      <Table
        head={['', 'MULs', 'Loads', 'Stores']}
        mark={runs.length - 1}
        rows={runs.map(({ state, multiplies, loads, stores }, i) => [
          <a href={profileLink.write({ ...state, tab: 'classes' })}>{METHODS[i]}</a>,
          multiplies,
          loads,
          stores,
        ])}
      />
      {timed ? (
        <Bars
          title="Cycles"
          legend={['computing', 'loads and stores']}
          bars={runs.map((run, i) => ({
            label: METHODS[i],
            value: run.cycles,
            parts: [run.cycles - cyclesOfClass(run, 'load', 'store')],
          }))}
        />
      ) : (
        <Bars
          title="Trips to memory"
          legend={['loads', 'stores']}
          bars={runs.map(({ loads, stores }, i) => ({
            label: METHODS[i],
            value: loads + stores,
            parts: [loads],
          }))}
        />
      )}
    </Figure>
  );
}
