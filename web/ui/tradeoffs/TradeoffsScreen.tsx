import { useCallback, useEffect, useMemo, type ReactNode } from 'react';
import { imageNamed } from '../../core/run/catalogue';
import { plural } from '../../core/base/format';
import { pointsOf, rowOf, sortRows } from '../../core/analysis/tradeoffs/comparison';
import { designOf, WORKLOAD_LABELS, type Design } from '../../core/analysis/tradeoffs/design';
import { useLinkedState } from '../links/useLinkedState';
import { Term } from '../parts/Hint';
import { Problem, ProblemList } from '../parts/Problem';
import { toggled } from '../parts/toggled';
import { FileButton } from '../parts/FileButton';
import type { ScreenProps } from '../shell/screen-props';
import { Choices } from './Choices';
import { CortexM4Table } from './CortexM4Table';
import { DesignTable } from './DesignTable';
import { Exports } from './Exports';
import { rememberTradeoffs } from './last-link';
import { pointsOnFront } from './marks';
import { MeasureBar } from './MeasureBar';
import { Needs } from './Needs';
import { PaperClaim } from './PaperClaim';
import { ReportedTable } from './ReportedTable';
import { Scatter } from './Scatter';
import { SideBySide } from './SideBySide';
import './tables.css';
import { chosenImages, tradeoffsLink } from './tradeoffs-link';
import './tradeoffs.css';
import { useMeasurements } from './useMeasurements';
import { addYourFile, changeYourFile, useYourFiles, yourFile } from './your-files';
import { useMeasuredDesigns, YourDesigns } from './YourDesigns';
import { YourFiles } from './YourFiles';

export function TradeoffsScreen({ images, cortexM4, values }: ScreenProps): ReactNode {
  const { state: linked, problems, update } = useLinkedState(tradeoffsLink, values, images);
  const { files } = useYourFiles();
  const designs = useMeasuredDesigns(linked.designs);
  useEffect(() => rememberTradeoffs(values), [values]);
  const yours = useMemo(
    () => [...designs, ...files.flatMap(({ design }) => design ?? [])],
    [designs, files],
  );
  const state = useMemo(() => {
    const pinned = files.flatMap(({ design, pinned }) => (design && pinned ? design.image : []));
    const ofDesigns = designs
      .map(({ image }) => image)
      .filter(({ id }) => linked.pinnedDesigns.includes(id));
    return { ...linked, pinned: [...linked.pinned, ...ofDesigns, ...pinned] };
  }, [linked, designs, files]);
  const { workload, conditions, pinned, vary } = state;
  const togglePin = (id: string): void => {
    const file = yourFile(id);
    if (file) changeYourFile(id, { pinned: !file.pinned });
    else if (designs.some(({ image }) => image.id === id))
      update({ pinnedDesigns: toggled(linked.pinnedDesigns, id) });
    else update({ pinned: toggled(linked.pinned, imageNamed(images, id)) });
  };
  const unpinAll = (): void => {
    for (const { id } of files) changeYourFile(id, { pinned: false });
    update({ pinned: [], pinnedDesigns: [] });
  };

  const measurements = useMeasurements();
  const { measured } = measurements;
  const designsOf = useCallback(
    (some: typeof images): Design[] =>
      some.map(
        (image) =>
          yours.find((it) => it.image === image) ?? designOf(image, measured.get(image.id)),
      ),
    [yours, measured],
  );
  const { chosen, rows, points, onFront } = useMemo(() => {
    const yourImages = yours.map(({ image }) => image);
    const chosen = chosenImages(state, images, yourImages);
    // A pinned image and the user's own stay in view, whatever the choices select.
    const rows = designsOf([...new Set([...chosen, ...state.pinned, ...yourImages])]).map(
      (design) => rowOf(design, state.workload, state.conditions),
    );
    const points = pointsOf(rows);
    const onFront = pointsOnFront(points, state.size);
    return { chosen, rows: sortRows(rows, state.order), points, onFront };
  }, [state, images, yours, designsOf]);
  const shown = rows.map(({ design }) => design);
  const ours = shown.filter((design) => !design.yours);
  const baseline = vary && rows.find(({ design }) => design.image === chosen[0]);
  const panel = { state, update };

  return (
    <>
      <ProblemList of={problems} />
      <div className="row spread">
        <h1>
          Speed against size, for {ours.length < images.length && `${ours.length} of `}
          {images.length} real <Term of="image">firmware images</Term>
          {yours.length > 0 && ` and ${yours.length} of yours`}. Lower left is better.
        </h1>
        <MeasureBar images={images} shown={ours} measurements={measurements} />
      </div>
      {measurements.error && measurements.place === undefined && (
        <Problem onRetry={measurements.restart}>{measurements.error}</Problem>
      )}
      <Choices {...panel} images={images} chosen={chosen}>
        <FileButton label="Add your ELF…" multiple onPick={(file) => addYourFile(file, images)} />
      </Choices>
      <YourDesigns {...panel} />
      <YourFiles images={images} />
      <div className="trade-top">
        <Scatter {...panel} {...{ images, cortexM4, chosen, points }} onPick={togglePin} />
        <Needs {...panel} points={points} />
      </div>
      <section className="card stack" aria-labelledby="trade-compared">
        <div className="row">
          <h2 id="trade-compared">Side by side</h2>
          <span className="muted">
            {pinned.length > 1
              ? 'Percentages are against the first column.'
              : 'Click points in the chart, or tick rows below, to pin and compare them.'}
          </span>
          {pinned.length > 0 && (
            <button className="button push" onClick={unpinAll}>
              Unpin all
            </button>
          )}
        </div>
        {pinned.length > 0 && (
          <SideBySide designs={designsOf(pinned)} state={state} onUnpin={togglePin} />
        )}
      </section>
      <section className="card stack" aria-labelledby="trade-images">
        <div className="row">
          <h2 id="trade-images">
            {WORKLOAD_LABELS[workload]} on {points.length < rows.length && `${points.length} of `}
            {plural(rows.length, 'image')}
          </h2>
          {baseline && (
            <span className="muted">Percentages are against {baseline.design.image.label}.</span>
          )}
          <Exports designs={shown} {...{ workload, conditions, cortexM4 }} />
        </div>
        <DesignTable {...panel} {...{ rows, baseline, onFront, measurements }} onPin={togglePin} />
      </section>
      <PaperClaim designs={designsOf(images)} measurements={measurements} />
      <ReportedTable />
      {cortexM4 && <CortexM4Table of={cortexM4} />}
    </>
  );
}
