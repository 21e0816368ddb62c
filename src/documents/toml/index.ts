import type { Data } from '../../model/data.js';
import { isObject } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import type { Format } from '../format.js';
import { readToml } from './read.js';

export const tomlFormat: Format = {
  name: 'toml',
  extensions: ['toml'],
  sizeLimit: 'text_mb',
  recordName: 'the file',
  rows: 'never',
  read: readToml,
  fields: {
    write: ([record = null]) =>
      membersOf(record)
        .map((member) => `${member}\n`)
        .join(''),
    edit: (text, { valueStart, end }, scalar) => ({
      start: valueStart,
      end,
      text: writtenLike(text.slice(valueStart, end), scalar),
    }),
  },
};

/** TOML has no null, so a null field is left out. */
function membersOf(data: Data): string[] {
  const filled = Object.entries(isObject(data) ? data : {}).filter(([, value]) => value !== null);
  return filled.map(([key, value]) => `${/^[\w-]+$/.test(key) ? key : JSON.stringify(key)} = ${toToml(value)}`);
}

function toToml(data: Data): string {
  if (Array.isArray(data))
    return `[${data
      .filter((item) => item !== null)
      .map(toToml)
      .join(', ')}]`;
  return isObject(data) ? `{ ${membersOf(data).join(', ')} }` : toJson(data);
}

/** A date stays a date, a float a float, and a literal string literal. */
function writtenLike(old: string, scalar: Data): string {
  if (typeof scalar !== 'string') return toToml(scalar).replace(/^-?\d+$/, /^[-+]?[\d_]+\./.test(old) ? '$&.0' : '$&');
  if ([old, scalar].every((text) => /^\d{4}-\d\d-\d\d$/.test(text))) return scalar;
  return /^'(?!'')/.test(old) && /^[ -&(-~]*$/.test(scalar) ? `'${scalar}'` : toToml(scalar);
}
