import type { ReactNode } from 'react';
import type { ProductData } from '../../../../core/schemes/threebears/views/products';
import { Agreement } from '../../Agreement';

interface ProductHeaderProps {
  readonly data: ProductData;
  readonly noun: string;
  /** What this view compares with the model. */
  readonly compared: string;
  readonly children: ReactNode;
}

/** A view's title, which of the run's products it shows, and whether that follows the model. */
export function ProductHeader({ data, noun, compared, children }: ProductHeaderProps): ReactNode {
  const { products, current, disagreement } = data;
  return (
    <header>
      <h2>{children}</h2>
      {products.length > 1 && (
        <span className="muted figure" data-testid="product">
          {noun} {current + 1} of {products.length}
        </span>
      )}
      <div className="push">
        <Agreement agrees={!disagreement} compared={compared}>
          {disagreement}
        </Agreement>
      </div>
    </header>
  );
}
