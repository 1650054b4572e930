import { operationIn } from '../core/kem/calls';
import { runExchange, secretsMatch } from '../core/kem/exchange';
import { runOperation } from '../core/kem/operation-run';
import { KEM_OPERATIONS, type Buffers, type OperationName } from '../core/kem/operations';
import type { OperationResult } from '../core/kem/results';
import { completeInputs, exchangeFromSeed } from '../core/kem/seed';
import { Exit, type Context, type ExitStatus } from './context';
import { lacksItsPublicKey, readGivenInputs, type ByteOptions } from './given-inputs';
import { finishWithProgress } from './leaks';
import { runReportJson, runReportText, type RunReport } from './run-report';
import { formatJson } from './table';
import { loadTarget, type TargetOptions } from './target';

export interface RunOptions extends ByteOptions, TargetOptions {
  readonly op?: OperationName;
  readonly seed: string;
  readonly maxCycles: number;
  readonly clock: number;
  readonly json?: boolean;
}

export async function run(
  target: string,
  options: RunOptions,
  context: Context,
): Promise<ExitStatus> {
  const firmware = await loadTarget(target, options, context);
  const { program, host } = firmware;
  for (const op of options.op ? [options.op] : KEM_OPERATIONS)
    operationIn(program, host.scheme, op);
  const given = readGivenInputs(options, host.scheme, options.op);

  const results: OperationResult[] = [];
  const runOne = async (op: OperationName, inputs: Buffers): Promise<OperationResult> => {
    const result = await finishWithProgress(runOperation(firmware, op, inputs, options), context);
    results.push(result);
    return result;
  };

  let agreed: boolean | undefined;
  if (options.op) {
    await runOne(options.op, completeInputs(host, options.op, options.seed, given));
  } else {
    agreed = secretsMatch(
      await runExchange(exchangeFromSeed(host.scheme, options.seed, given), runOne),
    );
  }

  const report: RunReport = { target, firmware, seed: options.seed, results, secretsMatch: agreed };
  context.out(
    options.json ? formatJson(runReportJson(report)) : runReportText(report, options.clock),
  );

  if (lacksItsPublicKey(given, host.scheme, options.op)) {
    context.error(
      "threebears: The public key is the seed's, which need not belong to --sk. Give --pk too.\n",
    );
  }

  // Secrets that differ because the user swapped a message or a key are the right answer.
  const disagreed =
    agreed === false && !given.pk && !given.ct && !(given.sk && !host.scheme.privateKey.isCoins);
  const failed = results.some(({ stop, matchesHost }) => stop !== 'cycle-limit' && !matchesHost);
  return failed || disagreed ? Exit.Failed : Exit.Ok;
}
