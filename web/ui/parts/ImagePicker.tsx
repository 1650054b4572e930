import type { ReactNode } from 'react';
import { chipNamed } from '../../core/avr/chips';
import {
  imageLabel,
  imageNamed,
  keyStorageOfImage,
  NOT_CONSTANT_TIME,
  type ImageEntry,
} from '../../core/catalogue';
import { describeKeyStorage, formatWriteTime } from '../../core/explain/image';
import { groupImages } from '../../core/image-groups';
import { schemeNamed } from '../../core/kem/schemes';
import { Term } from './Hint';
import './image-picker.css';

interface ImageOptionsProps {
  readonly images: readonly ImageEntry[];
  /** By default, an option's value is its image's id. */
  readonly valueFor?: (image: ImageEntry) => string;
}

/** Every image, in groups, for a `select` that may offer other things too. */
export function ImageOptions({ images, valueFor }: ImageOptionsProps): ReactNode {
  return groupImages(images).map((group) => (
    <optgroup key={group.label} label={group.label}>
      {group.images.map((image) => (
        <option key={image.id} value={valueFor?.(image) ?? image.id} title={image.about}>
          {imageLabel(image)}
        </option>
      ))}
    </optgroup>
  ));
}

interface ImagePickerProps {
  readonly images: readonly ImageEntry[];
  readonly image: ImageEntry;
  readonly onChange: (image: ImageEntry) => void;
}

export function ImagePicker({ images, image, onChange }: ImagePickerProps): ReactNode {
  return (
    <select
      className="image-picker"
      aria-label="Image"
      value={image.id}
      onChange={(event) => onChange(imageNamed(images, event.target.value))}
    >
      <ImageOptions images={images} />
    </select>
  );
}

/** What the chosen image is, what it runs on, and its file. */
export function ImageAbout({ image }: { readonly image: ImageEntry }): ReactNode {
  const { label, cca, status } = schemeNamed(image.scheme);
  const storage = keyStorageOfImage(image);
  return (
    <p className="image-about small" data-testid="image-about">
      <span className="image-about-text">
        {image.constantTime === false && <strong className="bad">⚠ {NOT_CONSTANT_TIME}. </strong>}
        {image.about}
      </span>
      <span className="image-about-facts muted">
        <Term
          means={`Status: ${status}. ${cca ? 'Its key may be reused.' : 'Its key is for one use.'}`}
        >
          {label}
        </Term>
        <span>{chipNamed(image.mcu).label}</span>
        {storage && (
          <Term means={describeKeyStorage(storage)}>EEPROM write {formatWriteTime(storage)}</Term>
        )}
        <a href={`firmware/${image.file}`} download>
          Download {image.file}
        </a>
      </span>
    </p>
  );
}
