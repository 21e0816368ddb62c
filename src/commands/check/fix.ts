import { formatPatch, OMIT_HEADERS, structuredPatch } from 'diff';
import type { Outcome } from '../../engine/check.js';
import type { FixedFile } from '../../engine/fix/plan.js';
import type { Plan } from '../../engine/plan/plan.js';
import type { CheckSettings, Project } from '../../engine/project.js';
import { decode } from '../../formats/decode.js';
import { MAX_WHOLE_MB } from '../../model/limits.js';
import { escapeControls } from '../../model/wording.js';
import { fixLines } from '../../report/fixes.js';

const CYCLE_NOTICE = 'Some values are not fixed, since their rules depend on each other in a cycle.';

/** `lines` describe the fixes. In a dry run, they are a diff. */
export function fixAndCheck(
  project: Project,
  plan: Plan,
  settings: CheckSettings,
  isDryRun: boolean,
): { outcome: Outcome; lines: string[] } {
  const { outcome, files, hasCycle, tooLarge, unsafe, notices } = isDryRun
    ? { ...project.planFixes(plan, settings), notices: [] }
    : project.fix(plan, settings);
  const notFixed = [
    ...tooLarge.map((name) => `not fixed: ${escapeControls(name)} is over ${MAX_WHOLE_MB} MB; split it`),
    ...unsafe.map(
      ({ file, line }) => `not fixed: ${escapeControls(file)}:${line} cannot be written without changing more`,
    ),
    ...(hasCycle ? [CYCLE_NOTICE] : []),
  ];
  if (isDryRun) return { outcome, lines: [...files.flatMap(diffOf), ...notFixed] };
  const recheck = project.check(plan, { ...settings, findsFixes: false });
  const fixed = files.reduce((sum, { values }) => sum + values.length, 0);
  return {
    outcome: { ...recheck, report: { ...recheck.report, summary: { ...recheck.report.summary, fixed } } },
    lines: [...fixLines(files), ...notices, ...notFixed],
  };
}

function diffOf({ name, before, after, encoding }: FixedFile): string[] {
  const patch = structuredPatch(name, name, decode(before, encoding), decode(after, encoding), '', '', { context: 2 });
  const lines = [`--- a/${name}`, `+++ b/${name}`, ...formatPatch(patch, OMIT_HEADERS).slice(0, -1).split('\n')];
  return lines.map((line) => line.split('\t').map(escapeControls).join('\t'));
}
