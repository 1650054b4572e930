import type { ReactNode } from 'react';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { printable } from '../../core/errors';
import { OPERATION_LABELS } from '../../core/kem/operations';
import { operationsOf, type Origin } from '../../core/links/profile-link';
import { ImageInfo, ImageOptions } from '../parts/ImagePicker';
import { SeedField } from '../parts/SeedField';
import { Select } from '../parts/Select';
import { CallFields, type CallFieldsProps } from './CallFields';
import { originKey } from './local-files';
import { fileOf, programLabel, withOrigin, type Programs } from './programs';

interface SubjectPickerProps extends CallFieldsProps {
  readonly programs: Programs;
}

function originOf({ id }: ImageEntry): Origin {
  return { kind: 'image', name: id };
}

/** Chooses a program, and what of it to run. */
export function SubjectPicker(props: SubjectPickerProps): ReactNode {
  const { prefix = '', programs, subject, onChange } = props;
  const { origin, op, args, functionName } = subject;
  const file = fileOf(programs, origin);
  const files = programs.files.map((each) => each.origin);
  const examples = programs.examples.map(({ id }): Origin => ({ kind: 'example', name: id }));
  const origins = new Map(
    [...files, ...programs.images.map(originOf), ...examples].map((each) => [
      originKey(each),
      each,
    ]),
  );
  const group = (label: string, members: readonly Origin[]): ReactNode =>
    members.length > 0 && (
      <optgroup label={label}>
        {members.map((member) => (
          <option key={originKey(member)} value={originKey(member)}>
            {programLabel(programs, member)}
          </option>
        ))}
      </optgroup>
    );
  const known = origins.has(originKey(origin));
  const image = origin.kind === 'image' ? imageNamed(programs.images, origin.name) : undefined;
  const offered = image ? operationsOf(image) : [];
  return (
    <>
      <select
        aria-label={`${prefix}Program`}
        value={originKey(origin)}
        onChange={({ target }) =>
          onChange(withOrigin(programs, subject, origins.get(target.value) ?? origin))
        }
      >
        {!known && <option value={originKey(origin)}>{printable(origin.name)}</option>}
        {group('Your files', files)}
        <ImageOptions images={programs.images} valueFor={(image) => originKey(originOf(image))} />
        {group('Examples', examples)}
      </select>
      {image && !prefix && <ImageInfo image={image} />}
      {op && (
        <Select
          label={`${prefix}Operation`}
          options={offered}
          labelOf={(each) => OPERATION_LABELS[each]}
          value={op}
          onChange={(chosen) => onChange({ ...subject, op: chosen })}
        />
      )}
      {file?.chips && (
        <select
          aria-label={`${prefix}Chip`}
          value={subject.mcu ?? file.mcu}
          onChange={({ target }) => onChange({ ...subject, mcu: target.value })}
        >
          {file.chips.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      )}
      {known && !op && !file?.saved && <CallFields key={originKey(origin)} {...props} />}
      {(op ?? (functionName && args)) && (
        <SeedField
          seed={subject.seed}
          onChange={(seed, how) =>
            onChange({ ...subject, seed }, how === 'typed' ? 'soon' : undefined)
          }
        />
      )}
    </>
  );
}
