/** What `import … from 'threebears-explorer'` gives. */
import { apiFor, type Api } from './api';
import { INSTALLED } from './installed';

export { InputError } from '../core/base/errors';
export type { Warning } from '../core/base/warning';
export type { SerialResponder } from '../core/run/conversation';
export type { SweepReport } from '../core/analysis/tradeoffs/export/data';
export type {
  AssembleOptions,
  BuildOptions,
  CheckOptions,
  ExportOptions,
  HomeworkOptions,
  LeaksOptions,
  ProfileOptions,
  RunOptions,
  SourceOptions,
  SweepOptions,
  TasksOptions,
  TraceOptions,
} from './api';
export type { AssembleReport } from './assemble';
export type { BuildReport, SourceReport } from './build';
export type { CheckReport } from './check';
export type { ExportReport } from './export';
export type { AnswerReport, AnswerTarget, HomeworkReport } from './homework';
export type { LeaksReport } from './leaks';
export type { ListReport } from './list';
export type { ProfileReport } from './profile';
export type { Bytes, Target } from './rules';
export type { RunReport } from './run';
export type { Controls, Progress } from './session';
export type { SweepTarget } from './sweep';
export type { TasksReport } from './tasks';
export type { TraceReport } from './trace';

// One by one, since the bundler of the types cannot rename what is destructured.
const api = apiFor(INSTALLED);
export const list: Api['list'] = api.list;
export const run: Api['run'] = api.run;
export const trace: Api['trace'] = api.trace;
export const profile: Api['profile'] = api.profile;
export const leaks: Api['leaks'] = api.leaks;
export const check: Api['check'] = api.check;
export const tasks: Api['tasks'] = api.tasks;
export const assemble: Api['assemble'] = api.assemble;
export const build: Api['build'] = api.build;
export const source: Api['source'] = api.source;
export const sweep: Api['sweep'] = api.sweep;
/** `export` is a word of JavaScript's own, so it has a second name that is easier to import. */
export const exportCode: Api['export'] = api.export;
export { exportCode as export };
