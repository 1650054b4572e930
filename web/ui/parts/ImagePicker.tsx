import { useId, type ReactNode } from 'react';
import { chipNamed } from '../../core/program/chips';
import {
  imageLabel,
  imageNamed,
  NOT_CONSTANT_TIME,
  type ImageEntry,
} from '../../core/run/catalogue';
import {
  describeKeyStorage,
  formatWriteTime,
  LEAKY_IMAGE_NOTE,
} from '../../core/run/kem/explain-image';
import { groupImages } from '../../core/schemes/image-groups';
import { keyStorageOfImage, portNotesOfImage, schemeNamed } from '../../core/schemes/schemes';
import { ElfLink } from '../designs/ElfLink';
import { workbenchLink } from '../designs/links';
import { openedImages } from '../designs/opened';
import { Term } from './Hint';
import './image-picker.css';

function Options({ images }: Pick<ImagePickerProps, 'images'>): ReactNode {
  return images.map((image) => (
    <option key={image.id} value={image.id} title={image.about}>
      {imageLabel(image)}
    </option>
  ));
}

/** Every image, in groups, for a `select` that may offer other things too. */
export function ImageOptions({ images }: Pick<ImagePickerProps, 'images'>): ReactNode {
  return groupImages(images).map((group) => (
    <optgroup key={group.label} label={group.label}>
      <Options images={group.images} />
    </optgroup>
  ));
}

export interface ImagePickerProps {
  readonly images: readonly ImageEntry[];
  readonly image: ImageEntry;
  readonly onChange: (image: ImageEntry) => void;
}

export function ImagePicker({ images, image, onChange }: ImagePickerProps): ReactNode {
  const designs = openedImages();
  return (
    <select
      className="image-picker"
      aria-label="Image"
      value={image.id}
      onChange={(event) => onChange(imageNamed([...designs, ...images], event.target.value))}
    >
      {designs.length > 0 && (
        <optgroup label="Your designs">
          <Options images={designs} />
        </optgroup>
      )}
      <ImageOptions images={images} />
    </select>
  );
}

interface ImageAboutProps {
  readonly image: ImageEntry;
  /** Gives as text what would be in hints, which cannot lie over a popover. */
  readonly spelledOut?: boolean;
}

/** What the chosen image is, what it runs on, and its file. */
export function ImageAbout({ image, spelledOut }: ImageAboutProps): ReactNode {
  const { label, status } = schemeNamed(image.scheme);
  const storage = keyStorageOfImage(image);
  const outside = portNotesOfImage(image).join(' ');
  const fact = (short: string, long: string): ReactNode =>
    spelledOut ? <span>{long}</span> : <Term means={long}>{short}</Term>;
  return (
    <p className="image-about small">
      <span>
        {image.constantTime === false && <strong className="bad">{LEAKY_IMAGE_NOTE} </strong>}
        {image.about}
      </span>
      <span className="image-about-facts muted">
        {fact(label, `${label} — ${status}.`)}
        <span>{chipNamed(image.mcu).label}</span>
        {storage && fact(`EEPROM write ${formatWriteTime(storage)}`, describeKeyStorage(storage))}
        {outside && fact('Messages outside RAM', outside)}
        <ElfLink image={image}>Download {image.file}</ElfLink>
        <a href={workbenchLink(image)}>Change it in the Workbench</a>
      </span>
    </p>
  );
}

/** The same behind a button, for a screen with no line to spare. */
export function ImageInfo({ image }: { readonly image: ImageEntry }): ReactNode {
  const id = useId();
  return (
    <>
      <button
        className="button"
        popoverTarget={id}
        aria-label="About this image"
        title="About this image"
      >
        i
      </button>
      {image.constantTime === false && <strong className="bad small">{NOT_CONSTANT_TIME}</strong>}
      <div id={id} className="card dropdown image-info" popover="auto">
        <h2>{imageLabel(image)}</h2>
        <ImageAbout image={image} spelledOut />
      </div>
    </>
  );
}
