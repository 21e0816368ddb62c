import type { Outcome } from '../engine/check.js';
import { ownCommand } from '../files/own-command.js';
import { escapeControls, listed, plural } from '../model/wording.js';
import { skipLines, unexplained } from './skips.js';

/** "2 errors and 1 warning in 10 files". */
export function summaryLine({ report, folders }: Outcome): string {
  const {
    files,
    errors,
    warnings,
    known = 0,
    stale = 0,
    skipped = 0,
    fixable = 0,
    fixed = 0,
    unlisted = 0,
    unreadable = 0,
  } = report.summary;
  const checked = plural(files, 'file') + (folders > 0 ? ` and ${plural(folders, 'folder')}` : '');
  const notes = [
    unlisted > 0 && `${unlisted} of them not listed, since there are too many`,
    fixed > 0 && `${plural(fixed, 'value')} fixed`,
    fixable > 0 && `${fixable} can be fixed with --fix`,
    skipped > 0 && `${plural(skipped, 'rule')} skipped`,
    unreadable > 0 && `${plural(unreadable, 'unreadable folder')} skipped`,
    known > 0 && `${known} known from the baseline`,
    stale > 0 &&
      `${stale} in the baseline no longer ${stale === 1 ? 'occurs' : 'occur'}, so run ${ownCommand('baseline --prune')}`,
  ].filter(Boolean);
  return [
    `${countsOf(errors, warnings) || (known > 0 ? 'No new findings' : 'No findings')} in ${checked}`,
    ...notes,
  ].join('; ');
}

/** The lines below the summary: the rules that did not run, and the parts of the contract that matched nothing. */
export function noteLines({ skips, unmatched, misspelt }: Outcome): string[] {
  const entries = `${unmatched.length === 1 ? 'This entry' : 'These entries'} matched nothing: ${unmatched.join(', ')}`;
  return [
    ...skipLines(unexplained(skips)),
    ...[...(unmatched.length > 0 ? [entries] : []), ...misspelt].map(escapeControls),
  ];
}

/** The skips that even a quiet run shows: all but the expected kinds. */
export function quietNoteLines({ skips }: Outcome): string[] {
  return skipLines(unexplained(skips).filter(({ kind }) => !['calls', 'stage', 'changes'].includes(kind)));
}

/** "2 errors and 1 warning"; empty if both are zero. */
export function countsOf(errors: number, warnings: number): string {
  return listed([
    ...(errors > 0 ? [plural(errors, 'error')] : []),
    ...(warnings > 0 ? [plural(warnings, 'warning')] : []),
  ]);
}
