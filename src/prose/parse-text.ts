import type { Value } from '../model/value.js';
import { Lines } from '../util/lines.js';
import { Prose } from './prose.js';

/** Plain text has paragraphs and nothing else. */
export function parsePlainText(source: Value): Prose {
  const text = String(source.data);
  const prose = new Prose(source, new Lines(text));
  prose.text = text;
  prose.pieces.push({ start: 0, locate: (distance) => distance });
  let start = 0;
  for (const gap of text.matchAll(/\n[ \t]*\n/g)) {
    prose.passages.push({ start, end: gap.index });
    start = gap.index + gap[0].length;
  }
  prose.passages.push({ start, end: text.length });
  return prose;
}
