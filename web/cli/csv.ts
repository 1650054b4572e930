export { formatCsv, type CsvCell } from '../core/csv';
