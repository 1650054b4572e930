import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { formatCount } from '../../core/base/format';
import type { Profile } from '../../core/analysis/profile/types';
import type { RemoteCursor } from '../../worker/remote-cursor';
import type { Editable } from '../links/useLinkedState';
import { Term } from '../parts/Hint';
import { Switch } from '../parts/Switch';
import { panned, within, zoomed, type CycleRange } from '../parts/time-window';
import { useWidth } from '../parts/useWidth';
import { View } from '../present/View';
import { AxisRuler } from './AxisRuler';
import type { TimeAxis } from './chart-props';
import './charts.css';
import { Scale } from './cycle-scale';
import { MergedFlame } from './MergedFlame';
import type { ProfileState } from './profile-link';
import { TimeChart } from './TimeChart';
import { useDetail } from './useDetail';

const ORDERS = [
  { value: 'time', label: 'Time order', hint: 'Every call where it happened, under its caller.' },
  {
    value: 'merged',
    label: 'Merged',
    hint: 'All calls along one path as one bar, costliest first. Click a bar to zoom in on it.',
  },
] as const;

const KEYS =
  'Left, Right, Page Up, Page Down, Home and End move the marker. Enter opens its cycle in the machine drawer. Plus and minus zoom, and 0 shows the whole run.';

/** With the drawer open in a short window they shrink, so that both are seen together. */
const HEIGHTS = {
  full: { flame: 168, stack: 108, sram: 168 },
  compact: { flame: 106, stack: 62, sram: 92 },
} as const;
const TALL_WINDOW_PX = 1100;
/** The line under the merged graph. */
const CHOICE_PX = 22;

interface ChartsProps extends Editable<ProfileState> {
  readonly profile: Profile;
  /** Undefined while the run is going on. */
  readonly remote: RemoteCursor | undefined;
  /** Which program and call they show. */
  readonly caveats: readonly string[];
  readonly onOpen: (cycle: number) => void;
}

/** The flame graph, the stack curve and the SRAM map, on one axis. */
export function Charts({
  profile,
  remote,
  state,
  caveats,
  update,
  onOpen,
}: ChartsProps): ReactNode {
  const { cursor, clockMHz, flame } = state;
  const plot = useRef<HTMLDivElement>(null);
  const width = useWidth(plot);
  const end = profile.cycles;
  const { from, to } = within(state.zoom, end);
  const scale = useMemo(() => new Scale(from, to, width), [from, to, width]);
  const timeline = useDetail(profile, remote, from, to);
  const shortest = timeline.shortestSpanCycles;
  const whole = to - from >= end;

  const onZoom = (range: CycleRange | undefined): void => {
    const zoom = within(range, end);
    update({ zoom: zoom.to - zoom.from < end ? zoom : undefined }, 'soon');
  };
  const axis: TimeAxis = { scale, end, cursor, clockMHz, onZoom, onOpen };
  const drawerOpen = cursor !== undefined && remote !== undefined;
  const heights = HEIGHTS[drawerOpen && innerHeight < TALL_WINDOW_PX ? 'compact' : 'full'];
  const shared = { profile, timeline, axis };

  useEffect(() => {
    const card = plot.current?.closest('section');
    // Someone who opened it from a table further down keeps their place.
    if (drawerOpen && card && card.getBoundingClientRect().top >= 0) card.scrollIntoView();
  }, [drawerOpen]);

  const button = (name: string, sign: string, range?: CycleRange, disabled = whole): ReactNode => (
    <button className="button" aria-label={name} disabled={disabled} onClick={() => onZoom(range)}>
      {sign}
    </button>
  );
  return (
    <View
      id="charts"
      title="Profile"
      className="card stack charts"
      aria-label="Charts"
      caveats={caveats}
      busy={!remote}
    >
      <div className="row chart-tools not-presented" data-screen-only>
        <Switch
          label="Flame graph order"
          options={ORDERS}
          value={flame}
          onChange={(order) => update({ flame: order })}
        />
        <span className="muted small figure page-only" data-testid="shown">
          {whole
            ? 'Drag to zoom. Click to open that cycle.'
            : `Cycles ${formatCount(from)} to ${formatCount(to)}.`}{' '}
          <Term means={`On a chart: ${KEYS} Ctrl and the wheel zoom too.`}>Keys</Term>
          {flame === 'time' && shortest > 0 && ' · '}
          {flame === 'time' && shortest > 0 && (
            <Term
              means={`Calls shorter than ${formatCount(shortest)} cycles are drawn as you zoom in. Every figure and table counts them.`}
            >
              Short calls
            </Term>
          )}
        </span>
        <span id="chart-keys" hidden>
          {KEYS}
        </span>
        <div className="row push">
          {button('Earlier', '←', panned(scale, -0.5), from === 0)}
          {button('Later', '→', panned(scale, 0.5), to >= end)}
          {button('Zoom out', '−', zoomed(scale, 0.5, cursor))}
          {button('Zoom in', '+', zoomed(scale, 2, cursor), false)}
          {button('Whole run', 'Whole run')}
        </div>
      </div>
      <div ref={plot} className="plot">
        {flame === 'time' ? (
          <TimeChart {...shared} chart="flame" height={heights.flame} />
        ) : (
          <MergedFlame {...shared} height={heights.flame - CHOICE_PX} />
        )}
        <TimeChart {...shared} chart="stack" height={heights.stack} />
        <TimeChart {...shared} chart="sram" height={heights.sram} />
        {/* A merged flame graph has no time axis. */}
        <AxisRuler axis={axis} charts={flame === 'time' ? 'flame stack sram' : 'stack sram'} />
      </div>
    </View>
  );
}
