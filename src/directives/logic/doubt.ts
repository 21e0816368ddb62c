// How a lookup treats the sources that cannot be read.

import { type Data, isScalar } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { UnreadableValue } from '../../model/value.js';
import { listed } from '../../model/wording.js';
import { escapeRegex } from '../../util/regex.js';
import type { RuleContext } from '../context.js';

const rawTexts = new WeakMap<UnreadableValue, string>();

/** The text as written, followed by a copy without JSON's escapes if there are any. */
export function rawTextOf(gap: UnreadableValue): string {
  if (!rawTexts.has(gap)) {
    const text = gap.damage.text?.() ?? '';
    const unescaped = text.replace(
      /\\(?:u[\da-fA-F]{4}|["\\/nrt])/g,
      (escaped) => JSON.parse(`"${escaped}"`) as string,
    );
    rawTexts.set(gap, unescaped === text ? text : `${text}\n${unescaped}`);
  }
  return rawTexts.get(gap) as string;
}

/** Whether the data occurs in the text as whole words, in any letter case. */
export function occursIn(text: string, data: Data): boolean {
  if (!isScalar(data)) return Object.values(data as object).every((member) => occursIn(text, member));
  return text !== '' && new RegExp(`(?<!\\w)${escapeRegex(toText(data))}(?!\\w)`, 'i').test(text);
}

/**
 * If a source with unknown text might hold `missed`, lists the rule as skipped and returns a note for the message. The
 * caller then reports only a warning. Otherwise returns ''.
 */
export function skipIfInDoubt(context: RuleContext, gaps: readonly UnreadableValue[], missed: string): string {
  const unknown = gaps.filter(({ damage }) => !damage.text || (damage.isGuessed && /[^\0-\x7f]/.test(missed)));
  if (!unknown[0]) return '';
  context.skip(unknown[0].cause);
  return ` (${listed([...new Set(unknown.map(({ damage }) => damage.reason))], 'and', 3)}, so it may be there after all)`;
}
