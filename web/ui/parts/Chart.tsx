import type { Data, Layout, PlotlyHTMLElement } from 'plotly.js';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Problem } from './Problem';
import { useJob } from './useJob';
import { useSeen } from './useSeen';
import { useWidth } from './useWidth';

/** Gives the present value of a theme colour, such as `--ink`. */
export type ColourOf = (name: string) => string;

export interface Figure {
  readonly data: Data[];
  readonly layout: Partial<Layout>;
}

interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  readonly label: string;
  /** Memoised: the chart is drawn again when it changes. */
  readonly figure: (colour: ColourOf) => Figure;
  readonly height: number;
  /** Gets the `customdata` of a point that is clicked, if that is text. */
  readonly onPick?: (key: string) => void;
}

/** Plotly cannot read CSS variables, so the browser is asked what each comes to. */
function coloursAt(element: HTMLElement): ColourOf {
  return (name) => {
    element.style.color = `var(${name})`;
    return getComputedStyle(element).color;
  };
}

/** Counts changes of theme, whether chosen here or in the system. */
function useThemeChanges(): number {
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const changed = (): void => setChanges((count) => count + 1);
    const system = matchMedia('(prefers-color-scheme: dark)');
    const observer = new MutationObserver(changed);
    observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    system.addEventListener('change', changed);
    return () => {
      observer.disconnect();
      system.removeEventListener('change', changed);
    };
  }, []);
  return changes;
}

const loadPlotly = async (): Promise<typeof import('./plotly').default> =>
  (await import('./plotly')).default;

/** A Plotly chart in the page's theme. Plotly loads when the first one comes into view. */
export function Chart({ label, figure, height, onPick }: ChartProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [seen, watch] = useSeen();
  useEffect(() => watch(ref.current), [watch]);
  const width = useWidth(ref);
  const themeChanges = useThemeChanges();
  const { value: plotly, error } = useJob(seen ? loadPlotly : undefined);

  useEffect(() => {
    const element = ref.current;
    if (!plotly || !element || width === 0) return;
    const colour = coloursAt(element);
    const { data, layout } = figure(colour);
    const font = { family: getComputedStyle(element).fontFamily, size: 14, color: colour('--ink') };
    const themed = {
      font,
      width,
      height,
      paper_bgcolor: 'transparent',
      plot_bgcolor: 'transparent',
      ...layout,
    };
    void plotly.react(element, data, themed, { displayModeBar: false });
  }, [plotly, figure, width, height, themeChanges]);

  // Plotly gave the element its events in the effect above.
  useEffect(() => {
    const element = ref.current as Partial<PlotlyHTMLElement> | null;
    if (!plotly || !onPick) return;
    element?.on?.('plotly_click', ({ points }) => {
      const key: unknown = points.at(0)?.customdata;
      if (typeof key === 'string') onPick(key);
    });
    return () => element?.removeAllListeners?.('plotly_click');
  }, [plotly, onPick, width]);

  useEffect(() => {
    const element = ref.current;
    return () => {
      // Plotly draws through a chain of promises, which throws if the chart is purged half-way.
      if (element && plotly) setTimeout(() => plotly.purge(element));
    };
  }, [plotly]);

  if (error)
    return (
      <Problem>The chart's script did not load ({error}). Reload the page to try again.</Problem>
    );
  return <div ref={ref} role="img" aria-label={label} style={{ height }} />;
}
