import type { ReactNode } from 'react';
import { BEARS_VIEWS } from '../../../../core/schemes/threebears/views/entries';
import type { TripleMacData } from '../../../../core/schemes/threebears/views/triple-mac/data';
import { Switch, type SwitchOption } from '../../../parts/Switch';
import type { PanelViewProps } from '../../view-props';
import { ByteProductsPanel } from './ByteProductsPanel';
import { EquationPanel } from './EquationPanel';
import { FourthAccumulatorPanel } from './FourthAccumulatorPanel';
import { ReductionPanel } from './ReductionPanel';
import { StarPanel } from './StarPanel';
import { SumsPanel } from './SumsPanel';

type OwnPanel = (typeof BEARS_VIEWS.triplemac.panels)[number];

function panelsFor({ source, reduction }: TripleMacData): SwitchOption<OwnPanel>[] {
  const panels: SwitchOption<OwnPanel>[] = [
    { value: 'equation', label: 'Three parts', hint: 'Equation 4 of the paper.' },
    reduction
      ? { value: 'sums', label: 'Final reduction' }
      : { value: 'sums', label: 'This column', hint: 'Figure 2 of the paper, with live values.' },
    { value: 'fourth', label: 'Why no Z3?' },
  ];
  return source === 'chip'
    ? [...panels, { value: 'bytes', label: 'Byte products' }]
    : [{ value: 'star', label: '⋆ on paper' }, ...panels];
}

/** What the accumulators mean. Until a panel is chosen, it shows the one that suits the step. */
export function Explanation({
  data,
  onSeek,
  detail,
  onDetailChange,
}: PanelViewProps<TripleMacData>): ReactNode {
  const panels = panelsFor(data);
  const panel =
    panels.find(({ value }) => value === detail.panel)?.value ??
    (data.sums || data.reduction ? 'sums' : 'equation');
  const Panel = {
    star: StarPanel,
    equation: EquationPanel,
    sums: data.reduction ? ReductionPanel : SumsPanel,
    fourth: FourthAccumulatorPanel,
    bytes: ByteProductsPanel,
  }[panel];
  return (
    <section className="card tm-explanation" aria-label="Explanation">
      <Switch
        label="Explanation"
        options={panels}
        value={panel}
        onChange={(chosen) => onDetailChange({ panel: chosen })}
      />
      <Panel data={data} onSeek={onSeek} />
      {panel !== 'equation' && (
        <div className="tm-when-tall">
          <EquationPanel data={data} />
        </div>
      )}
    </section>
  );
}
