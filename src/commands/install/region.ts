import { SetupError } from '../../util/errors.js';
import { escapeRegex } from '../../util/regex.js';

/** Each marker stands on a line of its own. */
export interface Markers {
  readonly begin: string;
  readonly end: string;
}

/** The offsets of the region, markers included. Throws unless the text has one pair of markers, or none. */
export function findRegion(text: string, { begin, end }: Markers, name: string): [number, number] | undefined {
  const [begins = [], ends = []] = [begin, end].map((marker) => [
    ...text.matchAll(new RegExp(`(?<=^\ufeff?)${escapeRegex(marker)}[ \\t]*(?:\\r?\\n|$)`, 'gm')),
  ]);
  const [[first], [last]] = [begins, ends];
  if (!first && !last) return undefined;
  if (first && last && begins.length + ends.length === 2 && first.index < last.index)
    return [first.index, last.index + last[0].length];
  throw new SetupError(`${name} must have one "${begin}" and then one "${end}"; fix or remove them`);
}

/** The text with `body` between the markers. A new region goes at `insertAt`, or else at the end. */
export function withRegion(text: string, markers: Markers, body: string, name: string, insertAt?: number): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const region = `${markers.begin}\n${body}${markers.end}\n`.replaceAll('\n', newline);
  const [start, end] = findRegion(text, markers, name) ?? [insertAt, insertAt];
  if (start !== undefined) return text.slice(0, start) + region + text.slice(end);
  return text === '' ? region : text + newline.repeat(text.endsWith('\n') ? 1 : 2) + region;
}
