import { lazy, Suspense, useEffect, useState, type ReactNode, type RefObject } from 'react';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import './view-menu.css';
import { viewsOf, type View } from './views';
import { watchLayout } from './watch';

const ViewDialog = lazy(async () => ({ default: (await import('./ViewDialog')).ViewDialog }));

/** A view's top right corner, on the page. */
interface Corner {
  readonly view: View;
  readonly left: number;
  readonly top: number;
}

function cornersOn(route: string): Corner[] {
  return viewsOf(route).flatMap((view) => {
    const box = document.querySelector(view.selector)?.getBoundingClientRect();
    if (!box?.width) return [];
    return [{ view, left: Math.round(box.right + scrollX), top: Math.round(box.top + scrollY) }];
  });
}

interface ViewMenusProps {
  readonly route: string;
  readonly main: RefObject<HTMLElement | null>;
}

/** A button on the corner of each view. They lie over the screen, which need not know of them. */
export function ViewMenus({ route, main }: ViewMenusProps): ReactNode {
  const [corners, setCorners] = useState<readonly Corner[]>([]);
  const [opened, setOpened] = useState<View>();
  useEffect(() => {
    if (!main.current) return;
    return watchLayout(main.current, () => {
      const found = cornersOn(route);
      setCorners((known) => (JSON.stringify(known) === JSON.stringify(found) ? known : found));
    });
  }, [route, main]);

  return (
    <aside className="view-menus" aria-label="Sharing">
      {corners
        .filter(({ view }) => !view.inner)
        .map(({ view, left, top }) => (
          <button
            key={view.id}
            className="view-menu-button"
            style={{ left: `min(${left}px, 100% - 13px)`, top }}
            title={`Embed or save: ${view.label}`}
            aria-label="Embed or save"
            aria-haspopup="dialog"
            onClick={() => setOpened(view)}
          >
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d="M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9" />
            </svg>
          </button>
        ))}
      {opened && (
        <ErrorBoundary what="This menu">
          <Suspense>
            <ViewDialog
              route={route}
              views={corners.map(({ view }) => view)}
              view={opened}
              onChange={setOpened}
            />
          </Suspense>
        </ErrorBoundary>
      )}
    </aside>
  );
}
