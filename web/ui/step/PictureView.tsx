import type { ComponentType, ReactNode } from 'react';
import type { ViewName } from '../../core/schemes/view-entries';
import type { DataOf } from '../../core/schemes/scene';
import { KECCAK_COMPONENTS } from './keccak/components';
import { ML_KEM_COMPONENTS } from './ml-kem/components';
import { PhasesView } from './phases/PhasesView';
import { ProtocolView } from './protocol/ProtocolView';
import { BEARS_COMPONENTS } from './threebears/components';
import type { AlgorithmViewProps } from './view-props';
import './views.css';

const COMPONENTS: { [View in ViewName]: ComponentType<AlgorithmViewProps<DataOf<View>>> } = {
  phases: PhasesView,
  protocol: ProtocolView,
  ...BEARS_COMPONENTS,
  ...ML_KEM_COMPONENTS,
  ...KECCAK_COMPONENTS,
};

interface PictureViewProps<View extends ViewName> extends Omit<AlgorithmViewProps<never>, 'data'> {
  readonly picture: { readonly view: View; readonly data: DataOf<View> };
}

export function PictureView<View extends ViewName>({
  picture,
  ...props
}: PictureViewProps<View>): ReactNode {
  const Component: ComponentType<AlgorithmViewProps<DataOf<View>>> = COMPONENTS[picture.view];
  return <Component data={picture.data} {...props} />;
}
