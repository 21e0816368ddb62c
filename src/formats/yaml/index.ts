import type { Data } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import type { Splice } from '../../model/mutant.js';
import { escapeControls, yamlText } from '../../model/wording.js';
import { toDouble } from '../../numbers/decimal.js';
import { Fraction } from '../../numbers/exact.js';
import type { Format } from '../format.js';
import type { FieldSpan } from '../reader.js';
import { yaml } from './library.js';
import { readYaml } from './read.js';

const TIMESTAMP = /^\d{4}-\d\d-\d\d(?:[Tt ][\d:.]+(?: ?(?:Z|[+-][\d:]+))?)?$/;

export const yamlFormat: Format = {
  name: 'yaml',
  extensions: ['yaml', 'yml'],
  sizeLimit: 'text_mb',
  recordName: 'the file',
  rows: 'sometimes',
  read: readYaml,
  fields: { write: (records) => records.map(toYaml).join('---\n'), edit: editYaml },
};

export function toYaml(data: Data): string {
  const replace = (_: unknown, value: unknown): unknown => (value instanceof Fraction ? toDouble(value) : value);
  return yaml().stringify(data, replace, { aliasDuplicateObjects: false, lineWidth: 0 });
}

export function editYaml(
  text: string,
  { start, valueStart, end, isShared }: FieldSpan,
  scalar: Data,
): Splice | undefined {
  const old = text.slice(valueStart, end);
  const line = text.slice(text.lastIndexOf('\n', valueStart) + 1, valueStart);
  // An alias, an anchor and a tag tie the value to something else, and a block has a layout of its own.
  if (isShared || /^[*&!|>]|\n/.test(old) || /(?:^|[\s[{,])[&!]\S*\s+$/.test(line)) return undefined;
  // In `{ a }`, the key has no colon to put a value after.
  if (old === '' && !/[:-]\s*$/.test(text.slice(start, end) || line)) return undefined;
  const space = old === '' && text[end - 1] !== ' ' ? ' ' : '';
  return {
    start: valueStart,
    end,
    text: space + (typeof scalar === 'string' ? quotedLike(old, scalar) : toJson(scalar)),
  };
}

function quotedLike(old: string, text: string): string {
  if (old.startsWith("'") && escapeControls(text) === text) return `'${text.replaceAll("'", "''")}'`;
  if (/^["']/.test(old)) return escapeControls(JSON.stringify(text));
  // YAML 1.1 reads a bare date or timestamp as a date, so quoting it would change its type.
  const isDate = [old, text].every((each) => TIMESTAMP.test(each));
  return isDate ? text : yamlText(text);
}
