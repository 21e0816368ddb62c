// Which rows are totals, going by their labels.

import { simplifyTitle } from '../prose/simplify.js';

/** `labelled` is a total with more words, as in "Total cost". It may also be the name of a thing. */
export type Role = 'item' | 'subtotal' | 'total' | 'labelled' | 'grand total';

/** `totals` does not add up to these, but they are no items either. */
const OTHER_SUMMARY =
  /^(?:average|avg|mean|median|overall|all|combined|(?:zwischen|gesamt)?summe|(?:ins)?gesamt|totale|totaal|totaux|somme|suma|soma)\b|^(?:[合小总總][计計])/;

/** How the label of a total starts. `init` writes it into contracts. */
export const TOTAL_LABEL = /^(sub[- ]?|grand )?(totals?|sum)\b(?!-)/i;

export function roleOf(text: string): Role {
  const label = simplifyTitle(text);
  if (/\bsub[- ]?totals?\b/.test(label)) return 'subtotal';
  if (/^(?:grand|overall) total\b/.test(label)) return 'grand total';
  if (/^(?:totals?|sum|sum total)(?: ?\(.*\))?:?$/.test(label)) return 'total';
  return TOTAL_LABEL.test(label) || /\btotal:?$/.test(label) ? 'labelled' : 'item';
}

/** Whether a row with this label may sum up other rows, so that a rule for items need not hold for it. */
export function maySumUp(label: string): boolean {
  return (
    roleOf(label) !== 'item' ||
    OTHER_SUMMARY.test(simplifyTitle(label)) ||
    /\btotals?\b/i.test(label.replaceAll('_', ' ').slice(0, 40))
  );
}
