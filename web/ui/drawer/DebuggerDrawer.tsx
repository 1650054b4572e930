import { lazy, Suspense, useCallback, type ReactNode } from 'react';
import { printable } from '../../core/base/errors';
import type { Breakpoints } from '../../core/run/history/breakpoints';
import { ErrorBoundary } from '../parts/ErrorBoundary';
import { Problem } from '../parts/Problem';
import { useJob } from '../parts/useJob';
import { useStable } from '../parts/useStable';
import type { DrawerProps } from './drawer-props';

const MachineDrawer = lazy(async () => ({
  default: (await import('./MachineDrawer')).MachineDrawer,
}));

/**
 * The machine at a debugger's cursor, for Step through and for Profile.
 * Its breakpoints are as a link holds them, with an anchor on each source line.
 */
export function DebuggerDrawer(props: DrawerProps): ReactNode {
  const { cursor, breakpoints, onBreakpointsChange } = props;
  const linked = useStable(breakpoints.sourceLines, breakpoints.sourceLines);
  const lines = useJob(useCallback(() => cursor.resolveLines(linked), [cursor, linked]));
  if (lines.error) return <Problem onRetry={lines.restart}>{lines.error}</Problem>;
  if (!lines.lastValue) return null;

  const { sourceLines, lost } = lines.lastValue;
  const change = async (changed: Breakpoints): Promise<void> => {
    const same = changed.sourceLines === sourceLines;
    const anchored = same ? linked : await cursor.anchorLines(changed.sourceLines);
    if (anchored) onBreakpointsChange({ ...changed, sourceLines: anchored });
  };
  return (
    <ErrorBoundary what="The machine drawer">
      {lost.length > 0 && (
        <Problem>
          This program has no code for the link's breakpoint on {printable(lost.join(', '))}.
        </Problem>
      )}
      <Suspense fallback={<p className="muted">Loading the machine…</p>}>
        <MachineDrawer
          {...props}
          breakpoints={{ ...breakpoints, sourceLines }}
          onBreakpointsChange={(changed) => void change(changed)}
        />
      </Suspense>
    </ErrorBoundary>
  );
}
