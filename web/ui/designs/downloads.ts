/** The files that a design can be taken away as. */
import { strToU8 } from 'fflate';
import { documentText } from '../../core/base/documents';
import { toIntelHex } from '../../core/program/intel-hex-writer';
import { loadProgram } from '../../core/program/load';
import type { BuildChoices } from '../../core/run/blueprint';
import { DESIGN_FORMAT } from '../../core/run/design-format';
import { zipOf } from '../../core/run/export/texts';
import type { OpenedDesign } from './opened';

const FLAGS: Readonly<Record<keyof BuildChoices, string>> = {
  scheme: 'scheme',
  mcu: 'mcu',
  mac: 'mac',
  karatsubaDepth: 'depth',
  keccak: 'keccak',
  noise: 'noise',
};

/** The design has been built, so each of these words is one that the project knows, or a plain path. */
function buildCommand({ blueprint: { base, choices }, image }: OpenedDesign): string {
  return [
    `threebears build ${base}`,
    ...Object.entries(FLAGS).flatMap(([choice, flag]) => {
      const value = choices[choice as keyof BuildChoices];
      return value === undefined ? [] : `--${flag} ${value}`;
    }),
    ...image.design.edited.map((path) => `--source ${path}=firmware/${path}`),
    `--output ${image.file}`,
  ].join(' ');
}

function readMe(design: OpenedDesign): string {
  const { id, label, about, sha256 } = design.image;
  const faults = design.image.design.problems.map((problem) => `It FAILS. ${problem}\n`).join('');
  return `${label}, from ThreeBears Explorer. It is for study, not for protecting data.
${about}
${faults}
firmware/ holds all its assembly, with the edits. The rest is the project's C, unchanged.
To build it again, run this in the folder of this file, with one --source for each file that you
have edited:

    ${buildCommand(design)}

The same release gives the same ELF file, whose SHA-256 is
${sha256}.

To go on in the Workbench, open ${id}.design.json there.
`;
}

function sourceZip(design: OpenedDesign): Uint8Array {
  const { id } = design.image;
  return zipOf(id, [
    ['README.txt', readMe(design)],
    [`${id}.design.json`, documentText(DESIGN_FORMAT, design.blueprint)],
    ...[...design.sources].map(([path, text]) => [`firmware/${path}`, text] as const),
  ]);
}

export interface Download {
  readonly label: string;
  readonly about: string;
  readonly extension: string;
  readonly make: (design: OpenedDesign) => Uint8Array;
}

export const DOWNLOADS: readonly Download[] = [
  {
    label: 'ELF',
    about: 'The image with its symbols, for a debugger or the command line.',
    extension: 'elf',
    make: ({ elf }) => elf,
  },
  {
    label: 'HEX',
    about: 'Its flash alone, as Intel HEX.',
    extension: 'hex',
    make: ({ elf, image }) => strToU8(toIntelHex(loadProgram(elf, image.file).elf)),
  },
  {
    label: 'Source',
    about: 'A ZIP of its assembly and its design file, with how to build it again.',
    extension: 'zip',
    make: sourceZip,
  },
];
