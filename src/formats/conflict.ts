// The markers that git leaves in a file when a merge conflicts.

import { type Data, isScalar } from '../model/data.js';
import { type Content, ParseError } from './reader.js';

/** A line of `=======` is no proof, since it also underlines a heading. A renamed file gets longer markers. */
const MARKER = /^(?:<{7,9}|>{7,9}) \S.*/gm;

export function conflictMarkersIn(text: string): RegExpExecArray[] {
  return text.includes('<<<<<<< ') || text.includes('>>>>>>> ') ? [...text.matchAll(MARKER)] : [];
}

export function conflictError({ 0: line, index }: RegExpExecArray, offset = 0): ParseError {
  const message = 'this is the marker of a merge conflict; keep the right lines, and remove the markers';
  return new ParseError(message, offset + index, offset + index + line.length);
}

/** Calls `read`, and throws for a conflict marker. A marker in a multi-line cell is data, as in a table of diffs. */
export function readUnlessConflict<Read extends Content | undefined>(text: string, read: () => Read): Read {
  const [marker] = conflictMarkersIn(text);
  if (!marker) return read();
  try {
    const content = read();
    if (!content || ('columns' in content && holdsLine(content.rows as Data[], marker[0].slice(0, 7)))) return content;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
  }
  throw conflictError(marker);
}

function holdsLine(data: Data, start: string): boolean {
  if (typeof data === 'string') return data.includes('\n') && `\n${data}`.includes(`\n${start}`);
  return !isScalar(data) && Object.values(data as object).some((member) => holdsLine(member, start));
}
