// Which rows are totals, going by their labels.

import type { DecimalMark } from '../numbers/grammar.js';
import { ALSO_ENGLISH, entriesIn, SUMMARY_LABELS } from '../numbers/words.js';
import { simplifyTitle } from '../prose/simplify.js';

/** `labelled` is a total with more words, as in "Total cost". Such a label may also be the name of an item. */
export type Role = 'item' | 'subtotal' | 'total' | 'labelled' | 'grand total' | 'average';

/** Labels of summary rows that `totals` does not check, but that may not be items either. */
const OTHER_SUMMARY = /^(?:overall|all|combined|soma)\b|^(?:[合小总總][计計])/;

/** The start of a total's label. `init` writes this regex into contracts. */
export const TOTAL_LABEL = /^(sub[- ]?|grand )?(totals?|sum)\b(?!-)/i;

const ROLES = new Map(
  Object.entries(SUMMARY_LABELS).flatMap(([role, list]) =>
    entriesIn(list).map((label) => [label, role as Role] as const),
  ),
);

export function roleOf(text: string, decimal: DecimalMark): Role {
  const label = simplifyTitle(text)
    .replace(/ ?\(.*\)(?=:?$)/, '')
    .replace(/ ?:$/, '');
  const words = label.split(/[\s,]+/);
  const roleFor = (phrase = ''): Role | undefined =>
    decimal === '.' && ALSO_ENGLISH.has(phrase) ? undefined : ROLES.get(phrase);
  const [whole, first, firstTwo] = [roleFor(label), roleFor(words[0]), roleFor(words.slice(0, 2).join(' '))];
  if (firstTwo === 'subtotal' || words.some((word) => roleFor(word) === 'subtotal')) return 'subtotal';
  if (whole) return whole;
  if (firstTwo === 'grand total' || first === 'grand total') return 'grand total';
  if (
    first === 'total' ||
    /^gesamt\w|\b(?:total|gesamt|insgesamt|totale|totaal)$/.test(label) ||
    TOTAL_LABEL.test(label)
  )
    return 'labelled';
  return first === 'average' || roleFor(words.at(-1)) === 'average' ? 'average' : 'item';
}

/** Whether a row with this label may sum up other rows, and so be exempt from a rule for items. */
export function maySumUp(label: string): boolean {
  return (
    roleOf(label, '.') !== 'item' ||
    OTHER_SUMMARY.test(simplifyTitle(label)) ||
    /\btotals?\b/i.test(label.replaceAll('_', ' ').slice(0, 40))
  );
}
