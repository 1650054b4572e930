import { findAddress } from '../core/avr/program';
import { InputError, quoted } from '../core/errors';
import { formatCount } from '../core/format';
import { runExchange, secretsMatch } from '../core/kem/exchange';
import { OperationRun, type Firmware, type OperationResult } from '../core/kem/operation-run';
import { OPERATION_LABELS, operationOf, OPERATIONS } from '../core/kem/operations';
import type { Buffers, OperationName } from '../core/kem/operations';
import { completeInputs, encapsCoins, keygenCoins } from '../core/kem/seed';
import { Exit, type Context, type ExitStatus } from './context';
import { readGivenInputs, type ByteOptions } from './given-inputs';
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

const CYCLES_BETWEEN_UPDATES = 2_000_000;

const EXCHANGE: readonly OperationName[] = ['keygen', 'encaps', 'decaps'];

/** Refuses before anything has run, and says what the program can do instead. */
function requireEntryPoints({ program, host }: Firmware, ops: readonly OperationName[]): void {
  const symbolOf = (op: OperationName): string => operationOf(host.scheme, op).symbol;
  const present = OPERATIONS.filter((op) => findAddress(program, symbolOf(op)) !== undefined);
  const missing = ops.find((op) => !present.includes(op));
  if (!missing) return;
  const why = program.elf.symbols.length === 0 ? ', as it has no symbols' : '';
  const instead =
    present.length > 0
      ? `It can run ${present.map((op) => `--op ${op}`).join(', ')}.`
      : '"threebears profile" measures any program.';
  throw new InputError(
    `${program.name} has no function ${quoted(symbolOf(missing))}${why}. ${instead}`,
  );
}

export async function run(
  target: string,
  options: RunOptions,
  context: Context,
): Promise<ExitStatus> {
  const firmware = await loadTarget(target, options, context);
  const { host } = firmware;
  const given = readGivenInputs(options, host.scheme, options.op);
  requireEntryPoints(firmware, options.op ? [options.op] : EXCHANGE);

  const results: OperationResult[] = [];
  const runOne = (op: OperationName, inputs: Buffers): OperationResult => {
    const running = new OperationRun(firmware, op, inputs, options.maxCycles);
    let result: OperationResult | undefined;
    while (!(result = running.advance(CYCLES_BETWEEN_UPDATES))) {
      context.progress(`${OPERATION_LABELS[op]}: ${formatCount(running.call.cycles)} cycles`);
    }
    context.progress('');
    results.push(result);
    return result;
  };

  let agreed: boolean | undefined;
  if (options.op) {
    runOne(options.op, completeInputs(host, options.op, options.seed, given));
  } else {
    const inputs = {
      keygenCoins: given.sk ?? keygenCoins(host.scheme, options.seed),
      encapsCoins: encapsCoins(host.scheme, options.seed),
      pk: { replacement: given.pk },
      ct: { replacement: given.ct },
    };
    agreed = secretsMatch(await runExchange(inputs, runOne));
  }

  const report: RunReport = { target, firmware, seed: options.seed, results, secretsMatch: agreed };
  context.out(
    options.json ? formatJson(runReportJson(report)) : runReportText(report, options.clock),
  );

  // Secrets that differ because the user swapped a message are the right answer.
  const disagreed = agreed === false && !given.pk && !given.ct;
  const failed = results.some(({ stop, matchesHost }) => stop !== 'cycle-limit' && !matchesHost);
  return failed || disagreed ? Exit.Failed : Exit.Ok;
}
