import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import type { Blueprint } from '../../core/run/blueprint';
import type { Plan } from '../../core/run/build/plan';
import type { ImageEntry } from '../../core/run/catalogue';
import { DESIGN_FORMAT } from '../../core/run/design-format';
import { DesignActions } from '../designs/DesignActions';
import { travels } from '../designs/links';
import { useDesignLinks } from '../designs/useDesignLinks';
import type { Place } from '../editor/AssemblyEditor';
import { DraftMenu, DraftNotices } from '../editor/drafts/DraftMenu';
import type { Drafts } from '../editor/drafts/useDrafts';
import type { Editable } from '../links/useLinkedState';
import { Problem } from '../parts/Problem';
import { Share } from '../parts/Share';
import { useStable } from '../parts/useStable';
import { imageCaveats } from '../present/caveats';
import { packBlueprint } from '../../core/run/packed-design';
import { readPageAsset } from '../shell/page-assets';
import { Bench, BenchModes } from './Bench';
import { Choices } from './Choices';
import { CostsCard } from './CostsCard';
import './design.css';
import { SourceFiles } from './SourceFiles';
import { Standing } from './Standing';
import { figuresOf, Tries } from './Tries';
import { useOutline, useReport } from './useDesign';
import { VerdictCard } from './VerdictCard';
import { DEFAULT_BASE, workbenchLink, type WorkbenchState } from './workbench-link';

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 600;

interface DesignBenchProps extends Editable<WorkbenchState> {
  readonly images: readonly ImageEntry[];
  readonly blueprint: Blueprint;
  readonly drafts: Drafts<Blueprint>;
  /** Notices about the link. */
  readonly children: ReactNode;
}

function designCaveats({ shipped, edited, variant }: Plan, base: ImageEntry): string[] {
  if (shipped && !edited) return imageCaveats(shipped);
  const { scheme, mcu, publicKey } = variant;
  // Whether edited code is constant time is for the verdict to say.
  const constantTime = edited ? undefined : variant.constantTime;
  const made = { id: '', label: 'This design', scheme, mcu, publicKey, constantTime };
  return [...imageCaveats({ ...base, ...made }), 'It is not one of the shipped images.'];
}

export function DesignBench(props: DesignBenchProps): ReactNode {
  const { images, drafts, state, update, children } = props;
  const blueprint = useStable(props.blueprint, props.blueprint);
  const outline = useOutline(blueprint);
  const followed = useReport(blueprint);
  const links = useDesignLinks(blueprint);
  const [goTo, setGoTo] = useState<Place & { readonly file: string }>();
  const { value: report, stale } = followed;
  const current = stale ? undefined : report;
  const { plan, shipped } = outline.lastValue ?? {};

  const base = images.find(({ id }) => id === blueprint.base);
  const name = drafts.current?.name ?? `My ${base?.label ?? 'design'}`;
  const change = (to: Partial<Blueprint>): void => drafts.save({ ...blueprint, ...to }, name);
  const show = (place: NonNullable<typeof goTo>): void => {
    update({ file: place.file }, 'replace');
    setGoTo({ ...place });
  };
  // Looking through the shipped images leaves no drafts behind.
  const startFrom = (id: string): void =>
    drafts.current || Object.keys(blueprint.sources).length > 0
      ? change({ base: id, choices: {} })
      : update({ image: id, draft: undefined, design: undefined, file: undefined });

  const keepTry = useEffectEvent(() => {
    const figures = current && figuresOf(current);
    if (figures) drafts.addTry(blueprint, figures);
  });
  useEffect(() => {
    if (current?.finished) keepTry();
  }, [current]);

  // So the address can be passed on too, though its draft is only in this browser.
  const draft = drafts.current?.id;
  const design = links && travels(links.text) ? links.text : undefined;
  const inAddress = state.design;
  useEffect(() => {
    if (draft === undefined || design === inAddress) return;
    // It never holds earlier changes than the editor has.
    if (inAddress !== undefined) return update({ design: undefined }, 'replace');
    const { hash } = window.location;
    const timer = setTimeout(() => {
      // The user may have gone to another link meanwhile.
      if (window.location.hash === hash) update({ draft, design }, 'replace');
    }, ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [draft, design, inAddress, update]);

  const shareLink = async (): Promise<string> =>
    workbenchLink.write({
      file: state.file,
      design: await packBlueprint(blueprint, readPageAsset),
    });

  const toolbar = (
    <>
      <div className="row">
        <BenchModes open="design" />
        <h1>Change the firmware, and see at once what that does</h1>
        <div className="row push bench-drafts">
          <DraftMenu drafts={drafts} />
          <Share
            format={DESIGN_FORMAT}
            value={blueprint}
            name={name}
            link={shareLink}
            onOpen={drafts.create}
          />
        </div>
      </div>
      <Choices images={images} blueprint={blueprint} onBase={startFrom} onChange={change} />
      {children}
      <DraftNotices drafts={drafts} />
      {outline.error && (
        <Problem onRetry={outline.restart}>
          {outline.error}{' '}
          <button className="button" onClick={() => startFrom(base?.id ?? DEFAULT_BASE)}>
            Keep the edits, and reset the choices
          </button>
        </Problem>
      )}
    </>
  );
  const editor = plan && shipped && (
    <SourceFiles
      plan={plan}
      shipped={shipped}
      sources={blueprint.sources}
      scope={draft ?? state.design ?? blueprint.base}
      open={state.file}
      goTo={goTo}
      report={report}
      stale={stale}
      onOpen={(file) => update({ file }, 'replace')}
      onShow={show}
      onChange={(sources) => change({ sources })}
    />
  );
  const results = !outline.error && (
    <>
      <VerdictCard
        followed={followed}
        links={stale ? undefined : links}
        onShow={show}
        canShow={(file) => plan?.files.some(({ path }) => path === file) ?? false}
      />
      {report && <CostsCard report={report} stale={stale} />}
      {plan && report && (
        <Standing images={images} scheme={plan.variant.scheme} report={report} stale={stale} />
      )}
      <div className="card small">
        <DesignActions blueprint={blueprint} disabled={current?.checks[0].id === 'build'} />
      </div>
      {shipped && (
        <Tries tries={drafts.tries} now={blueprint} shipped={shipped} onBringBack={change} />
      )}
    </>
  );
  const caveats = plan && base ? designCaveats(plan, base) : [];
  return <Bench {...{ toolbar, editor, results, caveats }} />;
}
