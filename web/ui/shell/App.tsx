import { TooltipProvider } from '@radix-ui/react-tooltip';
import { lazy, Suspense, useRef, type ReactNode } from 'react';
import { parseManifest } from '../../core/run/catalogue';
import type { Manifest } from '../../core/run/manifest';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { Problem, ProblemList } from '../parts/Problem';
import { UnappliedNotice } from '../parts/UnappliedNotice';
import { useJob } from '../parts/useJob';
import { Main } from '../present/Main';
import { Footer } from './Footer';
import { Header } from './Header';
import { useFramedAnchors, useLastLinks } from './location';
import { readPageAsset } from './page-assets';
import './shell.css';
import { SiteDownloads } from './SiteDownloads';
import { usePlace } from './usePlace';
import { useTheme } from './useTheme';
import { Waiting } from './Waiting';

const SlideBar = lazy(async () => ({ default: (await import('../present/SlideBar')).SlideBar }));

const loadManifest = (): Promise<Manifest> => parseManifest(readPageAsset);

export function App(): ReactNode {
  const place = usePlace();
  const { screen, framing, onSlide } = place;
  const embedded = framing.embed !== undefined;
  const hrefOf = useLastLinks(screen.route, place.sound ? place.hash : undefined);
  const theme = useTheme(framing);
  useFramedAnchors(screen.route, embedded);
  const main = useRef<HTMLElement>(null);

  const loading = useJob(loadManifest);
  const { images, examples = [], cortexM4 } = loading.value ?? {};

  return (
    <TooltipProvider delayDuration={150}>
      <Header place={place} hidden={onSlide} hrefOf={hrefOf} theme={theme} main={main} />
      <Main place={place} main={main}>
        <ProblemList of={place.problems} />
        {loading.error && <Problem onRetry={loading.restart}>{loading.error}</Problem>}
        {loading.status === 'running' && !images && <Waiting what="the list of firmware" />}
        {images && (
          <ErrorBoundary key={screen.route} what={`The ${screen.label} screen`}>
            <Suspense fallback={<Waiting what={screen.label} />}>
              <screen.View {...{ images, examples, cortexM4 }} values={place.values} />
            </Suspense>
          </ErrorBoundary>
        )}
      </Main>
      {onSlide && (
        <ErrorBoundary what="The presenter's view">
          <Suspense>
            <SlideBar place={place} images={images} hrefOf={hrefOf} />
          </Suspense>
        </ErrorBoundary>
      )}
      <UnappliedNotice />
      <SiteDownloads />
      {!embedded && <Footer />}
    </TooltipProvider>
  );
}
