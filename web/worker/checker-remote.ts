import type { ImageEntry } from '../core/catalogue';
import type { LeakReport } from '../core/leaks/check';
import type { Call } from '../core/run/call';
import type { Progress } from '../core/run/sliced';
import type { Verdict } from '../core/verdict/verdict';
import type { Checker, CheckSource, Survey } from './checker';
import { Job } from './job';

type ShowProgress = (progress: Progress) => void;

/** The page's handle on a checker in a worker of its own. */
export class RemoteChecker {
  private readonly job: Job<Checker>;

  constructor(signal: AbortSignal) {
    const worker = new Worker(new URL('./checker.worker.ts', import.meta.url), { type: 'module' });
    this.job = new Job(worker, signal);
  }

  load(source: CheckSource): Promise<Survey> {
    return this.job.call((checker) => checker.load(document.baseURI, source));
  }

  async findLeaks(calls: readonly Call[], show: ShowProgress): Promise<LeakReport> {
    await this.job.call((checker) => checker.startLeaks(calls));
    return (await this.finish(show)) as LeakReport;
  }

  async judge(images: readonly ImageEntry[], show: ShowProgress): Promise<Verdict> {
    await this.job.call((checker) => checker.startVerdict(images));
    return (await this.finish(show)) as Verdict;
  }

  private finish(show: ShowProgress): Promise<LeakReport | Verdict> {
    return this.job.finish<Progress, LeakReport | Verdict>((checker) => checker.advance(), show);
  }
}
