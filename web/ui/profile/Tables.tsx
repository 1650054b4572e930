import { useMemo, type ReactNode } from 'react';
import { classColumns, functionColumns, lineColumns, type TableContext } from './columns';
import { DataTable, type Column } from './DataTable';
import type { ProfileTab } from './profile-link';

interface TablesProps extends TableContext {
  readonly tab: Exclude<ProfileTab, 'compare'>;
}

export function Tables({ tab, profile, clockMHz, onOpen }: TablesProps): ReactNode {
  const columns = useMemo(() => {
    const context = { profile, clockMHz, onOpen };
    return {
      functions: functionColumns(context),
      lines: lineColumns(context),
      classes: classColumns(context),
    };
  }, [profile, clockMHz, onOpen]);

  const table = <Row,>(
    by: string,
    rows: readonly Row[],
    of: Column<Row>[],
    first = 'Cycles',
  ): ReactNode => (
    <DataTable key={tab} label={`Cycles by ${by}`} rows={rows} columns={of} firstBy={first} />
  );

  if (tab === 'functions')
    return table('function', profile.functions, columns.functions, 'Self cycles');
  if (tab === 'classes') return table('instruction class', profile.classes, columns.classes);
  if (profile.lines.length > 0) return table('source line', profile.lines, columns.lines);
  return (
    <p className="muted">
      This program has no line table. Build it with <code>-g</code> and open the ELF.
    </p>
  );
}
