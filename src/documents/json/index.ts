import type { Data } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import type { Splice } from '../../model/mutant.js';
import type { Format } from '../format.js';
import type { FieldSpan } from '../reader.js';
import { readJson } from './read.js';

export const jsonFormat: Format = {
  name: 'json',
  extensions: ['json'],
  sizeLimit: 'data_mb',
  recordName: 'the file',
  rows: 'never',
  language: 'javascript',
  read: readJson,
  fields: { write: ([record = null]) => `${toJson(record, '')}\n`, edit: editJson },
};

export function editJson(_text: string, { valueStart, end }: FieldSpan, scalar: Data): Splice {
  return { start: valueStart, end, text: toJson(scalar) };
}
