import { useState, type ReactNode } from 'react';
import { readToolchain } from '../../core/catalogue';
import { messageOf } from '../../core/errors';
import { FORMAT_NAMES, FORMATS, type FormatName } from '../../core/tradeoffs/export/formats';
import type { Sweep } from '../../core/tradeoffs/export/sweep';
import { assetsAt } from '../../worker/assets';
import { download } from '../parts/download';
import { FieldError } from '../parts/FieldError';

export function Exports(contents: Omit<Sweep, 'toolchain'>): ReactNode {
  const [error, setError] = useState<string>();
  const save = async (name: FormatName): Promise<void> => {
    const { extension, mediaType, write } = FORMATS[name];
    try {
      const toolchain = await readToolchain(assetsAt(document.baseURI));
      const text = write({ ...contents, toolchain });
      download(`threebears-sweep.${extension}`, new Blob([text], { type: mediaType }));
      setError(undefined);
    } catch (cause) {
      setError(messageOf(cause));
    }
  };
  return (
    <div className="row push" role="group" aria-label="Export">
      <FieldError error={error} />
      <span className="muted small">Export, with compiler, flags and hashes</span>
      {FORMAT_NAMES.map((name) => (
        <button key={name} className="button" onClick={() => void save(name)}>
          {FORMATS[name].label}
        </button>
      ))}
    </div>
  );
}
