import { countCodePoints, type Data, isEqual, isObject } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { add, isExact } from '../../numbers/exact.js';
import { everyMatchOf } from '../../util/regex.js';
import { JUNK, MAX_LIST_LENGTH, MAX_TEXT_LENGTH } from './stored.js';

// Data that is wrong in one given way, for the directives and for the keywords of a schema alike.

export const ONE_OF_EACH_TYPE: readonly Data[] = [`${JUNK} (`, 0.5, 7, true, [], {}];

export function valuesOutside(choices: readonly Data[], like: Data): Data[] {
  const near = isExact(like) ? [add(like, 1), add(like, 0.123)] : typeof like === 'boolean' ? [!like] : [];
  return [...near, JUNK, ...ONE_OF_EACH_TYPE].filter((data) => !choices.some((choice) => isEqual(choice, data)));
}

export function notMatching(regex: RegExp, like: Data): string[] {
  const text = toText(like);
  const stripped = text.replace(everyMatchOf(regex), '');
  const candidates = [
    JUNK,
    `${text} ${JUNK}`,
    stripped,
    '',
    ' ',
    '!',
    '0',
    'Z',
    `${text}\n${text}`,
    'é',
    JUNK.repeat(1000),
  ];
  // A regex may well spell out what it refuses, as /^(?!TODO)/ and /^[^<>]*$/ do.
  const spelt = (regex.source.match(/(?:\\\W|[\w -])+/g) ?? []).map((piece) => piece.replace(/\\(\W)/g, '$1'));
  const refused = [...spelt, ...new Set(regex.source), '\t'].flatMap((piece) => [piece, text + piece]);
  return [...candidates, ...refused].filter((candidate) => !regex.test(candidate));
}

/** Cuts or pads a text, list or object. Undefined for other data, and for a negative or excessive length. */
export function withLength(data: Data, length: number): Data | undefined {
  if (length < 0 || length > (typeof data === 'string' ? MAX_TEXT_LENGTH : MAX_LIST_LENGTH)) return undefined;
  if (typeof data === 'string')
    return [...data].slice(0, length).join('') + 'x'.repeat(Math.max(0, length - countCodePoints(data)));
  if (Array.isArray(data)) return Array.from({ length }, (_, index) => data[index % data.length] ?? JUNK);
  if (!isObject(data)) return undefined;
  const entries = Object.entries(data);
  return Object.fromEntries(
    Array.from({ length }, (_, index) => entries[index] ?? [JUNK + index, entries[0]?.[1] ?? JUNK]),
  );
}
