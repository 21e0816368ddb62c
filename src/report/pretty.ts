import type { Outcome } from '../engine/check.js';
import type { Finding } from '../model/finding.js';
import { escapeControls } from '../model/wording.js';
import { type Colours, createColours } from './colours.js';
import type { Formatter } from './format.js';
import { excerpt, wrap } from './layout.js';
import { noteLines, quietNoteLines, summaryLine } from './summary.js';

const INDENT = '    ';

/** For people: grouped by file, each finding with its source line and a caret. */
export const formatPretty: Formatter = (outcome, { colour, width, quiet }) => {
  const colours = createColours(colour);
  const paragraphs: string[] = [];
  outcome.report.findings.forEach((finding, index, findings) => {
    const lines = findingLines(finding, outcome.sourceLines.get(finding), colours, Math.max(40, width - INDENT.length));
    if (finding.file !== findings[index - 1]?.file)
      lines.unshift(colours.bold(colours.underline(escapeControls(finding.file))), '');
    paragraphs.push(lines.join('\n'));
  });
  paragraphs.push(quiet ? quietNoteLines(outcome).join('\n') : summary(outcome, colours));
  return paragraphs
    .filter(Boolean)
    .map((paragraph) => `${paragraph}\n`)
    .join('\n');
};

function findingLines(finding: Finding, source: string | undefined, colours: Colours, width: number): string[] {
  const { line, column, endLine, endColumn, severity, code, rule, message, hint } = finding;
  const paint = severity === 'error' ? colours.red : colours.yellow;
  const body = wrap(escapeControls(message), width);
  if (source) {
    const gutter = `${line} │ `;
    const span = { start: column - 1, end: endLine === line ? endColumn - 1 : source.trimEnd().length };
    const shown = excerpt(source, span, width - gutter.length - 2);
    body.push(colours.dim(gutter) + shown.line, colours.dim('│ '.padStart(gutter.length)) + paint(shown.carets));
  }
  if (hint !== null) body.push(...wrap(escapeControls(`Hint: ${hint}`), width).map(colours.cyan));
  const labels = [code, ...(rule === null ? [] : [escapeControls(rule)])].join(' · ');
  return [
    `  ${paint(colours.bold(severity))} ${colours.dim(escapeControls(finding.location ?? `${line}:${column}`))} ${labels}`,
    ...body.map((text) => INDENT + text),
  ];
}

function summary(outcome: Outcome, colours: Colours): string {
  const { errors, warnings, skipped = 0 } = outcome.report.summary;
  const [paint, mark] =
    errors > 0 ? [colours.red, '✗'] : warnings + skipped > 0 ? [colours.yellow, '!'] : [colours.green, '✓'];
  return [paint(colours.bold(`${mark} ${summaryLine(outcome)}`)), ...noteLines(outcome).map(colours.dim)].join('\n');
}
