/** The types that lesson-types.ts gives to a compiled lesson. Nothing here exists at run time. */
import type { JSX, ReactNode } from 'react';
import type { About } from '../../ui/lessons/catalogue';
import type { ELEMENTS, StepProps } from '../../ui/lessons/elements';
import type { RunPlan, Runs } from '../../ui/lessons/run-store';

export type { About };

/** The build turns the text of an element with `runs` into a function of their results. */
interface Waiting<Named extends Runs> {
  readonly runs: Named;
  readonly children: (results: {
    readonly [Name in keyof Named]: Named[Name] extends RunPlan<infer Result> ? Result : never;
  }) => ReactNode;
}

interface NotWaiting {
  readonly runs?: undefined;
  readonly children: ReactNode;
}

export interface Elements extends Omit<typeof ELEMENTS, 'Step' | 'Using'> {
  Step<Named extends Runs>(
    props: Omit<StepProps, 'runs' | 'children'> & (Waiting<Named> | NotWaiting),
  ): ReactNode;
  Using<Named extends Runs>(props: Waiting<Named>): ReactNode;
}

export declare function component<Props>(
  type: (props: Props) => unknown,
): (props: Props, key?: unknown) => JSX.Element;

export declare function tag<Name extends keyof JSX.IntrinsicElements>(
  name: Name,
): (props: JSX.IntrinsicElements[Name], key?: unknown) => JSX.Element;
