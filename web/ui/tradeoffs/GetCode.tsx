import { useEffect, useId, useState, type ReactNode } from 'react';
import type { Point } from '../../core/analysis/tradeoffs/comparison';
import { competes, designLabel } from '../../core/analysis/tradeoffs/design';
import { isDesign } from '../../core/run/catalogue';
import { CodeDownload, exporting } from '../designs/CodeDownload';
import { Select } from '../parts/Select';
import '../designs/designs.css';

function InLibrary({ id }: { readonly id: string }): ReactNode {
  const [prefixes, setPrefixes] = useState<ReadonlyMap<string, string>>();
  useEffect(() => {
    // If the sources cannot be read, a download says why.
    exporting()
      .then((code) => code.prefixes())
      .then(setPrefixes, () => undefined);
  }, []);
  const prefix = prefixes?.get(id);
  if (!prefixes) return null;
  if (!prefix) return <>It does not hold this design.</>;
  return (
    <>
      The functions that begin with <code>{prefix}_</code> are this design. Arduino builds them with
      other flags, so their figures differ a little from the chart’s.
    </>
  );
}

/** Offers the project's own images that fit, the fastest first. */
export function GetCode({ points }: { readonly points: readonly Point[] }): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  const [wanted, setWanted] = useState<string>();
  const labels = new Map(
    points
      .filter(({ design }) => competes(design) && !design.yours && !isDesign(design.image))
      .filter(({ outcome }) => outcome.fit.fits)
      .sort((a, b) => a.outcome.cycles - b.outcome.cycles)
      .map(({ design, security }) => [design.image.id, `${designLabel(design)} (${security})`]),
  );
  const images = [...labels.keys()];
  const image = images.find((it) => it === wanted) ?? images.at(0);
  if (!image) return null;
  return (
    <>
      <button className="button trade-get-code" popoverTarget={id}>
        Get this code…
      </button>
      <div
        id={id}
        className="card design-downloads"
        popover="auto"
        role="group"
        aria-label="Get this code"
        onToggle={({ newState }) => {
          setOpen(newState === 'open');
          setWanted(undefined);
        }}
      >
        {open && (
          <div className="stack">
            <h2>Get this code</h2>
            <Select
              label="An image that fits"
              value={image}
              options={images}
              labelOf={(it) => labels.get(it) ?? it}
              onChange={setWanted}
            />
            <CodeDownload image={image}>Makefile project</CodeDownload>
            <p className="muted small">
              Its sources, which build the very image that was measured.
            </p>
            <CodeDownload>Arduino library</CodeDownload>
            <p className="muted small">
              MicroKem installs from this ZIP file, and has examples. <InLibrary id={image} />
            </p>
            <p className="small">
              Our code has had no audit, has run only in simulators, and does not resist power
              analysis.
            </p>
          </div>
        )}
      </div>
    </>
  );
}
