import { type Data, isObject } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import type { Splice } from '../../model/mutant.js';
import type { Format } from '../format.js';
import type { FieldSpan } from '../reader.js';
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
    edit: editToml,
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

export function editToml(text: string, { valueStart, end }: FieldSpan, scalar: Data): Splice | undefined {
  const written = writtenLike(text.slice(valueStart, end), scalar);
  return written === undefined ? undefined : { start: valueStart, end, text: written };
}

const DATE_OR_TIME = /^(?:\d{4}-\d\d-\d\d|\d\d:\d\d)/;

/** Keeps the kind of the old value: a date or time, a float, or a literal string. */
function writtenLike(old: string, scalar: Data): string | undefined {
  if (DATE_OR_TIME.test(old)) return typeof scalar === 'string' && DATE_OR_TIME.test(scalar) ? scalar : undefined;
  if (typeof scalar !== 'string')
    return toToml(scalar).replace(/^-?\d+$/, /^[-+]?[\d_]+[.eE]/.test(old) ? '$&.0' : '$&');
  return /^'(?!'')/.test(old) && /^[ -&(-~]*$/.test(scalar) ? `'${scalar}'` : toToml(scalar);
}
