/** From a blueprint to a finished image, with no tool but our own. */
import { sha256Of } from '../../base/bytes';
import { InputError } from '../../base/errors';
import { siteAt } from '../../program/debug/sites';
import { formatSourceLine } from '../../program/debug/source-line';
import { findAddress, type Program } from '../../program/program';
import type { Blueprint } from '../blueprint';
import type { ImageEntry } from '../catalogue';
import { operationsIn } from '../kem/calls';
import type { Library } from '../kem/identify';
import { runOperation } from '../kem/operation-run';
import { OPERATION_LABELS, type OperationName } from '../kem/operations';
import { ownFlagsOf } from '../kem/recipe';
import { describeWrongAnswer, type OperationResult } from '../kem/results';
import { completeInputs, DEFAULT_SEED } from '../kem/seed';
import type { Run } from '../run';
import type { AsyncSliced, Sliced } from '../sliced';
import { likelyDepths, linkerFor, type LinkedDesign } from './link-design';
import { planDesign } from './plan';
import { requireRam } from './room';
import {
  bytesToWipe,
  DEPTH_SUFFIX,
  watchWipe,
  WIPE_NOT_MEASURED,
  WIPE_ROUTINE,
  type Depths,
} from './symbols';

type Results = Partial<Record<OperationName, OperationResult>>;

export interface BuiltDesign extends LinkedDesign {
  /** As the manifest would list it. Only operations that were right are recorded. */
  readonly entry: ImageEntry;
  /** On the default seed's inputs, up to the first operation that did not return. */
  readonly results: Results;
  /** A sentence for each wrong answer, fault or endless loop, and for depths that are unknown. */
  readonly problems: readonly string[];
  /** Whether every entry point wipes just the stack that its work was seen to use. */
  readonly wipeMeasured: boolean;
}

export interface BuildOptions {
  readonly maxCycles?: Partial<Record<OperationName, number>>;
  /** Called at cycle 0 of each operation's run. Its last run is the one in `results`. */
  readonly attach?: (run: Run, op: OperationName) => void;
}

const X_REGISTER = 26;

interface Survey {
  readonly results: Results;
  readonly depths: ReadonlyMap<OperationName, number>;
}

/**
 * Runs each operation, and notes how deep its stack has been when the wiping begins. With `amend`,
 * that depth then replaces the linked one in X, so the rest runs as it will in the final image.
 */
function* survey(
  design: LinkedDesign,
  { maxCycles, attach }: BuildOptions,
  amend: boolean,
): Sliced<Survey> {
  const { program, host, plan } = design;
  const [results, depths] = [{} as Results, new Map<OperationName, number>()];
  for (const { name: op } of operationsIn(program, host.scheme)) {
    const result = yield* runOperation(design, op, completeInputs(host, op, DEFAULT_SEED), {
      maxCycles: maxCycles?.[op],
      attach(run) {
        attach?.(run, op);
        if (!(op in plan.recipe.wiped)) return;
        watchWipe(run, (depth) => {
          depths.set(op, depth);
          if (amend)
            run.machine.cpu.dataView.setUint16(X_REGISTER, bytesToWipe(plan.variant, depth), true);
        });
      },
    });
    results[op] = result;
    if (result.stop !== 'returned') break;
  }
  return { results, depths };
}

function requireEntryPoints({ program, plan }: LinkedDesign): void {
  const missing = plan.recipe.entryPoints.find((name) => findAddress(program, name) === undefined);
  if (missing)
    throw new InputError(`The design has no function ${missing}. Define it, and make it .global.`);
}

function problemOf(result: OperationResult, program: Program): string | undefined {
  const site = result.fault && siteAt(program, result.fault.pc);
  const source = site && formatSourceLine(site);
  const why = describeWrongAnswer({
    ...result,
    fault: result.fault && { ...result.fault, source },
  });
  return why && `${OPERATION_LABELS[result.op]}: ${why}`;
}

function entryOf({ plan, elf, program }: LinkedDesign, results: Results): ImageEntry {
  const recorded: ImageEntry['recorded'] = {};
  for (const result of Object.values(results)) {
    const { op, matchesHost, cycles, callbackCycles, stackBytes, bufferBytes } = result;
    if (matchesHost) recorded[op] = { cycles, callbackCycles, stackBytes, bufferBytes };
  }
  return {
    ...plan.variant,
    file: `${plan.variant.id}.elf`,
    sha256: sha256Of(elf),
    defines: ownFlagsOf(plan.recipe),
    flashBytes: program.flashBytes,
    staticRamBytes: program.staticRamBytes,
    recorded,
  };
}

/**
 * Each entry point wipes exactly the stack that its work uses (see firmware/common/wipe.inc), which
 * only a run can tell. So the design is linked, run, and linked again with the depths found.
 * It throws an `InputError` if the design cannot be made or does not fit its chip.
 */
export async function* buildDesign(
  blueprint: Blueprint,
  library: Library,
  options: BuildOptions = {},
): AsyncSliced<BuiltDesign> {
  const plan = await planDesign(blueprint, library);
  const linker = yield* linkerFor(plan, library);
  const likely = likelyDepths(plan);
  const draft = linker(likely);
  requireEntryPoints(draft);

  // As shipped, a depth is only loaded into X on the way to the wiping. An edit may do more with it.
  const mayUseDepths = plan.files.some(
    ({ text, shippedText = '' }) =>
      text !== shippedText &&
      [DEPTH_SUFFIX, WIPE_ROUTINE].some((name) => (text + shippedText).includes(name)),
  );
  const first = yield* survey(draft, options, !mayUseDepths);
  if (Object.values(first.results).some(({ fault }) => fault?.kind === 'stack-overflow')) {
    yield* requireRam(linker);
  }

  const wiped = Object.keys(plan.recipe.wiped) as OperationName[];
  const depths: Depths = (op) => first.depths.get(op) ?? likely(op);
  const isMoved = wiped.some((op) => depths(op) !== likely(op));
  let design = isMoved ? linker(depths) : draft;
  const last = isMoved && mayUseDepths ? yield* survey(design, options, false) : first;

  const problems = Object.values(last.results).flatMap((it) => problemOf(it, design.program) ?? []);
  const unmeasured = wiped.filter(
    (op) => !last.depths.has(op) || last.depths.get(op) !== depths(op),
  );
  if (unmeasured.length > 0) {
    design = linker(depths, { [WIPE_NOT_MEASURED]: 1 });
    problems.push(
      `The stack to wipe could not be measured for ${unmeasured.join(', ')}, so secrets may be left on it.`,
    );
  }
  const { results } = last;
  return {
    ...design,
    entry: entryOf(design, results),
    results,
    problems,
    wipeMeasured: unmeasured.length === 0,
  };
}
