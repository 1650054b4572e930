import { useMemo, useState, type ReactNode } from 'react';
import { formatChange } from '../../../../core/base/format';
import { DIGIT_RADIX, NOISE_DIGIT_LIMIT } from '../../../../core/schemes/threebears/model/digits';
import { DIGIT_BITS, DIGITS } from '../../../../core/schemes/threebears/model/field';
import type {
  LimbsData,
  OperandName,
  OperandOnChip,
} from '../../../../core/schemes/threebears/views/limbs';
import { exampleDigits } from '../../../../core/schemes/threebears/views/limbs/readings';
import { Term } from '../../../parts/Hint';
import { DigitPlot } from './DigitPlot';
import { Picker } from './Picker';

interface Series {
  /** Undefined for an example from the model. */
  readonly name: OperandName | undefined;
  readonly title: string;
  readonly digits: Int16Array;
  readonly small: boolean;
}

function seriesOf(name: OperandName, { element, signedDigits, small }: OperandOnChip): Series {
  return { name, title: element ? `${name} = ${element}` : name, digits: signedDigits, small };
}

interface DigitsReadingProps {
  readonly name: OperandName;
  readonly operand: OperandOnChip;
  readonly operands: LimbsData['operands'];
}

/** The operand beside one of the other kind, so that noise is always seen next to a large element. */
export function DigitsReading({ name, operand, operands }: DigitsReadingProps): ReactNode {
  const [picked, setPicked] = useState(DIGITS / 4);
  const small = !operand.small;
  const example = useMemo((): Series => {
    const title = small ? 'Noise' : 'A matrix entry';
    return { name: undefined, title, digits: exampleDigits(small), small };
  }, [small]);
  const factors = (['a', 'b'] as const).flatMap((other) => {
    const { onChip } = operands[other];
    return onChip ? seriesOf(other, onChip) : [];
  });
  const own = seriesOf(name, operand);
  const other = factors.find((series) => series.small === small) ?? example;
  const rows = [
    { series: own, limit: DIGIT_RADIX / 2 },
    { series: other, limit: DIGIT_RADIX / 2 },
    { series: own.small ? own : other, limit: NOISE_DIGIT_LIMIT },
  ];
  const bits = operand.plainDigits[picked].toString(2).padStart(DIGIT_BITS, '0');
  return (
    <div className="digits-reading">
      <div className="digit-labels">
        {rows.map(({ series, limit }, i) => (
          <p key={i} data-tone={series.name ?? 'model'}>
            <strong className="operand-name">{series.title}</strong>
            <span className="muted small">
              {limit === NOISE_DIGIT_LIMIT
                ? `magnified ${DIGIT_RADIX / 2 / limit} times`
                : `${series.small ? 'small' : 'large'} digits, from ${series.name ? 'SRAM' : 'the model'}`}
            </span>
            <span className="figure">
              digit {picked} is <strong>{formatChange(series.digits[picked])}</strong>
            </span>
          </p>
        ))}
      </div>
      <Picker
        label="Digit"
        count={DIGITS}
        value={picked}
        valueText={`Digit ${picked} is ${formatChange(own.digits[picked])}`}
        onChange={setPicked}
      >
        <div className="digit-plots">
          {rows.map(({ series, limit }, i) => (
            <div key={i} data-tone={series.name ?? 'model'}>
              <DigitPlot digits={series.digits} limit={limit} />
              <span className="scale muted small" aria-hidden>
                <span>+{limit}</span>
                <span>−{limit}</span>
              </span>
            </div>
          ))}
        </div>
      </Picker>
      <div className="row footer">
        <p className="figure" data-testid="inspected">
          <strong>Digit {picked}</strong> of {name}: bits {DIGIT_BITS * picked}–
          {DIGIT_BITS * (picked + 1) - 1} are <span className="mono">{bits}</span> ={' '}
          {operand.plainDigits[picked]}, signed {formatChange(own.digits[picked])}
        </p>
        <p className="push muted">
          <Term of="digit">Signed ten-bit digits</Term>, derived from the bytes. Noise times noise
          stays small.
        </p>
      </div>
    </div>
  );
}
