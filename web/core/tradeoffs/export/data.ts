/** The exports for programs: JSON and CSV. docs/trade-offs.md lists their fields. */
import { formatCsv, type CsvCell } from '../../csv';
import { DEFAULT_SEED } from '../../kem/seed';
import { outcomeOf, type Outcome } from '../comparison';
import { QUANTITY_KEYS } from '../conditions';
import { differences, WORKLOADS, type Design, type Workload } from '../design';
import { describeFit } from '../fit';
import { securityOf } from '../security';
import { ownFlags, type Sweep } from './sweep';

const SWEEP_FORMAT = 'threebears-sweep';
const SWEEP_VERSION = 1;

/** Drops the noise of floating point. */
function rounded(value: number): number {
  return Number(value.toPrecision(9));
}

function outcomesOf(design: Design, { conditions }: Sweep): [Workload, Outcome][] {
  return WORKLOADS.flatMap((workload): [Workload, Outcome][] => {
    const outcome = outcomeOf(design, workload, conditions);
    return outcome ? [[workload, outcome]] : [];
  });
}

type Fields = Record<string, string | number | boolean | undefined>;

function imageFields(design: Design, { toolchain }: Sweep): Fields {
  const { image } = design;
  return {
    image: image.id,
    label: image.label,
    scheme: image.scheme,
    security: securityOf(image.scheme),
    mcu: image.mcu,
    mac: image.mac,
    karatsubaDepth: image.karatsubaDepth,
    keccak: image.keccak,
    noise: image.noise,
    publicKey: image.publicKey,
    constantTime: image.constantTime !== false,
    origin: design.origin,
    flashBytes: design.flashBytes,
    staticRamBytes: design.staticRamBytes,
    compiler: toolchain.compiler,
    flags: `${toolchain.flags} ${ownFlags(image)}`,
    sha256: design.sha256,
  };
}

function outcomeFields(design: Design, op: Workload, outcome: Outcome | undefined): Fields {
  return {
    op,
    cycles: outcome?.cycles,
    minCycles: outcome?.range?.min,
    maxCycles: outcome?.range?.max,
    seeds: outcome?.range?.seeds,
    stackBytes: outcome && outcome.ramBytes - design.staticRamBytes,
    ramBytes: outcome?.ramBytes,
    ramWithBuffersBytes: outcome?.ramWithBuffersBytes,
    airBytes: outcome?.airBytes,
    milliseconds: outcome && rounded(outcome.milliseconds),
    millijoules: outcome && rounded(outcome.millijoules),
    eepromWriteMs: outcome && rounded(outcome.fit.eepromWriteMs),
    chip: outcome?.fit.chip.name,
    fits: outcome?.fit.fits,
    evidence: outcome?.fit.evidence,
    verdict: outcome && describeFit(outcome.fit),
  };
}

export function toJson(sweep: Sweep): string {
  const { chip, ...conditions } = sweep.conditions;
  const images = sweep.designs.map((design) => {
    const results = outcomesOf(design, sweep).map(([op, outcome]) => ({
      op,
      ...outcomeFields(design, op, outcome),
      overflows: outcome.fit.overflows.map(({ resource, needed, available }) => ({
        resource,
        needed: rounded(needed),
        available,
      })),
    }));
    return {
      ...imageFields(design, sweep),
      operations: results.filter(({ op }) => op !== 'exchange'),
      exchange: results.find(({ op }) => op === 'exchange'),
      problems: design.problems,
      differences: differences(design),
    };
  });
  const header = { format: SWEEP_FORMAT, version: SWEEP_VERSION, ...sweep.toolchain };
  const json = { ...header, seed: DEFAULT_SEED, conditions: { chip: chip?.name, ...conditions } };
  return `${JSON.stringify({ ...json, images }, null, 2)}\n`;
}

/** A row for each image and operation, complete in itself. */
export function toCsv(sweep: Sweep): string {
  const conditions = Object.fromEntries(QUANTITY_KEYS.map((key) => [key, sweep.conditions[key]]));
  const records = sweep.designs.flatMap((design) => {
    const outcomes = outcomesOf(design, sweep);
    // An image that failed in everything still gets a row, to say so.
    const rows = outcomes.length > 0 ? outcomes : [['exchange', undefined] as const];
    return rows.map(([op, outcome]) => ({
      image: design.image.id,
      ...outcomeFields(design, op, outcome),
      ...imageFields(design, sweep),
      ...conditions,
      seed: DEFAULT_SEED,
      problems: design.problems.join(' '),
    }));
  });
  const cell = (value: Fields[string]): CsvCell =>
    typeof value === 'boolean' ? String(value) : value;
  return formatCsv(
    Object.keys(records.at(0) ?? {}),
    records.map((record) => Object.values(record).map(cell)),
  );
}
