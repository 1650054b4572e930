import { Fragment, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import { stepLink, type StepState } from '../../core/links/step-link';
import { VIEW_ENTRIES } from '../../core/views/choices';
import { imageForView, withView } from './view-choice';

const PAPER_VIEWS = ['protocol', 'triplemac', 'karatsuba'] as const;

interface OtherViewsProps {
  readonly state: StepState;
  readonly images: readonly ImageEntry[];
}

/** Says which of the paper's views this image cannot have, and leads to an image that can. */
export function OtherViews({ state, images }: OtherViewsProps): ReactNode {
  if (VIEW_ENTRIES.protocol.fits(state.image)) return null;
  const lacking = PAPER_VIEWS.filter((view) => !VIEW_ENTRIES[view].fits(state.image));
  return (
    <p className="other-views page-only muted small">
      <a href={stepLink({ ...state, drawer: true })}>Open the machine</a> for this image's source,
      registers and memory. Some views are only for the ThreeBears paper's code:{' '}
      {lacking.map((view, i) => (
        <Fragment key={view}>
          {i > 0 && ', '}
          <a href={stepLink({ ...state, ...withView({ ...state, view: 'auto' }, view, images) })}>
            {VIEW_ENTRIES[view].label} on {imageForView(view, state.image, images)?.label}
          </a>
        </Fragment>
      ))}
      .
    </p>
  );
}
