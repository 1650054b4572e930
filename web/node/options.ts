/** The options of every command that reports. Each is a flag of the command line too. */
import { CLOCK_MHZ } from '../core/program/chips';
import { KEY_PLACES } from '../core/program/program';
import { formatCount } from '../core/base/format';
import { OPERATIONS } from '../core/run/kem/operations';
import { DEFAULT_SEED } from '../core/run/kem/seed';
import { TABLES } from '../core/analysis/profile/export';
import type { SerialResponder } from '../core/run/conversation';
import { DEFAULT_MAX_CYCLES } from '../core/run/run';
import { DETAILS, MAX_TRACE_CYCLES } from '../core/schemes/threebears/trace/mac-trace';
import { CHOICE_LABELS, type Choice } from '../core/analysis/tradeoffs/choices';
import {
  DEFAULT_CONDITIONS,
  QUANTITIES,
  type Quantity,
} from '../core/analysis/tradeoffs/conditions';
import { WORKLOADS } from '../core/analysis/tradeoffs/design';
import { FORMAT_NAMES } from '../core/analysis/tradeoffs/export/formats';
import {
  choice,
  number,
  text,
  texts,
  textOrBytes,
  toggle,
  withDefault,
  type Bytes,
  type Rule,
} from './rules';

const bytes = (help: string): Rule<Bytes> => textOrBytes('BYTES', help);
const file = (help: string): Rule<string> => text('FILE', help);
const cycles = (help: string, max = 1e12): Rule<number> => number('N', help, { min: 1, max });

const clock = withDefault(
  number('MHz', 'the clock for times', { ...CLOCK_MHZ, whole: false }),
  CLOCK_MHZ.default,
);
const mcu = text('NAME', 'the chip, if the FILE does not say');
const seed = withDefault(text('TEXT', 'the source of every input that is not given'), DEFAULT_SEED);
const maxCycles = withDefault(cycles('stop a call after this many cycles'), DEFAULT_MAX_CYCLES);
const arg = texts('KIND:N', 'an argument of --function; repeat it for each');
const ignore = file('accept the reviewed findings that this file lists');
const strict = toggle('give status 1 for a warning or an unfinished run too');

/** How to call the entry points of a user's file. */
const FILE_OPTIONS = {
  namespace: text('NAME', 'whose KEM entry points to call, if a FILE has several sets'),
  publicKey: choice('PLACE', 'where a FILE reads the public key, if it does not say', KEY_PLACES),
  lend: texts(
    'NAME=VARIABLE',
    "keep a buffer, such as pk, in the program's own variable; repeat it for each",
  ),
};

const PROGRAM_OPTIONS = {
  scheme: text('NAME', 'the scheme of a FILE (default: recognised by its answers)'),
  ...FILE_OPTIONS,
  mcu,
  seed,
  strict,
};

const MAC_OPTIONS = {
  r: bytes("a MAC's accumulator, 392 aligned bytes"),
  a: bytes("a MAC's first operand"),
  b: bytes("a MAC's second operand"),
};

export const BYTE_OPTIONS = {
  coins: bytes('coins for the keygen or encaps that --op names'),
  pk: bytes('the public key to encapsulate to, or that decaps reads from EEPROM'),
  sk: bytes('the private key'),
  ct: bytes('the capsule to decapsulate'),
  ...MAC_OPTIONS,
  state: bytes('the 200 bytes that keccak permutes'),
  scalar: bytes("x25519's scalar, 32 bytes"),
  point: bytes("x25519's point, 32 bytes"),
};

export const RUN_OPTIONS = {
  op: choice('NAME', 'run only this operation', OPERATIONS),
  ...PROGRAM_OPTIONS,
  clock,
  maxCycles,
  ...BYTE_OPTIONS,
};

export const TRACE_OPTIONS = {
  op: withDefault(text('NAME', 'the operation: mac or keccak'), 'mac'),
  detail: withDefault(
    choice(
      'LEVEL',
      "of a MAC: main is ME's columns or HS's products; lines adds algorithm lines and the stages of a node; words adds word products too",
      DETAILS,
    ),
    'main',
  ),
  mcu,
  seed,
  maxCycles: withDefault(cycles('stop after this many cycles', MAX_TRACE_CYCLES), MAX_TRACE_CYCLES),
  ...MAC_OPTIONS,
  state: BYTE_OPTIONS.state,
};

const uartBytes = bytes('send these bytes to the serial port, once its receiver is on');
const uartIn: Rule<Bytes | SerialResponder> = {
  ...uartBytes,
  check: (it) => (typeof it === 'function' ? it : uartBytes.check(it)),
};

