import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import { type CheckOptions, check, type Outcome } from '../../engine/check.js';
import { type FixedFile, planFixes } from '../../engine/fix/plan.js';
import { recoverFixes, saveFixes } from '../../engine/fix/save.js';
import type { Plan } from '../../engine/plan/plan.js';
import { decode } from '../../formats/decode.js';
import { MAX_WHOLE_MB } from '../../model/limits.js';
import { escapeControls } from '../../model/wording.js';
import { fixLines } from '../../report/fixes.js';

const CYCLE = 'Some values are not fixed, since their rules depend on each other in a cycle.';

/** `lines` tell what was changed, or in a dry run what would be. */
export function fixAndCheck(
  plan: Plan,
  options: CheckOptions,
  isDryRun: boolean,
): { outcome: Outcome; lines: string[] } {
  const recovered = isDryRun ? [] : recoverFixes(plan, options.cwd);
  const { outcome, files, hasCycle, tooLarge, unsafe } = planFixes(plan, options);
  const leftAlone = [
    ...tooLarge.map((name) => `not fixed: ${escapeControls(name)} is over ${MAX_WHOLE_MB} MB; split it`),
    ...unsafe.map(
      ({ file, line }) => `not fixed: ${escapeControls(file)}:${line} cannot be written without changing more`,
    ),
    ...(hasCycle ? [CYCLE] : []),
  ];
  if (isDryRun) return { outcome, lines: [...files.flatMap(diffOf), ...leftAlone] };
  const { saved, failures } = saveFixes(files);
  const left = check(plan, { ...options, findsFixes: false });
  const fixed = saved.reduce((sum, { values }) => sum + values.length, 0);
  return {
    outcome: { ...left, report: { ...left.report, summary: { ...left.report.summary, fixed } } },
    lines: [...recovered, ...fixLines(saved), ...failures, ...leftAlone],
  };
}

function diffOf({ name, before, after, encoding }: FixedFile): string[] {
  const patch = structuredPatch(name, name, decode(before, encoding), decode(after, encoding), '', '', { context: 2 });
  const lines = [`--- a/${name}`, `+++ b/${name}`, ...formatPatch(patch, OMIT_HEADERS).slice(0, -1).split('\n')];
  return lines.map((line) => line.split('\t').map(escapeControls).join('\t'));
}
