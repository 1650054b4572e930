import type { ReactNode } from 'react';
import {
  quickChoiceOf,
  quickImage,
  type QuickChoice,
} from '../../core/schemes/threebears/quick-choice';
import { meaningOf } from './glossary';
import type { ImagePickerProps } from './ImagePicker';
import { Switch, type SwitchOption } from './Switch';

const VERSIONS: readonly SwitchOption<QuickChoice['version']>[] = [
  { value: 'me', label: 'ME', hint: meaningOf('me') },
  { value: 'hs', label: 'HS', hint: meaningOf('hs') },
  { value: 'fast', label: 'Fast', hint: meaningOf('fast') },
  { value: 'tiny', label: 'Low-RAM', hint: meaningOf('tiny') },
];
export const SECURITIES: readonly SwitchOption<QuickChoice['security']>[] = [
  { value: 'CCA', label: 'CCA', hint: meaningOf('cca') },
  { value: 'CPA', label: 'CPA', hint: meaningOf('cpa') },
];

/** The quick way among ThreeBears' main images. For any other, neither switch is set. */
export function ImageSwitches({ images, image, onChange }: ImagePickerProps): ReactNode {
  const current = quickChoiceOf(image);
  const choose = (change: Partial<QuickChoice>): void => {
    const found = quickImage(images, image, change);
    if (found) onChange(found);
  };
  return (
    <>
      <Switch
        label="Version"
        options={VERSIONS.filter(({ value }) => quickImage(images, image, { version: value }))}
        value={current?.version}
        onChange={(version) => choose({ version })}
      />
      <Switch
        label="Security"
        options={SECURITIES}
        value={current?.security}
        onChange={(security) => choose({ security })}
      />
    </>
  );
}
