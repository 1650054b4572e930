import { useId, type ReactNode } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import {
  CHOICE_LABELS,
  CHOICES,
  filterImages,
  heldWhileVarying,
  RIVALS,
  seriesVarying,
  valueLabel,
  valueOf,
  valuesOf,
  type Choice,
  type Filter,
} from '../../core/tradeoffs/choices';
import { meaningOf } from '../parts/glossary';
import { Term } from '../parts/Hint';
import type { PanelProps } from './panel-props';

const CHOICE_HINTS: Readonly<Record<Choice, string>> = {
  scheme: 'The algorithm and its parameters. Schemes differ in security, and in what they send.',
  mac: `The code of ThreeBears’ big multiplication. ${meaningOf('mac')}`,
  depth:
    'How many times a product is split into three of half the size. Each level saves multiplications, and costs additions and RAM.',
  keccak:
    'The code of the permutation behind SHA-3 and SHAKE. In ThreeBears it is about half of the work.',
  noise:
    'How the secret noise is kept: whole, packed, or not at all and sampled again when needed.',
};

interface Option {
  readonly value: string;
  readonly label: string;
  readonly disabled?: boolean;
}

interface PickerProps {
  readonly label: string;
  readonly means: string;
  readonly value: string;
  readonly options: readonly Option[];
  readonly onChange: (value: string) => void;
}

function Picker({ label, means, value, options, onChange }: PickerProps): ReactNode {
  const id = useId();
  return (
    <div className="trade-picker" data-set={value !== ''}>
      <span id={id} className="small muted">
        <Term means={means}>{label}</Term>
      </span>
      <select aria-labelledby={id} value={value} onChange={(event) => onChange(event.target.value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}

function optionsFor(choice: Choice, filter: Filter, images: readonly ImageEntry[]): Option[] {
  const built = valuesOf(images, choice);
  const option = (values: readonly string[], label?: string): Option => ({
    value: values.join(),
    label: label ?? values.map((value) => valueLabel(choice, value)).join(', '),
    disabled: filterImages(images, { ...filter, [choice]: values }).length === 0,
  });
  const options = [
    { value: '', label: 'Any' },
    ...(choice === 'scheme' ? [option(RIVALS, 'BabyBear and rivals')] : []),
    ...built.map((value) => option([value])),
  ];
  const chosen = filter[choice] ?? [];
  return options.some(({ value }) => value === chosen.join())
    ? options
    : [...options, option(chosen)];
}

/** What the images of a series have in common. */
function heldIn(image: ImageEntry, varied: Choice): Filter {
  return Object.fromEntries(
    heldWhileVarying(varied).flatMap((choice) => {
      const value = valueOf(image, choice);
      return value === undefined ? [] : [[choice, [value]]];
    }),
  );
}

interface ChoicesProps extends PanelProps {
  readonly images: readonly ImageEntry[];
  readonly chosen: readonly ImageEntry[];
}

export function Choices({ state, update, images, chosen }: ChoicesProps): ReactNode {
  const { vary } = state;
  const filter = vary ? heldIn(chosen[0], vary) : state.filter;
  const series = vary ? seriesVarying(images, vary) : [];
  const choose = (next: Filter): void =>
    update({ filter: next, vary: undefined, around: undefined });
  const startVarying = (value: string): void => {
    const choice = CHOICES.find((candidate) => candidate === value);
    // Stay with the images on view, if some series has them.
    const near =
      choice &&
      seriesVarying(images, choice).find((members) =>
        members.some((image) => chosen.includes(image)),
      );
    update({ vary: choice, around: near?.[0] });
  };
  return (
    <div className="trade-choices row" role="group" aria-label="Choices">
      {CHOICES.map((choice) => (
        <Picker
          key={choice}
          label={CHOICE_LABELS[choice]}
          means={CHOICE_HINTS[choice]}
          value={filter[choice]?.join() ?? ''}
          options={optionsFor(choice, filter, images)}
          onChange={(value) =>
            choose({ ...filter, [choice]: value ? value.split(',') : undefined })
          }
        />
      ))}
      <Picker
        label="Vary one choice alone"
        means="Shows images that differ in this one choice, so that any difference is due to it."
        value={vary ?? ''}
        options={[
          { value: '', label: 'No' },
          ...CHOICES.map((choice) => ({
            value: choice,
            label: CHOICE_LABELS[choice],
            disabled: seriesVarying(images, choice).length === 0,
          })),
        ]}
        onChange={startVarying}
      />
      {series.length > 1 && (
        <Picker
          label="Starting from"
          means="The image whose other choices are held."
          value={chosen[0].id}
          options={series.map(([{ id, label }]) => ({ value: id, label }))}
          onChange={(id) => update({ around: images.find((image) => image.id === id) })}
        />
      )}
      <button
        className="button"
        disabled={!vary && chosen.length === images.length}
        onClick={() => choose({})}
      >
        Show all
      </button>
    </div>
  );
}
