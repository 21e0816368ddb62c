import { comparable } from '../../../documents/comparable.js';
import { SectionValue } from '../../../documents/section-value.js';
import { type Data, identityOf } from '../../../model/data.js';
import type { Value } from '../../../model/value.js';
import { accentNote, listed, show } from '../../../model/wording.js';
import { blocksIn } from '../../../prose/blocks.js';
import { groupBy } from '../../../util/collections.js';

const MAX_WHOLE_LENGTH = 70;
const CONTEXT_WORDS = 2;
const MAX_NAMED = 3;

/** Follows the name of a field. Quotes what was there, and for a list or a long text only what differs. */
export function describeChange(was: Value | undefined, now: Value | undefined): string {
  const [before, after] = [was, now].map((side) => side && shownData(side));
  if (before === undefined) return `is new, and is ${show(after ?? null)}`;
  if (after === undefined) return `was ${show(before)}, and is gone`;
  if (Array.isArray(before) && Array.isArray(after)) return describeListChange(before, after);
  const isLongText = typeof before === 'string' && Math.max(before.length, String(after).length) > MAX_WHOLE_LENGTH;
  return isLongText && typeof after === 'string'
    ? describeTextChange(before, after)
    : `was ${show(before)}, and is now ${show(after)}${accentNote(before, after)}`;
}

function shownData(value: Value): Data {
  return value instanceof SectionValue
    ? blocksIn(value.section).map(({ lines }) => lines.join(' '))
    : comparable(value);
}

function describeListChange(before: readonly Data[], after: readonly Data[]): string {
  const [lost, gained] = [without(before, after), without(after, before)];
  if (lost.length === 1 && gained.length === 1 && typeof lost[0] === 'string' && typeof gained[0] === 'string')
    return describeTextChange(lost[0], gained[0]);
  const named = (verb: string, items: readonly Data[]): string[] =>
    items.length === 0
      ? []
      : [
          `${verb} ${listed(
            items.map((item) => show(item)),
            'and',
            MAX_NAMED,
          )}`,
        ];
  return [...named('has lost', lost), ...named('has gained', gained)].join(', and ') || 'is in another order';
}

/** Each of `others` accounts for one equal item. */
function without(items: readonly Data[], others: readonly Data[]): Data[] {
  const remaining = groupBy(others, identityOf);
  return items.filter((item) => remaining.get(identityOf(item))?.pop() === undefined);
}

function describeTextChange(before: string, after: string): string {
  const [old, current] = [before, after].map((text) => text.split(/(?<=\s)(?=\S)/)) as [string[], string[]];
  const shortest = Math.min(old.length, current.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === current[start]) start++;
  while (end < shortest - start && old.at(-1 - end) === current.at(-1 - end)) end++;
  const excerpt = (words: readonly string[]): string => {
    const isShort = words.join('').length <= MAX_WHOLE_LENGTH;
    const [from, to] = isShort
      ? [0, words.length]
      : [Math.max(0, start - CONTEXT_WORDS), words.length - end + CONTEXT_WORDS];
    return show(`${from > 0 ? '…' : ''}${words.slice(from, to).join('')}${to < words.length ? '…' : ''}`, 120);
  };
  return `had ${excerpt(old)} where it now has ${excerpt(current)}`;
}
