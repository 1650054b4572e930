import type { ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { framed } from '../shell/shell-link';
import { urlOf } from '../shell/location';
import type { Place } from '../shell/place';
import './bars.css';
import { PresenterBar } from './PresenterBar';
import { Tour } from './Tour';

interface SlideBarProps {
  readonly place: Place;
  /** Undefined while the manifest loads. */
  readonly images: readonly ImageEntry[] | undefined;
  readonly hrefOf: (route: string) => string;
}

/** The bar beneath a slide. */
export function SlideBar({ place, images, hrefOf }: SlideBarProps): ReactNode {
  const { framing } = place;
  if (framing.embed !== undefined) {
    return (
      <footer className="embed-bar">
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
