import { chipNamed } from '../../core/program/chips';
import { imageLabel, isDesign, type ImageEntry } from '../../core/run/catalogue';
import { describeEnd, type Ending } from '../../core/run/ending';
import { describeKeyStorage, LEAKY_IMAGE_NOTE } from '../../core/run/kem/explain-image';
import { schemeNamed, keyStorageOfImage, portNotesOfImage } from '../../core/schemes/schemes';
import { PAPER_IMAGES } from '../../core/schemes/threebears/paper';

/** What someone who sees only a picture of this image must be told. Without `op`, it is an exchange. */
export function imageCaveats(image: ImageEntry, op?: string): string[] {
  const storage = keyStorageOfImage(image, op);
  const scheme = schemeNamed(image.scheme).label;
  const runs = image.label.startsWith(scheme) ? 'runs' : `runs ${scheme}`;
  return [
    `${image.label} ${runs} on a simulated ${chipNamed(image.mcu).label}.`,
    ...(PAPER_IMAGES.some(({ id }) => id === image.id)
      ? ['It is our code for the paper’s design.']
      : []),
    ...(isDesign(image) ? [`${imageLabel(image)} is not one of the shipped images.`] : []),
    ...(image.constantTime === false ? [LEAKY_IMAGE_NOTE] : []),
    ...(storage ? [describeKeyStorage(storage)] : []),
    ...portNotesOfImage(image, op),
  ];
}

/** Figures from a run that faulted, was cut short or is `running` are not those of a whole run. */
export function endingCaveats(ending: Ending, running: boolean): string[] {
  if (ending.stop === 'returned' || ending.stop === 'halted') return [];
  return [running && ending.stop === 'cycle-limit' ? 'It is still running.' : describeEnd(ending)];
}
