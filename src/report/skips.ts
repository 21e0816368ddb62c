import { compareText } from '../model/data.js';
import type { PublicSkip, Skip } from '../model/skip.js';
import { cut, escapeControls, listed, plural } from '../model/wording.js';
import { groupBy } from '../util/collections.js';

const MAX_LINES = 10;

/** Leaves out the skips whose cause the report already shows as a finding. */
export function unexplained(skips: readonly Skip[]): Skip[] {
  return skips.filter(({ isExplained }) => !isExplained);
}

export function describeSkip({ code, rule, reason }: PublicSkip): string {
  return `${nameOf(code, rule)} was skipped: ${reason}`;
}

/** One line for each combination of a reason and the rules that it stopped. */
export function skipLines(skips: readonly PublicSkip[], most = MAX_LINES): string[] {
  const sorted = skips.toSorted((a, b) => compareText(a.file, b.file) || compareText(a.code, b.code));
  const byFile = Array.from(groupBy(sorted, ({ file, reason }) => `${file}\0${reason}`).values(), (alike) => {
    const [{ file, reason }] = alike;
    return {
      file: cut(file, 200),
      reason,
      rules: listed([...new Set(alike.map(({ code, rule }) => nameOf(code, rule)))], 'and', 6),
    };
  });
  const lines = Array.from(groupBy(byFile, ({ rules, reason }) => `${rules}\0${reason}`).values(), (alike) => {
    const [{ rules, reason }] = alike;
    return escapeControls(
      `Skipped ${rules} in ${listed(
        alike.map(({ file }) => file),
        'and',
        3,
      )}: ${reason}`,
    );
  });
  if (lines.length <= most) return lines;
  return [
    ...lines.slice(0, most),
    `${plural(lines.length - most, 'more line')} of skips left out; check --format json lists all`,
  ];
}

function nameOf(code: string, rule: string | null): string {
  return rule === null ? code : `${code} (rule ${cut(rule)})`;
}
