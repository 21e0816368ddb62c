import { compareText } from '../model/data.js';
import { groupBy } from '../model/sequence.js';
import type { PublicSkip, Skip } from '../model/skip.js';
import { cut, escapeControls, listed, plural } from '../model/wording.js';

const MAX_LINES = 10;

/** A format that shows a finding need not say again that the finding kept other rules from running. */
export function unexplained(skips: readonly Skip[]): Skip[] {
  return skips.filter(({ isExplained }) => !isExplained);
}

export function describeSkip({ code, rule, reason }: PublicSkip): string {
  return `${nameOf(code, rule)} was skipped: ${reason}`;
}

/** One line for each reason, which names the rules and the files. */
export function skipLines(skips: readonly Skip[], most = MAX_LINES): string[] {
  const byReason = groupBy(
    skips.toSorted((a, b) => compareText(a.file, b.file) || compareText(a.code, b.code)),
    ({ reason }) => reason,
  );
  const lines = Array.from(byReason, ([reason, alike]) => {
    const rules = new Set(alike.map(({ code, rule }) => nameOf(code, rule)));
    const files = new Set(alike.map(({ file }) => cut(file, 200)));
    return escapeControls(`Skipped ${listed([...rules], 'and', 6)} in ${listed([...files], 'and', 3)}: ${reason}`);
  });
  if (lines.length <= most) return lines;
  return [
    ...lines.slice(0, most),
    `Skipped for ${plural(lines.length - most, 'more reason')}; check --format json lists all`,
  ];
}

function nameOf(code: string, rule: string | null): string {
  return rule === null ? code : `${code} (rule ${cut(rule)})`;
}
