/** What the build and the page must agree on. */

export const SERVICE_WORKER_FILE = 'service-worker.js';
export const SINGLE_FILE = 'threebears-explorer.html';

/** The `<meta>` whose content differs between any two releases. Only the whole site has it. */
export const RELEASE_META = 'release';
