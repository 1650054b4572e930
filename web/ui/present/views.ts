/** Every picture that can be embedded or saved, and where its screen draws it. */

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface View {
  /** Its name in a link. */
  readonly id: string;
  readonly label: string;
  readonly selector: string;
  /** What goes with it everywhere, such as its axis. */
  readonly notes?: string;
  /** What goes with it when it is embedded, to work it. */
  readonly controls?: string;
  /** The link values without which its screen does not draw it. */
  readonly needs?: Readonly<Record<string, string>>;
  /** The least room in which it reads well, in CSS pixels. It is scaled from that. */
  readonly room?: Size;
  /** It lies inside another view, and shares that one's menu button. */
  readonly inner?: true;
}

const ONE_CARD: Size = { width: 680, height: 300 };

const stepView = {
  notes: '.narration p',
  controls: '.transport-bar',
  room: { width: 1240, height: 560 },
};

function profileChart(id: string, label: string): View {
  const selector = `.chart:has([data-chart=${id}])`;
  // A merged flame graph has no time axis.
  const notes = `${id === 'flame' ? '.plot:not(:has(.merged)) ' : ''}[data-chart=axis]`;
  return { id, label, selector, notes, room: { width: 760, height: 200 }, inner: true };
}

const VIEWS: Readonly<Partial<Record<string, readonly View[]>>> = {
  exchange: [
    { id: 'stage', label: 'The exchange', selector: '.stage', notes: '.verdict' },
    { id: 'paper', label: 'Beside the paper', selector: '.card:has(> .paper-chart)' },
  ],
  step: [
    {
      id: 'stage',
      label: 'Step through',
      selector: '.step-stage',
      needs: { drawer: '0' },
      ...stepView,
    },
    {
      id: 'drawer',
      label: 'The machine',
      selector: '.step-drawer',
      needs: { drawer: '1' },
      ...stepView,
    },
  ],
  profile: [
    { id: 'charts', label: 'Profile', selector: '.charts' },
    profileChart('flame', 'Flame graph'),
    profileChart('stack', 'Stack depth'),
    profileChart('sram', 'SRAM map'),
  ],
  tradeoffs: [{ id: 'scatter', label: 'Speed against size', selector: '.trade-scatter' }],
  noise: [
    {
      id: 'runs',
      label: 'Decoding noise',
      selector: '.noise-columns > .card:has(.noise-plot)',
      needs: { view: 'runs' },
      room: ONE_CARD,
    },
    {
      id: 'digits',
      label: 'Noise, digit by digit',
      selector: '.card:has(> .noise-halves)',
      needs: { view: 'digits' },
    },
    {
      id: 'sets',
      label: "The draft's table",
      selector: '.noise-columns:has(th[scope=colgroup])',
      needs: { view: 'sets' },
    },
    {
      id: 'melas',
      label: 'The Melas code',
      selector: '.noise-columns:has(.melas-word)',
      needs: { view: 'melas' },
    },
  ],
  lessons: [
    {
      id: 'figure',
      label: "A lesson's figure",
      selector: '.lesson-view',
      controls: '.lesson-predict',
    },
  ],
};

/** Of no use in a saved picture. */
export const UNSAVED =
  '.chart-tools, .switch[aria-label=Scale], .secret .button, .lesson-tools :is(.button, a)';

export function viewsOf(route: string): readonly View[] {
  return VIEWS[route] ?? [];
}

/** The view and its companions, in the page's order. None while the view itself is missing. */
export function partsOf(view: View, ...companions: (string | undefined)[]): Element[] {
  if (!document.querySelector(view.selector)) return [];
  return [...document.querySelectorAll([view.selector, ...companions].filter(Boolean).join())];
}
