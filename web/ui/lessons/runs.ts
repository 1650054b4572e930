/** The kinds of run that a lesson can ask for. A `query` is as in a link to that screen, less the seed. */
import { secretsMatch } from '../../core/run/kem/exchange';
import { describeWrongAnswer, type ExchangeResults } from '../../core/run/kem/results';
import type { Scheme } from '../../core/run/kem/scheme';
import { schemeNamed } from '../../core/schemes/schemes';
import type { Profile } from '../../core/analysis/profile/types';
import type { Picture } from '../../core/schemes/scene';
import type { Grain } from '../../core/run/walk/walk';
import { RemoteCursor } from '../../worker/remote-cursor';
import type { Frame } from '../../worker/services/debugger';
import { exchangeInputs, runExchangeIn } from '../exchange/exchange-job';
import { exchangeLink, type ExchangeState } from '../exchange/exchange-link';
import type { ScreenLink } from '../links/fields';
import type { Images } from '../links/subject-fields';
import { profileLink, type ProfileState } from '../profile/profile-link';
import { reachedIn } from '../profile/useRun';
import { stepLink, type StepState } from '../step/step-link';
import { recordIn } from '../step/useRecording';
import type { RunPlan, RunContext } from './run-store';

/** A link forgives a bad value. A lesson that did would quietly teach from the wrong run. */
export function stateOf<State>(
  link: ScreenLink<State, Images>,
  query: string,
  { seed, images }: Pick<RunContext, 'seed' | 'images'>,
): State {
  const values = new URLSearchParams(query);
  if (!values.has('seed')) values.set('seed', seed);
  const { state, problems } = link.read(values, images);
  if (problems.length > 0) throw new Error(problems[0]);
  return state;
}

/** Anything quick that follows from the seed or the manifest, such as a toy model. */
export function computed<Result>(compute: (context: RunContext) => Result): RunPlan<Result> {
  return { start: compute };
}

/** Several runs as one, whose result is the list of theirs. */
export function all<Result>(runs: readonly RunPlan<Result>[]): RunPlan<Result[]> {
  return { needs: runs, start: ({ resultOf }) => Promise.all(runs.map(resultOf)) };
}

/** The data of the view that a query names. */
export type DataIn<Query extends string> = {
  [Shown in Picture as Shown['view']]: Query extends `${string}view=${Shown['view']}${string}`
    ? Shown['data']
    : never;
}[Picture['view']];

/** The part of a view's data that a step expects at its moment. Any other kind is a mistake. */
export function ofKind<Part extends { readonly kind: string }, Kind extends Part['kind']>(
  kind: Kind,
  part: Part,
): Extract<Part, { kind: Kind }> {
  if (part.kind !== kind) throw new Error(`The view shows its ${part.kind}, and not its ${kind}.`);
  return part as Extract<Part, { kind: Kind }>;
}

export interface ShownFrame<Data = Picture['data']> extends Frame {
  /** What the view draws from. */
  readonly data: Data;
  /** The length of the whole run. */
  readonly end: number;
  readonly cursor: RemoteCursor;
  readonly state: StepState;
}

/** The end of a run, so many steps at each grain in turn, or a position that the view's data names. */
export type Place<Data = Picture['data']> =
  'end' | Partial<Record<Grain, number>> | ((data: Data) => number);

async function positionOf(cursor: RemoteCursor, state: StepState, place: Place): Promise<number> {
  if (place === 'end') return cursor.outline.end;
  if (typeof place === 'function')
    return place((await cursor.frameAt(state.position, state.view)).picture.data);
  let { position } = state;
  for (const [grain, steps] of Object.entries(place))
    position = await cursor.positionAfter(position, grain as Grain, steps);
  return position;
}

export interface RecordingPlan extends RunPlan<RemoteCursor> {
  /** `looking` gives the `view`, `panel`, `show` and `grain`. */
  readonly at: <Query extends string>(
    looking: Query,
    place?: Place<DataIn<Query>>,
  ) => RunPlan<ShownFrame<DataIn<Query>>>;
}

/** A run as Step through records it. */
export function recording(query: string): RecordingPlan {
  const recorded: RecordingPlan = {
    async start(context) {
      const cursor = await recordIn(context.job, stateOf(stepLink, query, context));
      if (cursor.outline.problem) throw new Error(cursor.outline.problem);
      context.keepWorker();
      return cursor;
    },
    at: <Query extends string>(looking: Query, place: Place<DataIn<Query>> = {}) => ({
      needs: [recorded],
      async start(context) {
        const state = stateOf(stepLink, `${query}&${looking}`, context);
        const cursor = await context.resultOf(recorded);
        const { end } = cursor.outline;
        const frame = await cursor.frameAt(
          await positionOf(cursor, state, place as Place),
          state.view,
        );
        if (frame.picture.view !== state.view)
          throw new Error(`${query} has no ${state.view} view.`);
        return { ...frame, data: frame.picture.data as DataIn<Query>, end, cursor, state };
      },
    }),
  };
  return recorded;
}

export interface Exchanged extends ExchangeResults {
  readonly state: ExchangeState;
  readonly scheme: Scheme;
  readonly results: ExchangeResults;
  readonly match: boolean | undefined;
}

/** A whole exchange. Operations that `earlier` ran on the same inputs are not run again. */
export function exchange(query: string, earlier?: RunPlan<Exchanged>): RunPlan<Exchanged> {
  return {
    needs: earlier && [earlier],
    async start(context) {
      const state = stateOf(exchangeLink, query, context);
      const before = earlier && (await context.resultOf(earlier));
      const results = await runExchangeIn(context.job, state.image, exchangeInputs(state), {
        earlier: before && { imageId: before.state.image.id, results: before.results },
      });
      const wrong = Object.values(results).map(describeWrongAnswer).find(Boolean);
      if (wrong) throw new Error(`${state.image.file} may be damaged. ${wrong}`);
      const scheme = schemeNamed(state.image.scheme);
      return { ...results, results, state, scheme, match: secretsMatch(results) };
    },
  };
}

export interface Profiled extends Profile {
  readonly state: ProfileState;
  readonly remote: RemoteCursor;
}

/** A run as Profile measures it. */
export function profile(query: string): RunPlan<Profiled> {
  return {
    async start(context) {
      const state = stateOf(profileLink, query, context);
      const { job } = context;
      await job.run('debugger', 'startProfile', [state.subject]);
      await job.run('debugger', 'profileUntil', [state.limit]);
      const { profile: measured, remote } = await reachedIn(job);
      if (measured.fault) throw new Error(`${measured.name} stopped with a fault.`);
      context.keepWorker();
      return { ...measured, state, remote };
    },
  };
}