export const PROFILE_OPTIONS = {
  function: text('NAME', 'run to main, then call and measure only this'),
  arg,
  op: choice('NAME', 'measure this operation, and check it against the host build', OPERATIONS),
  ...PROGRAM_OPTIONS,
  maxCycles: cycles(`stop after this many cycles (default: ${formatCount(DEFAULT_MAX_CYCLES)})`),
  uartText: text('TEXT', 'send this text to the serial port, once its receiver is on'),
  uartIn,
  budget: texts(
    'LIMITS',
    'fail above cycles=N, ram=N, stack=N, heap=N or flash=N; join several with commas',
  ),
  compare: textOrBytes('IMAGE|FILE', 'show the changes since this saved run or program'),
  table: withDefault(choice('NAME', 'the table to print, and for --csv', TABLES), 'functions'),
  top: withDefault(number('N', 'how many rows to print', { min: 1, max: 1e6 }), 20),
  clock,
  save: file('write the run, with its program, to open here or in the app'),
  speedscope: file('write flame graphs for speedscope'),
  folded: file('write folded stacks'),
  csv: file('write the whole table, or with --compare the differences'),
  ...BYTE_OPTIONS,
};

export const CHECK_OPTIONS = {
  op: choice('NAME', 'check only this entry point', OPERATIONS),
  ...PROGRAM_OPTIONS,
  ignore,
};

export const LEAKS_OPTIONS = {
  ...CHECK_OPTIONS,
  function: text('NAME', 'check this function (default: every entry point that it has)'),
  arg,
  maxCycles,
};

const task = textOrBytes(
  'ID|FILE',
  'mark the FILEs as answers to this task, from "threebears tasks" or a file',
);

/** What `check` takes with a task. */
export const HOMEWORK_OPTIONS = {
  task,
  csv: file('with --task, write a row for each answer'),
  seed,
  strict,
};

export const TASKS_OPTIONS = {
  starter: file("write the task's starter, to begin an answer from"),
  save: file('write the task itself, to begin a task of your own from'),
};

export const ASSEMBLE_OPTIONS = {
  mcu: withDefault(text('NAME', 'the chip'), 'atmega1284'),
  output: file('the program to write: Intel HEX if its name ends in .hex, and otherwise ELF'),
  strict: toggle('give status 1 for a warning'),
};

/** One value, several with commas between, or a list. A Karatsuba depth may be a number. */
type Values = string | number | readonly (string | number)[];

function filter(name: Choice): Rule<Values, string> {
  const { placeholder, help, check } = texts('LIST', `${CHOICE_LABELS[name]}: keep only these`);
  const spelt = (value: string | number): string =>
    typeof value === 'number' ? String(value) : value;
  return { placeholder, help, check: (values) => check([values].flat().map(spelt)).join(',') };
}

function quantity(name: Quantity): Rule<number> {
  return number(QUANTITIES[name].unit, QUANTITIES[name].about, QUANTITIES[name]);
}

function assumed(name: Exclude<Quantity, 'timeLimitMs'>): Rule<number> & { default: number } {
  return withDefault(quantity(name), DEFAULT_CONDITIONS[name]);
}

export const SWEEP_OPTIONS = {
  format: choice('NAME', "what to write (default: by FILE's extension, or a table)", FORMAT_NAMES),
  output: file('write there, not to standard output'),
  recorded: toggle('run nothing, and give the figures that the build recorded'),
  jobs: number('N', 'images to measure at once (default: one a core)', { min: 1, max: 64 }),
  op: withDefault(choice('NAME', 'what a table, Markdown or LaTeX shows', WORKLOADS), 'exchange'),
  scheme: filter('scheme'),
  mac: filter('mac'),
  depth: filter('depth'),
  keccak: filter('keccak'),
  noise: filter('noise'),
  mcu: text(
    'NAME',
    'keep only the images built for this chip; also that of a FILE that does not say',
  ),
  ...FILE_OPTIONS,
  ignore,
  maxCycles,
  chip: text('NAME', "judge the fit on this chip (default: each image's own)"),
  clock,
  current: assumed('milliamps'),
  voltage: assumed('volts'),
  appRam: assumed('appRamBytes'),
  appFlash: assumed('appFlashBytes'),
  appEeprom: assumed('appEepromBytes'),
  time: quantity('timeLimitMs'),
  strict,
};

/** How a design differs from the image that it is like. */
const CHOICE_OPTIONS = {
  scheme: text('NAME', 'another scheme, such as mamabear'),
  mcu: text('NAME', 'another chip, such as atmega2560'),
  mac: text('NAME', 'another MAC kernel, such as hs or karatsuba'),
  depth: number('N', 'the levels of Karatsuba, for --mac karatsuba', { min: 0, max: 99 }),
  keccak: text('NAME', 'another Keccak kernel, such as fast'),
  noise: text('NAME', 'another memory schedule, such as stored or resampled'),
};

export const BUILD_OPTIONS = {
  ...CHOICE_OPTIONS,
  source: texts('PATH=FILE', 'replace the assembly at PATH with FILE; repeat it for each'),
  output: file('the file to write: Intel HEX if it ends in .hex, and otherwise ELF'),
  maxCycles,
  strict,
};

export const SOURCE_OPTIONS = {
  ...CHOICE_OPTIONS,
  path: text('PATH', 'give the text of this file, and not the list'),
  output: file('write that text there, not to standard output'),
};

export const EXPORT_OPTIONS = {
  format: choice(
    'NAME',
    'the library MicroKem, or an IMAGE with a Makefile (default: make if an IMAGE is given)',
    ['arduino', 'make'] as const,
  ),
  output: text('PATH', 'a file that ends in .zip, or a folder'),
};
