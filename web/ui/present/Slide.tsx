import type { ReactNode, RefObject } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { framed } from '../shell/shell-link';
import { urlOf } from '../shell/location';
import type { Place } from '../shell/usePlace';
import './bars.css';
import { PresenterBar } from './PresenterBar';
import './screens.css';
import './slide.css';
import { Tour } from './Tour';
import { useSlide } from './useSlide';

interface SlideProps {
  readonly place: Place;
  /** Undefined while the manifest loads. */
  readonly images: readonly ImageEntry[] | undefined;
  readonly hrefOf: (route: string) => string;
  readonly main: RefObject<HTMLElement | null>;
}

/** Turns the open screen into a slide, and draws the bar beneath it. */
export function Slide({ place, images, hrefOf, main }: SlideProps): ReactNode {
  useSlide(main, place);
  const { framing, embedded } = place;
  if (embedded) {
    return (
      <footer className="embed-bar">
        <h1 className="visually-hidden">{embedded.label}</h1>
        <a
          href={urlOf(framed(place.hash, { theme: framing.theme }))}
          target="_blank"
          rel="noopener"
        >
          Open in ThreeBears Explorer
        </a>
      </footer>
    );
  }
  if (!images) return null;
  if (framing.tour) return <Tour stopId={framing.tour} framing={framing} images={images} />;
  return <PresenterBar place={place} images={images} hrefOf={hrefOf} />;
}
