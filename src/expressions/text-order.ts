// Timestamps are ordered by time, and versions by their parts. Other texts are ordered as text.

import { compareText, type Data } from '../model/data.js';
import { parseDate } from './functions/dates.js';

const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)[Tt ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([Zz]|UTC|GMT|([+-])(\d\d)(?::?(\d\d))?)?$/;
const VERSION = /^[vV]?(\d+(?:\.\d+)*)(?:(?:-|\.?(?=[A-Za-z]))([\dA-Za-z.-]+))?(?:\+[\dA-Za-z.-]+)?$/;
/** A text with fewer parts and no `v` could be a decimal number. */
const CLEAR_VERSION = /^[vV]\d|^\d+\.\d+\.\d/;

interface Instant {
  readonly hasZone: boolean;
  readonly seconds: number;
  /** The digits of the fraction of a second, without trailing zeros. */
  readonly fraction: string;
}

/** A timestamp with no zone is read as UTC. */
export function instantOf(data: Data): Instant | undefined {
  const match = typeof data === 'string' && data[13] === ':' ? TIMESTAMP.exec(data) : null;
  const midnight = match && parseDate(match[1] as string);
  if (!match || !midnight) return undefined;
  const [, , hours, minutes, seconds = 0, fraction = '', zone, sign, zoneHours = 0, zoneMinutes = 0] = match;
  const offset = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return {
    hasZone: zone !== undefined,
    seconds: midnight.getTime() / 1000 + (Number(hours) * 60 + Number(minutes) - offset) * 60 + Number(seconds),
    fraction: fraction.replace(/0+$/, ''),
  };
}

/** Undefined for a timestamp with a zone against one without. */
export function orderTexts(a: string, b: string): number | undefined {
  const first = instantOf(a);
  const second = first && instantOf(b);
  if (first && second)
    return first.hasZone === second.hasZone
      ? Math.sign(first.seconds - second.seconds) || compareText(first.fraction, second.fraction)
      : undefined;
  const [one, other] = CLEAR_VERSION.test(a) || CLEAR_VERSION.test(b) ? [VERSION.exec(a), VERSION.exec(b)] : [];
  return one && other ? orderVersions(one, other) : compareText(a, b);
}

/** As in Semantic Versioning and in Python, a pre-release comes before its release. */
function orderVersions([, a = '', suffixA = '']: RegExpExecArray, [, b = '', suffixB = '']: RegExpExecArray): number {
  const stageOf = (suffix: string): number => (suffix === '' ? 0 : suffix.startsWith('post') ? 1 : -1);
  return orderParts(a, b, '0') || Math.sign(stageOf(suffixA) - stageOf(suffixB)) || orderParts(suffixA, suffixB, '');
}

/** `missing` pads the version that has fewer parts. */
function orderParts(a: string, b: string, missing: string): number {
  const [partsA, partsB] = [a.split('.'), b.split('.')];
  for (let index = 0; index < Math.max(partsA.length, partsB.length); index++) {
    const parts = [partsA[index] ?? missing, partsB[index] ?? missing];
    // Zero-padded numbers sort correctly as text, so that rc10 follows rc9.
    const width = Math.max(...parts.map(({ length }) => length));
    const [x = '', y = ''] = parts.map((part) => part.replace(/\d+/g, (digits) => digits.padStart(width, '0')));
    if (x !== y) return compareText(x, y);
  }
  return 0;
}

/** The same for two timestamps that are the same instant. Undefined for any other data. */
export function instantKey(data: Data): string | undefined {
  const instant = instantOf(data);
  return instant && `@${instant.hasZone} ${instant.seconds}.${instant.fraction}`;
}
