import { TooltipProvider } from '@radix-ui/react-tooltip';
import { Suspense, useEffect, useState, type ReactNode } from 'react';
import { readManifest, type ImageEntry } from '../../core/catalogue';
import { quoted } from '../../core/errors';
import { assetsAt } from '../../worker/assets';
import { CopyButton } from '../parts/CopyButton';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { Problem } from '../parts/Problem';
import { useTask } from '../parts/useTask';
import { Footer } from './Footer';
import { useLastLinks, useLink } from './location';
import logo from './logo.svg';
import { SCREENS } from './screens';
import './shell.css';
import { ThemePicker } from './ThemePicker';

export function App(): ReactNode {
  const link = useLink();
  const named = SCREENS.find(({ route }) => route === link.screen);
  const screen = named ?? SCREENS[0];

  const hrefOf = useLastLinks(screen.route, link.problem === undefined && named !== undefined);

  const [images, setImages] = useState<readonly ImageEntry[]>();
  const [loadImages] = useState(
    () => async () => setImages(await readManifest(assetsAt(document.baseURI))),
  );
  const loading = useTask(loadImages);

  useEffect(() => {
    document.title = `${screen.label} · ThreeBears Explorer`;
  }, [screen]);

  return (
    <TooltipProvider delayDuration={150}>
      <header className="site-header">
        <span className="brand">
          <img src={logo} alt="" width="28" height="28" />
          ThreeBears Explorer
        </span>
        <nav aria-label="Screens">
          {SCREENS.map(({ route, label }) => (
            <a
              key={route}
              href={hrefOf(route)}
              aria-current={route === screen.route ? 'page' : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        <div className="row push">
          <CopyButton label="Copy link" text={() => window.location.href} />
          <ThemePicker />
        </div>
      </header>
      <main className="stack">
        {link.problem && <Problem>{link.problem}</Problem>}
        {!named && link.screen !== '' && (
          <Problem>
            This link is broken: there is no screen {quoted(link.screen)}. Here is {screen.label}{' '}
            instead.
          </Problem>
        )}
        {loading.error && <Problem onRetry={loading.restart}>{loading.error}</Problem>}
        {images && (
          <ErrorBoundary key={screen.route} what={`The ${screen.label} screen`}>
            <Suspense>
              <screen.View images={images} values={link.values} />
            </Suspense>
          </ErrorBoundary>
        )}
      </main>
      <Footer />
    </TooltipProvider>
  );
}
