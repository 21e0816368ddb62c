// What a lookup makes of the sources that it cannot read.

import { type Data, isScalar } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { UnreadableValue } from '../../model/value.js';
import { listed } from '../../model/wording.js';
import { escapeRegex } from '../../util/regex.js';
import type { RuleContext } from '../context.js';

const knownTexts = new WeakMap<UnreadableValue, string>();

/** As it is written, and again without JSON's escapes if it has any. */
export function rawTextOf(gap: UnreadableValue): string {
  if (!knownTexts.has(gap)) {
    const text = gap.damage.text?.() ?? '';
    const unescaped = text.replace(
      /\\(?:u[\da-fA-F]{4}|["\\/nrt])/g,
      (escaped) => JSON.parse(`"${escaped}"`) as string,
    );
    knownTexts.set(gap, unescaped === text ? text : `${text}\n${unescaped}`);
  }
  return knownTexts.get(gap) as string;
}

/** Whether the data occurs in the text as whole words, in any letter case. */
export function occursIn(text: string, data: Data): boolean {
  if (!isScalar(data)) return Object.values(data as object).every((member) => occursIn(text, member));
  return text !== '' && new RegExp(`(?<!\\w)${escapeRegex(toText(data))}(?!\\w)`, 'i').test(text);
}

/**
 * For the message of a miss, if a source whose text is unknown might hold it. The miss is then only a warning, and the
 * rule is listed as skipped. Otherwise empty.
 */
export function noteDoubt(context: RuleContext, gaps: readonly UnreadableValue[], missed: string): string {
  const unknown = gaps.filter(({ damage }) => !damage.text || (damage.isGuessed && /[^\0-\x7f]/.test(missed)));
  if (!unknown[0]) return '';
  context.skip(unknown[0].cause);
  return ` (${listed([...new Set(unknown.map(({ damage }) => damage.reason))], 'and', 3)}, so it may be there after all)`;
}
