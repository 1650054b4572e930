import type { ReactNode } from 'react';
import { KEYS } from './commands';

export const KEY_LIST_ID = 'key-list';

export function KeyList(): ReactNode {
  return (
    <div id={KEY_LIST_ID} className="card key-list" popover="auto">
      <h2>Keys</h2>
      <dl>
        {Object.values(KEYS).map(({ shown, help }) => (
          <div key={shown}>
            <dt>
              <kbd>{shown}</kbd>
            </dt>
            <dd>{help}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
