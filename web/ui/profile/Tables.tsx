import { memo, type ReactNode } from 'react';
import { classColumns, functionColumns, lineColumns, type TableContext } from './columns';
import { DataTable, type Column } from './DataTable';
import type { ProfileTab } from './profile-link';

interface TablesProps extends TableContext {
  readonly tab: Exclude<ProfileTab, 'compare'>;
}

/** Memoised, since new columns sort the rows again. */
export const Tables = memo(function Tables({ tab, ...context }: TablesProps): ReactNode {
  const { profile } = context;
  const table = <Row,>(
    by: string,
    rows: readonly Row[],
    of: Column<Row>[],
    first = 'Cycles',
  ): ReactNode => (
    <DataTable key={tab} label={`Cycles by ${by}`} rows={rows} columns={of} firstBy={first} />
  );

  if (tab === 'functions')
    return table('function', profile.functions, functionColumns(context), 'Self cycles');
  if (tab === 'classes') return table('instruction class', profile.classes, classColumns(context));
  if (profile.lines.length > 0) return table('source line', profile.lines, lineColumns(context));
  return (
    <p className="muted">
      This program has no line table. Build it with <code>-g</code> and open the ELF.
    </p>
  );
});
