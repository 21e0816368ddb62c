import type { Data } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import type { Splice } from '../../model/mutant.js';
import { parsePlainText } from '../../prose/parse-text.js';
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
  read: (text, limits) => readJson(text, limits),
  fields: { write: ([record = null]) => `${toJson(record, '')}\n`, edit: editJson },
};

/** JSON with comments and trailing commas. Its text is also its prose. */
export const jsoncFormat: Format = {
  ...jsonFormat,
  name: 'jsonc',
  extensions: ['jsonc'],
  read: (text, limits) => ({ ...readJson(text, limits, { relaxed: true }), bodyStart: 0 }),
  readProse: parsePlainText,
  isDataOnly: true,
};

export function editJson(_text: string, { valueStart, end }: FieldSpan, scalar: Data): Splice {
  return { start: valueStart, end, text: toJson(scalar) };
}
