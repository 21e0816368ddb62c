import type { Outcome } from '../engine/check.js';
import { escapeControls, listed, plural } from '../model/wording.js';

/** "2 errors and 1 warning in 10 files". */
export function summaryLine({ report, folders }: Outcome): string {
  const { files, errors, warnings } = report.summary;
  const checked = plural(files, 'file') + (folders > 0 ? ` and ${plural(folders, 'folder')}` : '');
  return `${countsOf(errors, warnings) || 'No findings'} in ${checked}`;
}

export function unmatchedLine({ unmatched }: Outcome): string | undefined {
  if (unmatched.length === 0) return undefined;
  return escapeControls(
    `${unmatched.length === 1 ? 'This entry' : 'These entries'} matched nothing: ${unmatched.join(', ')}`,
  );
}

/** "2 errors and 1 warning"; empty if there are neither. */
export function countsOf(errors: number, warnings: number): string {
  return listed([
    ...(errors > 0 ? [plural(errors, 'error')] : []),
    ...(warnings > 0 ? [plural(warnings, 'warning')] : []),
  ]);
}
