import type { ReactNode } from 'react';
import { formatAddress } from '../../../../core/base/format';
import { DIGITS } from '../../../../core/schemes/threebears/model/field';
import type {
  LimbsData,
  OperandName,
  OperandOnChip,
} from '../../../../core/schemes/threebears/views/limbs';
import { LIMB_BITS, LIMBS } from '../../../../core/schemes/threebears/views/limbs/readings';
import { describeElement } from '../../../../core/schemes/threebears/views/protocol/names';
import { Switch } from '../../../parts/Switch';
import type { PanelViewProps } from '../../view-props';
import { DigitsReading } from './DigitsReading';
import { LimbsReading } from './LimbsReading';
import { WordsReading } from './WordsReading';
import './limbs.css';

const CHECKS: Readonly<Record<OperandOnChip['check'], readonly [string, string]>> = {
  unchanged: ['muted', 'unchanged since the MAC began'],
  partial: ['muted', 'part-way: not yet a result'],
  right: ['good', '✓ the model agrees'],
  wrong: ['bad', '✗ the model disagrees'],
};

export function LimbsView({ data, detail, onDetailChange }: PanelViewProps<LimbsData>): ReactNode {
  const { panel, shownOperand: name } = detail;
  const reading = panel === 'digits' || panel === 'limbs' ? panel : 'words';
  const { layout, operands } = data;
  const operand = operands[name];
  const { onChip } = operand;
  return (
    <section className="card limbs-view" aria-label="Aligned limbs" data-tone={name}>
      <div className="row">
        <span>Operand</span>
        <Switch
          label="Operand shown"
          value={name}
          onChange={(shownOperand) => onDetailChange({ shownOperand })}
          options={(['a', 'b', 'r'] as const).map((value) => ({ value, label: value }))}
        />
        {onChip && (
          <>
            <span>read as</span>
            <Switch
              label="Read as"
              value={reading}
              onChange={(chosen) => onDetailChange({ panel: chosen })}
              options={[
                { value: 'words', label: `${layout.words} words` },
                { value: 'digits', label: `${DIGITS} digits` },
                { value: 'limbs', label: `${LIMBS} limbs of ${LIMB_BITS} bits` },
              ]}
            />
          </>
        )}
        <p className="push" data-testid="operand-origin">
          {onChip ? (
            <Origin name={name} operand={onChip} />
          ) : (
            <>
              <strong>A model</strong>, not the chip: each “byte” is one decimal digit
            </>
          )}
        </p>
      </div>
      {!onChip || reading === 'words' ? (
        <WordsReading key={layout.words} layout={layout} name={name} operand={operand} />
      ) : reading === 'digits' ? (
        <DigitsReading name={name} operand={onChip} operands={operands} />
      ) : (
        <LimbsReading limbs={onChip.limbs} />
      )}
    </section>
  );
}

function Origin({ name, operand }: { name: OperandName; operand: OperandOnChip }): ReactNode {
  const { element, address, check } = operand;
  const [tone, text] = CHECKS[check];
  return (
    <>
      <strong className="operand-name" title={element && describeElement(element)}>
        {name}
        {element && ` = ${element}`}
      </strong>{' '}
      at <span className="mono">{formatAddress(address)}</span>,{' '}
      <span className={tone}>{text}</span>
    </>
  );
}
