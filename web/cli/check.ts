import { readManifest } from '../core/catalogue';
import type { OperationName } from '../core/kem/operations';
import { loadRivals } from '../core/verdict/ranking';
import { judge } from '../core/verdict/verdict';
import { checkReportText } from './check-report';
import { Exit, type Context, type ExitStatus } from './context';
import { assetsIn } from './files';
import { finishWithProgress } from './leaks';
import { formatJson } from './table';
import { loadTarget, type TargetOptions } from './target';

export interface CheckOptions extends TargetOptions {
  readonly op?: OperationName;
  readonly seed: string;
  readonly json?: boolean;
}

export async function check(
  target: string,
  options: CheckOptions,
  context: Context,
): Promise<ExitStatus> {
  const { program, host } = await loadTarget(target, options, context);
  const firmware = { program: { ...program, name: target }, host };
  const read = assetsIn(context.appFolder);
  const rivals = await loadRivals(read, await readManifest(read));
  const { seed, op } = options;
  const verdict = await finishWithProgress(judge(firmware, { seed, op, rivals }), context);
  context.out(
    options.json
      ? formatJson({ image: target, seed, ...verdict })
      : checkReportText(target, firmware, verdict),
  );
  return verdict.passed ? Exit.Ok : Exit.Failed;
}
