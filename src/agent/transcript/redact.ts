import { escapeRegex } from '../../util/regex.js';
import { asModelSees, mapMembers } from './members.js';

export const MASK = '[redacted]';
const MIN_PIECE_LENGTH = 4;

export function redactText(text: string, masks: readonly RegExp[]): string {
  return masks.reduce((current, mask) => current.replace(mask, (match) => match && MASK), text);
}

/**
 * A copy with `change` applied to every text, key and number. What `change` leaves alone is not copied. `field` is the
 * key that a text stands under.
 */
export function mapTexts(
  value: unknown,
  change: (text: string, field?: string) => string,
  trail: readonly unknown[] = [],
  field?: string,
): unknown {
  if (typeof value === 'string') return change(value, field);
  if (typeof value === 'number' || typeof value === 'bigint')
    return change(String(value)) === String(value) ? value : change(String(value));
  if (trail.includes(value)) return '[circular]';
  const seen = asModelSees(value);
  // A date or a URL is text to the model.
  if (typeof seen === 'string') return change(seen, field) === seen ? value : change(seen, field);
  return mapMembers(value, (key, member) => mapTexts(member, change, [...trail, value], key), change);
}

export function redact(value: unknown, masks: readonly RegExp[]): unknown {
  return masks.length === 0 ? value : mapTexts(value, (text) => redactText(text, masks));
}

/** Masks messages about `input`. A message may quote a truncated secret, which its regex would no longer match. */
export function redactMessages(messages: unknown, input: unknown, masks: readonly RegExp[]): unknown {
  const secrets = new Set<string>();
  mapTexts(masks.length > 0 ? input : null, (text) => {
    for (const mask of masks) for (const [secret] of text.matchAll(mask)) secrets.add(secret);
    return text;
  });
  const withoutPieces = (text: string, secret: string): string => {
    const start = escapeRegex(secret.slice(0, MIN_PIECE_LENGTH));
    return text.replace(new RegExp(`${start}[^…]{0,2000}?…`, 'g'), (found) => {
      const cutAt = [...found.matchAll(new RegExp(`(?=${start})`, 'g'))].find(({ index }) =>
        secret.startsWith(found.slice(index, -1)),
      );
      return cutAt ? `${found.slice(0, cutAt.index)}${MASK}…` : found;
    });
  };
  return mapTexts(messages, (text) =>
    [...secrets].filter(({ length }) => length >= MIN_PIECE_LENGTH).reduce(withoutPieces, redactText(text, masks)),
  );
}
