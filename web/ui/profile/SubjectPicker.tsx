import type { ReactNode } from 'react';
import { imageNamed } from '../../core/catalogue';
import { printable } from '../../core/errors';
import { OPERATION_LABELS } from '../../core/kem/operations';
import { operationsOf, type Origin } from '../../core/links/profile-link';
import { SeedField } from '../parts/SeedField';
import { CallFields, type CallFieldsProps } from './CallFields';
import { originKey } from './local-files';
import { fileOf, programLabel, withOrigin, type Programs } from './programs';

interface SubjectPickerProps extends CallFieldsProps {
  readonly programs: Programs;
}

/** Chooses a program, and what of it to run. */
export function SubjectPicker(props: SubjectPickerProps): ReactNode {
  const { prefix = '', programs, subject, onChange } = props;
  const { origin, op, args, functionName } = subject;
  const file = fileOf(programs, origin);
  const groups: Record<string, Origin[]> = {
    'Your files': programs.files.map((each) => each.origin),
    Images: programs.images.map(({ id }) => ({ kind: 'image', name: id })),
    Examples: programs.examples.map(({ id }) => ({ kind: 'example', name: id })),
  };
  const origins = new Map(
    Object.values(groups).flatMap((each) => each.map((o) => [originKey(o), o])),
  );
  const known = origins.has(originKey(origin));
  const offered =
    origin.kind === 'image' ? operationsOf(imageNamed(programs.images, origin.name)) : [];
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
        {Object.entries(groups).map(
          ([label, members]) =>
            members.length > 0 && (
              <optgroup key={label} label={label}>
                {members.map((member) => (
                  <option key={originKey(member)} value={originKey(member)}>
                    {programLabel(programs, member)}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </select>
      {op && (
        <select
          aria-label={`${prefix}Operation`}
          value={op}
          onChange={({ target }) => onChange({ ...subject, op: offered[target.selectedIndex] })}
        >
          {offered.map((each) => (
            <option key={each} value={each}>
              {OPERATION_LABELS[each]}
            </option>
          ))}
        </select>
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
