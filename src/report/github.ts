import type { Outcome } from '../engine/check.js';
import { errorsFirst, type Finding } from '../model/finding.js';
import { cut, escapeControls } from '../model/wording.js';
import type { Formatter } from './format.js';
import { fullMessage } from './plain.js';
import { skipLines, unexplained } from './skips.js';
import { quietNoteLines, summaryLine } from './summary.js';
import { xml } from './xml.js';

/** GitHub drops a job summary of over 1 MB. */
const MAX_ROWS = 200;
const MAX_CELL_LENGTH = 400;

function percentEncode(text: string, special: RegExp): string {
  return text.replace(
    special,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}

function escapeProperty(text: string): string {
  return escapeControls(percentEncode(text, /[%\r\n:,]/g));
}

/** The log shows only the message, and the page shows only ten annotations, so the message includes the place. */
function annotation(finding: Finding): string {
  const { severity, file, line, column, code } = finding;
  const message = percentEncode(escapeControls(`${file}:${line}:${column}: ${fullMessage(finding)}`), /%/g);
  return `::${severity} file=${escapeProperty(file)},line=${line},col=${column},title=${escapeProperty(`contract: ${code}`)}::${message}\n`;
}

function notesOf({ skips, misspelt }: Outcome): string[] {
  return [...skipLines(unexplained(skips)), ...misspelt.map(escapeControls)];
}

function notice(text: string): string {
  return `::notice title=contract::${percentEncode(text, /%/g)}\n`;
}

/** Workflow commands. Each finding is one line that starts with its own command, so its text cannot start another. */
export const formatGithub: Formatter = (outcome, { quiet }) =>
  outcome.report.findings.map(annotation).join('') +
  (quiet
    ? quietNoteLines(outcome).map(notice).join('')
    : `${notesOf(outcome).map(notice).join('')}${summaryLine(outcome)}\n`);

/** HTML without blank lines, so that nothing inside is read as Markdown. Errors come first. */
export function jobSummary(outcome: Outcome): string {
  const { findings } = outcome.report;
  const rowOf = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${xml(cut(cell, MAX_CELL_LENGTH))}</${tag}>`).join('')}</tr>`;
  const rows = errorsFirst(findings)
    .slice(0, MAX_ROWS)
    .map((finding) =>
      rowOf('td', [finding.severity, `${finding.file}:${finding.line}`, fullMessage(finding), finding.code]),
    );
  const lines = [
    `<h3>contract: ${xml(summaryLine(outcome))}</h3>`,
    ...(rows.length > 0 ? ['<table>', rowOf('th', ['Severity', 'Where', 'Finding', 'Code']), ...rows, '</table>'] : []),
    ...(findings.length > rows.length ? [`<p>The log has ${findings.length - rows.length} more.</p>`] : []),
    ...notesOf(outcome).map((note) => `<p>${xml(note)}</p>`),
  ];
  return `\n${lines.join('\n')}\n\n`;
}
