import type { ReactNode } from 'react';
import type { Picture } from '../../core/views/scene';
import { CompareView } from './compare/CompareView';
import { KaratsubaView } from './karatsuba/KaratsubaView';
import { LimbsView } from './limbs/LimbsView';
import { NttView } from './ntt/NttView';
import { PhasesView } from './phases/PhasesView';
import { ProtocolView } from './protocol/ProtocolView';
import { TripleMacView } from './triple-mac/TripleMacView';
import type { AlgorithmViewProps } from './view-props';

type PictureViewProps = Omit<AlgorithmViewProps<never>, 'data'> & { readonly picture: Picture };

export function PictureView({ picture, ...props }: PictureViewProps): ReactNode {
  switch (picture.view) {
    case 'protocol':
      return <ProtocolView data={picture.data} {...props} />;
    case 'phases':
      return <PhasesView data={picture.data} {...props} />;
    case 'limbs':
      return <LimbsView data={picture.data} {...props} />;
    case 'triplemac':
      return <TripleMacView data={picture.data} {...props} />;
    case 'karatsuba':
      return <KaratsubaView data={picture.data} {...props} />;
    case 'ntt':
      return <NttView data={picture.data} {...props} />;
    case 'compare':
      return <CompareView data={picture.data} {...props} />;
  }
}
