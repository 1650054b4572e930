import { Fragment, type ReactNode } from 'react';
import type { ImageEntry } from '../../../core/run/catalogue';
import { VIEW_ENTRIES } from '../../../core/schemes/view-entries';
import { stepLink, type StepState } from '../step-link';
import { imageForView, withView } from '../view-choice';

const PAPER_VIEWS = ['protocol', 'triplemac', 'karatsuba'] as const;

interface OtherViewsProps {
  readonly state: StepState;
  readonly images: readonly ImageEntry[];
}

/** Says which of the paper's views this image cannot have, and leads to an image that can. */
export function OtherViews({ state, images }: OtherViewsProps): ReactNode {
  const { image } = state;
  if (!image || VIEW_ENTRIES.protocol.fits(image)) return null;
  const lacking = PAPER_VIEWS.filter((view) => !VIEW_ENTRIES[view].fits(image));
  return (
    <p className="other-views page-only muted small">
      <a href={stepLink.write({ ...state, drawer: true })}>Open the machine</a> for this image's
      source, registers and memory. Some views need another image:{' '}
      {lacking.map((view, i) => (
        <Fragment key={view}>
          {i > 0 && ', '}
          <a
            href={stepLink.write({
              ...state,
              ...withView({ ...state, view: 'auto' }, view, images),
            })}
          >
            {VIEW_ENTRIES[view].label} on {imageForView(view, image, images)?.label}
          </a>
        </Fragment>
      ))}
      .
    </p>
  );
}
