import { TooltipProvider } from '@radix-ui/react-tooltip';
import { lazy, Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import { readManifest, type ImageEntry } from '../../core/catalogue';
import { assetsAt } from '../../worker/assets';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { Problem } from '../parts/Problem';
import { useTask } from '../parts/useTask';
import { ViewMenus } from '../present/ViewMenus';
import { Footer } from './Footer';
import { Header } from './Header';
import { useFramedAnchors, useLastLinks } from './location';
import './shell.css';
import { useTheme } from './ThemePicker';
import { usePlace } from './usePlace';

const Slide = lazy(async () => ({ default: (await import('../present/Slide')).Slide }));

export function App(): ReactNode {
  const place = usePlace();
  const { screen, framing, embedded } = place;
  const onSlide = Boolean(framing.present ?? framing.tour ?? embedded);
  const hrefOf = useLastLinks(screen.route, place.sound ? place.hash : undefined);
  const theme = useTheme(framing);
  useFramedAnchors(screen.route, embedded !== undefined);
  const main = useRef<HTMLElement>(null);

  const [images, setImages] = useState<readonly ImageEntry[]>();
  const [loadImages] = useState(
    () => async () => setImages(await readManifest(assetsAt(document.baseURI))),
  );
  const loading = useTask(loadImages);

  useEffect(() => {
    document.title = `${embedded?.label ?? screen.label} · ThreeBears Explorer`;
  }, [screen, embedded]);

  return (
    <TooltipProvider delayDuration={150}>
      <Header place={place} hidden={onSlide} hrefOf={hrefOf} theme={theme} main={main} />
      <div className="slide-frame">
        <main ref={main} id="main" className="stack">
          {place.problems.map((problem) => (
            <Problem key={problem}>{problem}</Problem>
          ))}
          {loading.error && <Problem onRetry={loading.restart}>{loading.error}</Problem>}
          {images && (
            <ErrorBoundary key={screen.route} what={`The ${screen.label} screen`}>
              <Suspense>
                <screen.View images={images} values={place.values} />
              </Suspense>
            </ErrorBoundary>
          )}
        </main>
      </div>
      {onSlide ? (
        <ErrorBoundary what="The presenter's view">
          <Suspense>
            <Slide place={place} images={images} hrefOf={hrefOf} main={main} />
          </Suspense>
        </ErrorBoundary>
      ) : (
        <ViewMenus key={screen.route} route={screen.route} main={main} />
      )}
      {!embedded && <Footer />}
    </TooltipProvider>
  );
}
