// Which rows are totals, going by their labels.

import { simplifyTitle } from '../prose/simplify.js';

/** `labelled` is a total with more words, as in "Total cost". Such a label may also be the name of an item. */
export type Role = 'item' | 'subtotal' | 'total' | 'labelled' | 'grand total';

/** Labels of summary rows that `totals` does not check, but that may not be items either. */
const OTHER_SUMMARY =
  /^(?:average|avg|mean|median|overall|all|combined|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|totale|totaal|totaux|somme|suma|soma)\b|^(?:[合小总總][计計])/;

/** The start of a total's label. `init` writes this regex into contracts. */
export const TOTAL_LABEL = /^(sub[- ]?|grand )?(totals?|sum)\b(?!-)/i;

export function roleOf(text: string): Role {
  const label = simplifyTitle(text);
  if (/\bsub[- ]?totals?\b/.test(label)) return 'subtotal';
  if (/^(?:grand|overall) total\b/.test(label)) return 'grand total';
  if (/^(?:totals?|sum|sum total)(?: ?\(.*\))?:?$/.test(label)) return 'total';
  return TOTAL_LABEL.test(label) || /\btotal:?$/.test(label) ? 'labelled' : 'item';
}

/** Whether a row with this label may sum up other rows, and so be exempt from a rule for items. */
export function maySumUp(label: string): boolean {
  return (
    roleOf(label) !== 'item' ||
    OTHER_SUMMARY.test(simplifyTitle(label)) ||
    /\btotals?\b/i.test(label.replaceAll('_', ' ').slice(0, 40))
  );
}
