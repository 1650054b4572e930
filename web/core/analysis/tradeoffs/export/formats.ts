/** The exports that the page and the command line share. */
import { toJson, type FileFormat } from '../../../base/table';
import { sweepReport, toCsv } from './data';
import { toLatex } from './latex';
import { toMarkdown } from './markdown';
import { reportOf } from './report';
import type { Sweep } from './sweep';

export const FORMATS = {
  csv: { label: 'CSV', extension: 'csv', mediaType: 'text/csv', write: toCsv },
  json: {
    label: 'JSON',
    extension: 'json',
    mediaType: 'application/json',
    write: (sweep) => toJson(sweepReport(sweep)),
  },
  markdown: {
    label: 'Markdown',
    extension: 'md',
    mediaType: 'text/markdown',
    write: (sweep) => toMarkdown(reportOf(sweep)),
  },
  latex: {
    label: 'LaTeX',
    extension: 'tex',
    mediaType: 'application/x-tex',
    write: (sweep) => toLatex(reportOf(sweep)),
  },
} satisfies Record<string, FileFormat<Sweep>>;

export type FormatName = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as readonly FormatName[];
