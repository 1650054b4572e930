import { useMemo, type ReactNode } from 'react';
import type { ProfileTab } from '../../core/links/profile-link';
import { classColumns, functionColumns, lineColumns, type TableContext } from './columns';
import { DataTable } from './DataTable';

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

  switch (tab) {
    case 'functions':
      return (
        <DataTable
          key={tab}
          label="Cycles by function"
          rows={profile.functions}
          columns={columns.functions}
          firstBy="Self cycles"
        />
      );
    case 'lines':
      return profile.lines.length === 0 ? (
        <p className="muted">
          This program has no line table. Build it with <code>-g</code> and open the ELF.
        </p>
      ) : (
        <DataTable
          key={tab}
          label="Cycles by source line"
          rows={profile.lines}
          columns={columns.lines}
          firstBy="Cycles"
        />
      );
    case 'classes':
      return (
        <DataTable
          key={tab}
          label="Cycles by instruction class"
          rows={profile.classes}
          columns={columns.classes}
          firstBy="Cycles"
        />
      );
  }
}
