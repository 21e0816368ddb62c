import type { Data } from '../model/data.js';
import { toDouble } from '../model/decimal.js';
import { toJson } from '../model/json.js';
import { Fraction } from '../model/number.js';
import type { Document } from './document.js';
import { yaml } from './yaml/library.js';

/** The text of a file that would hold the document's record and its body. */
export function writeDocument({ format, record, rows, text, bodyStart }: Document): string {
  const records = rows ? (record.data as Data[]) : [record.data];
  if (format === 'json') return `${toJson(record.data, '')}\n`;
  if (format === 'jsonl') return records.map((row) => `${toJson(row)}\n`).join('');
  if (format === 'yaml') return records.map(toYaml).join('---\n');
  return format === 'markdown' ? `---\n${toYaml(record.data)}---\n${text.slice(bodyStart)}` : text;
}

function toYaml(data: Data): string {
  const replace = (_: unknown, value: unknown): unknown => (value instanceof Fraction ? toDouble(value) : value);
  return yaml().stringify(data, replace, { aliasDuplicateObjects: false, lineWidth: 0 });
}
