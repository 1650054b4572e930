import {
  createContext,
  lazy,
  Suspense,
  use,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
} from 'react';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { useStable } from '../parts/useStable';
import './view.css';
import { declare, PlaceContext, type Declaration } from './views';

const ViewDialog = lazy(async () => ({ default: (await import('./ViewDialog')).ViewDialog }));

const InsideView = createContext(false);

interface ViewProps extends Declaration {
  /** Without one, it is a bare box that its child fills. */
  readonly className?: string;
  readonly 'aria-label'?: string;
  /** It takes all the height that a slide has. */
  readonly fills?: boolean;
  /** Presenter mode leaves it out. */
  readonly aside?: boolean;
  readonly children: ReactNode;
}

/**
 * Declares a picture to presenter mode, embedding and saving. A slide holds the screen's views and
 * what is marked `data-presented`, and nothing else. A view inside another shares that one's button.
 */
export function View(props: ViewProps): ReactNode {
  const {
    className = 'view-box',
    'aria-label': label,
    fills,
    aside,
    children,
    ...declared
  } = props;
  const place = use(PlaceContext);
  const inner = use(InsideView);
  const presented = !inner && !aside;
  const declaration = useStable(declared, declared);
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (box.current) return declare({ ...declaration, presented, element: box.current });
  }, [declaration, presented]);
  const [openedId, setOpenedId] = useState<string>();

  const offered = !inner && place && !place.onSlide && declared.id in place.screen.embeds;
  return (
    <section
      ref={box}
      className={`view ${className}`}
      aria-label={label}
      data-presented={presented || undefined}
      data-embedded={place?.framing.embed === declared.id || undefined}
      data-fills={fills ? '' : undefined}
    >
      <InsideView value>{children}</InsideView>
      {offered && (
        <button
          className="view-button"
          data-screen-only
          title={`Embed or save: ${declared.title}`}
          aria-label="Embed or save"
          aria-haspopup="dialog"
          onClick={() => setOpenedId(declared.id)}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M8 10V2M5 5l3-3 3 3M3 9v4.5h10V9" />
          </svg>
        </button>
      )}
      {offered && openedId !== undefined && (
        <ErrorBoundary what="This menu">
          <Suspense>
            <ViewDialog screen={place.screen} viewId={openedId} onChange={setOpenedId} />
          </Suspense>
        </ErrorBoundary>
      )}
    </section>
  );
}
