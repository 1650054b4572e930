import { formatValue } from './values';

export interface Question {
  /** Numbers, of which the nearest to `answer` is right, or labels by key, where `answer` is a key. */
  readonly choices: readonly number[] | Readonly<Record<string, string>>;
  readonly answer: number | bigint | string | boolean;
  /** How a number is offered, with # in its place: "about # bytes". */
  readonly label?: string;
}

export function choicesOf({ choices, answer, label = '#' }: Question): {
  labels: string[];
  right: number;
} {
  if (!Array.isArray(choices)) {
    const right = Object.keys(choices).indexOf(String(answer));
    if (right < 0) throw new Error(`The answer ${String(answer)} is not among the choices.`);
    return { labels: Object.values(choices) as string[], right };
  }
  const numbers = [...new Set<number>(choices)].sort((a, b) => a - b);
  const distances = numbers.map((choice) => Math.abs(choice - Number(answer)));
  const right = distances.indexOf(Math.min(...distances));
  if (right < 0) throw new Error(`The answer ${String(answer)} is not a number.`);
  return { labels: numbers.map((choice) => label.replace('#', formatValue(choice, 2))), right };
}
