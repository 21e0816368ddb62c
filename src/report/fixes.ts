import type { FixedFile, FixedValue } from '../engine/fix/plan.js';
import { cut, escapeControls } from '../model/wording.js';

const MAX_LINE_LENGTH = 200;

function describeChange({ finding: { file, line, path }, was, text }: FixedValue): string {
  return `${escapeControls(file)}:${line}: fixed ${path && `${cut(path)} `}from ${cut(was) || 'nothing'} to ${cut(text)}`;
}

export function fixLines(files: readonly FixedFile[]): string[] {
  return files.flatMap(({ values }) => values.map(describeChange));
}

/** Includes the new text of each line, since no client tells the model what changed in the file. */
export function fixFeedback(files: readonly FixedFile[], room: number): string {
  const values = files.flatMap((file) => file.values);
  const lines = ["The project's contract corrected what you wrote. Read a file again before you edit it:"];
  let used = 0;
  for (const value of values) {
    const from = value.line.length > MAX_LINE_LENGTH ? Math.max(0, value.finding.column - 20) : 0;
    const line = `- ${describeChange(value)}. The line is now: ${from > 0 ? '…' : ''}${cut(value.line.slice(from).trim(), MAX_LINE_LENGTH)}`;
    used += Buffer.byteLength(line);
    if (used > room) break;
    lines.push(line);
  }
  const left = values.length + 1 - lines.length;
  return [...lines, ...(left > 0 ? [`- and ${left} more`] : [])].join('\n');
}
