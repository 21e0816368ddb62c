import { type Finding, isError } from '../model/finding.js';
import { cut, escapeControls, listed } from '../model/wording.js';
import { groupBy } from '../util/collections.js';
import { fullMessage } from './plain.js';
import { countsOf } from './summary.js';

/** In bytes, since one client counts bytes. Clients cut or drop much longer feedback. */
export const MAX_FEEDBACK_BYTES = 7800;
const MAX_CLOSING_BYTES = 200;
const MAX_LINE_LENGTH = 2000;
const MAX_PLACES = 30;

/** Groups the findings whose messages differ only in their field or line. */
function groupRepeats(findings: readonly Finding[]): Finding[][] {
  const groups = groupBy(findings, (finding) => {
    const { file, severity, code, path } = finding;
    const message = fullMessage({ ...finding, location: undefined });
    return JSON.stringify([file, severity, code, message.startsWith(path) ? message.slice(path.length) : message]);
  });
  return [...groups.values()];
}

function lineOf([first, ...repeats]: readonly Finding[]): string {
  const { file, line, severity, code } = first as Finding;
  const places = repeats
    .slice(0, MAX_PLACES)
    .map(({ path, line, location = `line ${line}` }) => (path ? `${cut(path)} (${location})` : location));
  if (repeats.length > MAX_PLACES) places.push(`${repeats.length - MAX_PLACES} more`);
  const same = places.length > 0 ? `\n  The same for ${listed(places, 'and', MAX_PLACES + 1)}.` : '';
  return `- ${escapeControls(file)}:${line}: ${severity}: ${cut(fullMessage(first as Finding), MAX_LINE_LENGTH)} [${code}]${same}`;
}

/** Findings as a model should read them: after `opening`, errors first, repeats folded, and the rest counted. */
export function formatFeedback(opening: string, findings: readonly Finding[]): string {
  return fitFeedback(opening, findings, MAX_FEEDBACK_BYTES).text;
}

export function fitFeedback(
  opening: string,
  findings: readonly Finding[],
  room: number,
): { text: string; shown: Finding[] } {
  const lines = [opening];
  const shown: Finding[][] = [];
  const omitted: Finding[][] = [];
  let used = Buffer.byteLength(opening) + MAX_CLOSING_BYTES;
  for (const severity of ['error', 'warning']) {
    for (const group of groupRepeats(findings.filter((finding) => finding.severity === severity))) {
      const line = omitted.length === 0 ? lineOf(group) : '';
      used += Buffer.byteLength(line) + 1;
      if (used <= room) lines.push(line);
      (used <= room ? shown : omitted).push(group);
    }
  }
  if (omitted.length > 0)
    lines.push(`Left out for lack of room: ${countFindings(omitted.flat())} more. Fix these first.`);
  return { text: lines.join('\n'), shown: shown.flat() };
}

export function countFindings(findings: readonly Finding[]): string {
  const errors = findings.filter(isError).length;
  return countsOf(errors, findings.length - errors);
}
