/** A question that can be worked by hand, in plain text, and the dice that choose its numbers. */
import { fromLittleEndian, toHex } from '../base/bytes';
import { formatCount } from '../base/format';
import { bytesFromSeed } from '../run/kem/seed';

export interface Part {
  readonly question: string;
  readonly working: readonly string[];
  readonly answer: string;
}

export interface Exercise {
  /** The number of the lesson that it follows. */
  readonly lesson: number;
  readonly title: string;
  readonly given: readonly string[];
  readonly parts: readonly Part[];
}

/** A printed sheet must keep matching its key, so the order of an exercise's draws never changes. */
export class Dice {
  private draws = 0;

  constructor(
    private readonly seed: string,
    private readonly label: string,
  ) {}

  /** Both ends included. */
  between(min: number, max: number): number {
    return min + (Number(fromLittleEndian(this.draw(4))) % (max - min + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }

  /** For a model that takes a seed. The lesson's own would give the answers away. */
  freshSeed(): string {
    return toHex(this.draw(8));
  }

  private draw(bytes: number): Uint8Array {
    return bytesFromSeed(this.seed, `exercise-${this.label}-${this.draws++}`, bytes);
  }
}

/** A template whose numbers are grouped, and have a true minus sign. */
export function text(words: TemplateStringsArray, ...values: (number | bigint | string)[]): string {
  const shown = values.map((value) =>
    typeof value === 'string' ? value : formatCount(value || 0).replace('-', '−'),
  );
  return String.raw({ raw: words }, ...shown);
}

/** A number that follows an operator. */
export function term(value: number): string {
  return value < 0 ? text`(${value})` : text`${value}`;
}
