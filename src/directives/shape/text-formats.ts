import type * as Formats from 'ajv-formats/dist/formats.js';
import type { Data } from '../../model/data.js';
import { toDouble } from '../../numbers/decimal.js';
import { isExact } from '../../numbers/exact.js';

/** The formats of ajv-formats, named here so that a contract loads without that library. */
const DESCRIPTIONS: Readonly<Record<Formats.FormatName, string>> = {
  date: 'a real date, written YYYY-MM-DD',
  time: 'a time with its zone, such as 09:30:00Z',
  'date-time': 'a date and time with its zone, such as 2026-01-31T09:30:00Z',
  'iso-time': 'a time, such as 09:30:00',
  'iso-date-time': 'a date and time, such as 2026-01-31T09:30:00',
  duration: 'an ISO 8601 duration, such as P3DT4H',
  uri: 'an absolute URI, such as https://example.com/a',
  'uri-reference': 'a URI or a relative reference',
  'uri-template': 'a URI template',
  url: 'a URL',
  email: 'an email address',
  hostname: 'a host name',
  ipv4: 'an IPv4 address',
  ipv6: 'an IPv6 address',
  regex: 'a valid regex',
  uuid: 'a UUID',
  'json-pointer': 'a JSON Pointer, such as /a/0',
  'json-pointer-uri-fragment': 'a JSON Pointer fragment, such as #/a/0',
  'relative-json-pointer': 'a relative JSON Pointer, such as 1/a',
  byte: 'base64 text',
  int32: 'a whole number that fits in 32 bits',
  int64: 'a whole number',
  float: 'a number',
  double: 'a number',
  password: 'text',
  binary: 'text',
};

export const TEXT_FORMATS: readonly string[] = Object.keys(DESCRIPTIONS);

export function describeFormat(name: string): string {
  return DESCRIPTIONS[name as Formats.FormatName];
}

/** A missing zone is common, since Python's datetimes have none by default. */
export function zoneAdvice(name: string, data: Data): string {
  const lacksZone = (name === 'date-time' || name === 'time') && matchesFormat(`iso-${name}`, data);
  return lacksZone ? '; the zone is missing, so add Z or an offset such as +02:00' : '';
}

/** Nearly every URI is of this form, and the regex for all of RFC 3986 takes 3 ms to compile. */
const PLAIN_URL = /^https?:\/\/[a-z\d.-]+(?:[/?][\w.~/?=&-]*)?$/;

let knownFormats: Formats.DefinedFormats | undefined;

export function textFormats(): Formats.DefinedFormats {
  if (!knownFormats) {
    const { fullFormats } = require('ajv-formats/dist/formats') as typeof Formats;
    const isUri = fullFormats.uri as (text: string) => boolean;
    knownFormats = { ...fullFormats, uri: (text: string) => PLAIN_URL.test(text) || isUri(text) };
  }
  return knownFormats;
}

export function matchesFormat(name: string, data: Data): boolean {
  const format = textFormats()[name as Formats.FormatName];
  const { type = 'string', validate } =
    typeof format === 'object' && 'validate' in format ? format : { validate: format };
  if (type === 'number') return isExact(data) && (validate as (value: number) => boolean)(toDouble(data));
  if (typeof data !== 'string') return false;
  if (typeof validate === 'function') return (validate as (value: string) => boolean)(data);
  return validate instanceof RegExp ? validate.test(data) : true;
}
