import type { ReactNode } from 'react';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { PAPER_IMAGES, type PaperImage } from '../../core/kem/paper';
import { GLOSSARY } from './glossary';
import { Switch, type SwitchOption } from './Switch';

function option<T extends string>(value: T, gloss: string, hint: string): SwitchOption<T> {
  return {
    value,
    hint,
    label: (
      <>
        {value} <small>{gloss}</small>
      </>
    ),
  };
}

const VERSIONS = [option('ME', 'low RAM', GLOSSARY.me), option('HS', 'fast', GLOSSARY.hs)] as const;
const SECURITIES = [
  option('CCA', 'checked', GLOSSARY.cca),
  option('CPA', 'unchecked', GLOSSARY.cpa),
] as const;

interface ImageSwitchesProps {
  readonly images: readonly ImageEntry[];
  readonly image: ImageEntry;
  readonly onChange: (image: ImageEntry) => void;
}

/** The two switches that choose among the paper's four images. */
export function ImageSwitches({ images, image, onChange }: ImageSwitchesProps): ReactNode {
  const current = PAPER_IMAGES.find(({ id }) => id === image.id);
  const choose = (change: Partial<PaperImage>): void => {
    const wanted = { ...(current ?? PAPER_IMAGES[0]), ...change };
    const found = PAPER_IMAGES.find(
      ({ version, security }) => version === wanted.version && security === wanted.security,
    );
    if (found) onChange(imageNamed(images, found.id));
  };
  return (
    <>
      <Switch
        label="Version"
        options={VERSIONS}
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
