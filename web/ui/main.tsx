import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { guardDoubleClicks } from './parts/double-click';
import { listenForKeys } from './parts/keys';
import './theme.css';
import './base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './shell/App';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');
listenForKeys();
guardDoubleClicks();
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
