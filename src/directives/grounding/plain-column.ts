// `--fix` writes a total only where the table can be read in no other way.

import { hasStruckText } from '../../documents/edit.js';
import { identityOf } from '../../model/data.js';
import { absolute, add, compare, type Exact, multiply, subtract } from '../../numbers/exact.js';
import { haveSameUnit } from '../../numbers/figure.js';
import type { Prose } from '../../prose/prose.js';
import { simplifyTitle } from '../../prose/simplify.js';
import { maySumUp } from '../total-rows.js';
import type { Amount } from './amounts.js';
import { mayBeDeducted } from './column-sums.js';

const PLAIN_TOTAL = /^(?:(?:grand )?total|sum):?$/;
/** The label of a row that is a part of another row, is not payable, or is a rate. */
const NOT_AN_ITEM =
  /\b(?:of which|thereof|incl(?:\.|uded|uding)?|excl(?:\.|uded|uding)?|optional|balance|net|gross|memo)\b/i;
/** The header of a column that does not add up. */
const RATE = /\b(?:average|avg|mean|median|weighted|rate|ratio|margin|per)\b/i;
const PERIOD = /\b(?:hour|da[iy]|week|month|quarter|year|annual)(?=ly\b|\)|$)/i;

/** Whether the last row is a plain total, and every other row a plain item. */
export function isPlainColumn(header: string, amounts: readonly Amount[], prose: Prose): boolean {
  const [items, total] = [amounts.slice(0, -1), amounts.at(-1) as Amount];
  const figures = amounts.flatMap(({ figure }) => figure ?? []);
  const [values, stated] = [items.map(({ figure }) => figure?.value ?? 0), total.figure?.value ?? 0];
  return (
    !RATE.test(header) &&
    !figures.some(({ isPercent }) => isPercent) &&
    PLAIN_TOTAL.test(simplifyTitle(total.label)) &&
    items.every(isPlainItem) &&
    !amounts.some(({ hasWords }) => hasWords) &&
    figures.every(({ hedge }) => hedge !== 'over' && hedge !== 'under') &&
    haveSameUnit(figures) &&
    // Bold or indented rows among others are groups and their parts.
    new Set(items.map((item) => styleOf(item, prose))).size === 1 &&
    !amounts.some(({ cell }) => hasStruckText(prose, cell)) &&
    !isRightWithoutGroups(values, stated) &&
    !mayBeOtherResult(values, stated)
  );
}

/** Whether the total may be an average, what is left of the first row, or the 100 of rounded shares. */
function mayBeOtherResult(values: readonly Exact[], total: Exact): boolean {
  const sum = values.reduce(add, 0);
  return (
    (values.some((value) => compare(value, total) < 0) &&
      values.some((value) => compare(value, total) > 0) &&
      values.every((value) => compare(value, 0) >= 0)) ||
    compare(add(total, sum), multiply(values[0] ?? 0, 2)) === 0 ||
    (compare(total, 100) === 0 && compare(multiply(absolute(subtract(sum, 100)), 2), values.length) <= 0)
  );
}

function isPlainItem(item: Amount): boolean {
  const { label, cell } = item;
  return cell.text.trim() !== '' && !maySumUp(label) && !NOT_AN_ITEM.test(label) && !mayBeDeducted(item);
}

/** The marks that a row's label and its amount start with, and the period that the label names. */
function styleOf({ labelCell, cell }: Amount, { lines }: Prose): string {
  const [label = '', amount = ''] = [labelCell, cell].map(
    (each) => each && lines.text.slice(each.locate().start, each.locate().end),
  );
  const lead = /^(?:&\w+;|<\w+>|[\s*_>|·•↳└├─–—-])*/.exec(label)?.[0];
  return `${labelCell !== undefined} ${lead} ${PERIOD.exec(labelCell?.text ?? '')?.[0].toLowerCase()} ${/^(?:[*_]|<\w+>)*/.exec(amount)?.[0]}`;
}

/** Whether the total is right once rows that equal the sum of their neighbours are taken for subtotals. */
function isRightWithoutGroups(values: readonly Exact[], total: Exact): boolean {
  const running: Exact[] = [0];
  for (const value of values) running.push(add(running.at(-1) as Exact, value));
  const positions = new Map(running.map((sum, index) => [identityOf(sum), index]));
  const groups = values.filter((value, index) => {
    const end = positions.get(identityOf(add(running[index + 1] as Exact, value))) ?? 0;
    const start = positions.get(identityOf(subtract(running[index] as Exact, value))) ?? index;
    return end > index + 2 || start < index - 1;
  });
  const excess = subtract(running.at(-1) as Exact, total);
  const isAllGrouped = groups.length > 0 && compare(multiply(total, 2), running.at(-1) as Exact) === 0;
  return isAllGrouped || [...groups, groups.reduce(add, 0)].some((value) => compare(value, excess) === 0);
}
