import type { Finding } from '../model/finding.js';
import { escapeControls } from '../model/wording.js';
import type { Formatter } from './format.js';
import { fullMessage } from './plain.js';
import { summaryLine } from './summary.js';

function percentEncode(text: string, special: RegExp): string {
  return text.replace(
    special,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
  );
}

function property(text: string): string {
  return escapeControls(percentEncode(text, /[%\r\n:,]/g));
}

function annotation(finding: Finding): string {
  const { severity, file, line, column, code } = finding;
  const message = percentEncode(escapeControls(fullMessage(finding)), /%/g);
  return `::${severity} file=${property(file)},line=${line},col=${column},title=${property(`contract: ${code}`)}::${message}\n`;
}

/** Workflow commands. Each finding is one line that starts with its own command, so its text cannot start another. */
export const formatGithub: Formatter = (outcome, { quiet }) =>
  outcome.report.findings.map(annotation).join('') + (quiet ? '' : `${summaryLine(outcome)}\n`);
