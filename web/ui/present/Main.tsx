import { useEffect, type ReactNode, type RefObject } from 'react';
import type { Place, Size } from '../shell/place';
import './slide.css';
import { useSlide } from './useSlide';
import { notesOf, PlaceContext, useViews } from './views';

const USUAL_ROOM: Size = { width: 1024, height: 460 };

interface MainProps {
  readonly place: Place;
  readonly main: RefObject<HTMLElement | null>;
  readonly children: ReactNode;
}

/** Holds the open screen: as a page, or as a slide under its view's title and caveats. */
export function Main({ place, main, children }: MainProps): ReactNode {
  const { screen, framing, onSlide, hash } = place;
  const embedded = framing.embed !== undefined;
  const presenting = onSlide && !embedded && !screen.wholeSlide;
  const views = useViews();
  const view = views.findLast(({ id, presented }) =>
    embedded ? id === framing.embed : onSlide && presented,
  );
  const asked = embedded ? view?.room : (screen.wholeSlide ?? view?.slideRoom ?? view?.room);
  useSlide(main, onSlide ? (asked ?? USUAL_ROOM) : undefined, hash, embedded);

  const title = view?.title ?? screen.label;
  useEffect(() => {
    document.title = `${embedded ? title : screen.label} · ThreeBears Explorer`;
  }, [embedded, title, screen]);

  // An embedded view may never be drawn, and then its whole screen is shown.
  const isolating = presenting || (embedded && view !== undefined);
  const caveats = view && notesOf(view, views, 'caveats').join(' ');
  const modes = { slide: onSlide, presenting, isolating, touring: framing.tour };
  const classes = Object.entries(modes).flatMap(([name, holds]) => (holds ? [name] : []));
  return (
    <div className="slide-frame">
      <main ref={main} id="main" className={['stack', ...classes].join(' ')}>
        {isolating && (
          <header className="view-caption small muted">
            <h1>{title}.</h1> {caveats}
          </header>
        )}
        <PlaceContext value={place}>{children}</PlaceContext>
        {/* A screen that is shown whole has its own heading, which must not move from step to step. */}
        {!isolating && caveats && <p className="view-caption small muted">{caveats}</p>}
      </main>
    </div>
  );
}
