import type { Finding } from '../model/finding.js';
import { escapeControls } from '../model/wording.js';
import type { Formatter } from './format.js';
import { noteLines, quietNoteLines, summaryLine } from './summary.js';

/** The message with the rule's id and hint, for a format that has one field for them all. */
export function fullMessage({
  message: bare,
  rule,
  hint,
  location,
}: Pick<Finding, 'message' | 'rule' | 'hint' | 'location'>): string {
  const message = location === undefined ? bare : `${location}: ${bare}`;
  const withRule = rule === null ? message : `${message} (rule ${rule})`;
  return hint === null ? withRule : `${withRule}${/[.!?]$/.test(withRule) ? '' : '.'} Hint: ${hint}`;
}

export function ruleIdOf({ code, rule }: Pick<Finding, 'code' | 'rule'>): string {
  return rule === null ? code : `${code}/${rule}`;
}

export function plainLine(finding: Finding): string {
  const { file, line, column, severity, code } = finding;
  return escapeControls(`${file}:${line}:${column}: ${severity}: ${fullMessage(finding)} [${code}]`);
}

/** One line for each finding, as compilers print them and editors read them. */
export const formatPlain: Formatter = (outcome, { quiet }) => {
  const summary = quiet ? quietNoteLines(outcome) : [summaryLine(outcome), ...noteLines(outcome)];
  return [...outcome.report.findings.map(plainLine), ...summary].map((line) => `${line}\n`).join('');
};
