// What a lookup makes of the sources that it cannot read.

import { type Data, isScalar } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { escapeRegex } from '../../model/regex.js';
import type { UnreadableValue } from '../../model/value.js';
import { listed } from '../../model/wording.js';

/** Whether the data occurs as whole words in the text, which is in lower case. */
export function occursIn(text: string, data: Data): boolean {
  if (!isScalar(data)) return Object.values(data as object).every((member) => occursIn(text, member));
  const wanted = toText(data).toLowerCase();
  return text.includes(wanted) && new RegExp(`(?<!\\w)${escapeRegex(wanted)}(?!\\w)`).test(text);
}

/** For the message of a miss, which is only a warning if a source has no text. Empty if all have. */
export function describeDoubt(gaps: readonly UnreadableValue[]): string {
  const reasons = new Set(gaps.flatMap(({ damage }) => (damage.text ? [] : damage.reason)));
  return reasons.size > 0 ? ` (${listed([...reasons], 'and', 3)}, so it may be there after all)` : '';
}
