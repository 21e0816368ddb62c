import { formatDecimal } from '../numbers/decimal.js';
import { isExact } from '../numbers/exact.js';
import type { Data } from './data.js';

/** Text as it is, and anything else as JSON. */
export function toText(data: Data): string {
  return typeof data === 'string' ? data : toJson(data);
}

/** Keeps every digit of a number. Writes one line, unless a starting `indent` is given. */
export function toJson(data: Data, indent?: string): string {
  if (isExact(data)) return formatDecimal(data);
  if (typeof data !== 'object' || data === null) return JSON.stringify(data);
  const inner = indent === undefined ? undefined : `${indent}  `;
  const colon = indent === undefined ? ':' : ': ';
  const members = Array.isArray(data)
    ? data.map((item) => toJson(item, inner))
    : Object.entries(data).map(([key, item]) => JSON.stringify(key) + colon + toJson(item, inner));
  const body =
    indent === undefined || members.length === 0
      ? members.join()
      : `\n${inner}${members.join(`,\n${inner}`)}\n${indent}`;
  return Array.isArray(data) ? `[${body}]` : `{${body}}`;
}

/** Undefined if the text is not JSON. Long numbers lose digits, so read files through `formats/json`. */
export function tryParseJson(text: string): Data | undefined {
  try {
    return JSON.parse(text) as Data;
  } catch {
    return undefined;
  }
}
