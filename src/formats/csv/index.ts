import { type Data, isObject, memberOf } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { Lines } from '../../util/lines.js';
import type { CsvOptions, Format } from '../format.js';
import type { RowsContent } from '../reader.js';
import { papa } from './lines.js';
import { type Delimiters, delimitedReader } from './read.js';

export const csvFormat = delimitedFormat('csv', [',', ';', '\t'], {});
export const tsvFormat = delimitedFormat('tsv', ['\t'], {});

function delimitedFormat(name: string, delimiters: Delimiters, options: CsvOptions): Format {
  const configured = new WeakMap<CsvOptions, Format>();
  return {
    name,
    extensions: [name],
    sizeLimit: 'data_mb',
    recordName: 'the file',
    rows: 'always',
    read: (text) => delimitedReader(delimiters, options)(new Lines(text), true) as RowsContent,
    partReader: () => delimitedReader(delimiters, options),
    withOptions(other) {
      const format = configured.get(other) ?? delimitedFormat(name, delimiters, other);
      configured.set(other, format);
      return format;
    },
    fields: {
      write: (records, _, header = []) => writeDelimited(records, header, options.delimiter ?? delimiters[0], options),
      edit(text, { start, end, delimiter }, scalar) {
        const style = { delimiter: delimiter?.charAt(0), quotes: text[start] === '"' };
        return { start, end, text: papa().unparse([[cellText(scalar)]], style) };
      },
      whereToAdd: () => ' as a column',
    },
  };
}

/** Null for an empty cell. */
function cellText(data: Data): string | null {
  return data === null || toText(data).trim() === '' ? null : toText(data);
}

function writeDelimited(
  records: readonly Data[],
  header: readonly string[],
  delimiter: string,
  { columns, skip = 0 }: CsvOptions,
): string {
  const names = columns ?? [...new Set(records.length > 0 ? records.filter(isObject).flatMap(Object.keys) : header)];
  const cells = records.map((record) => names.map((name) => cellText(memberOf(record, name) ?? null)));
  return `${'\n'.repeat(skip)}${papa().unparse(columns ? cells : [names, ...cells], { delimiter, newline: '\n' })}\n`;
}
