import type { ReactNode } from 'react';
import { lessonsLink } from '../../ui/lessons/lessons-link';
import { formatLink } from '../../ui/links/hash';
import { sum } from '../../core/base/numbers';
import { LESSONS } from '../../ui/lessons/catalogue';
import { useLesson } from '../../ui/lessons/useResults';
import './plan.css';
import './print.css';

interface OpenProps {
  /** A lesson or a page, or else a `screen` with its `values`. */
  readonly lesson?: string;
  readonly step?: string;
  readonly screen?: string;
  readonly values?: Readonly<Record<string, string>>;
  /** By default, the title of the step or the lesson. */
  readonly children?: ReactNode;
}

/** A link that carries the class's seed. It refuses a lesson or a step that does not exist. */
export function Open({ lesson, step, screen, values, children }: OpenProps): ReactNode {
  const { seed } = useLesson();
  if (screen) return <a href={formatLink(screen, { ...values, seed })}>{children}</a>;
  const whole = LESSONS.find(({ id }) => id === lesson);
  const part = whole?.steps.find(({ id }) => id === step);
  if (!whole || (step && !part)) throw new Error(`There is no ${lesson} ${step ?? 'lesson'}.`);
  const title = part ? `“${part.title}”` : `Lesson ${whole.order}: ${whole.title}`;
  return <a href={lessonsLink.write({ lesson, step, seed })}>{children ?? title}</a>;
}

interface PlanProps {
  readonly minutes: number;
  readonly slots: readonly (readonly [minutes: number, what: ReactNode, how: ReactNode])[];
}

export function Plan({ minutes, slots }: PlanProps): ReactNode {
  const startOf = (slot: number): number => sum(slots.slice(0, slot).map(([length]) => length));
  const total = startOf(slots.length);
  if (total !== minutes) throw new Error(`The plan for ${minutes} minutes takes ${total}.`);
  return (
    <table className="card lesson-plan" aria-label={`A plan for ${minutes} minutes`}>
      <thead>
        <tr>
          <th scope="col">Minutes</th>
          <th scope="col">What to do</th>
        </tr>
      </thead>
      <tbody>
        {slots.map(([, what, how], i) => (
          <tr key={i}>
            <th scope="row">
              {startOf(i)}–{startOf(i + 1)}
            </th>
            <td>
              <strong>{what}</strong>
              <p>{how}</p>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
