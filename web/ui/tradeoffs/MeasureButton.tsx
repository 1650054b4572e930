import type { ButtonHTMLAttributes, ReactNode } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import { FieldError } from '../parts/FieldError';
import type { Measurements } from './useMeasurements';

interface MeasureButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  readonly images: readonly ImageEntry[];
  /** No other button's. */
  readonly place: string;
  readonly measurements: Measurements;
}

/** For buttons far from the top of the screen: it shows its own progress and its own error. */
export function MeasureButton(props: MeasureButtonProps): ReactNode {
  const { images, place, measurements, children, ...button } = props;
  const { status, error, measure } = measurements;
  const [running, own] = [status === 'running', measurements.place === place];
  return (
    <>
      <button {...button} disabled={running} onClick={() => measure(images, place)}>
        {running && own ? 'Measuring…' : children}
      </button>
      <FieldError error={own ? error : undefined} />
    </>
  );
}
