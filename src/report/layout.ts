import { escapeControls } from '../model/wording.js';
import type { Span } from '../util/lines.js';

const ZERO_WIDTH = /[\p{M}\u200c\u200d]/u;
const DOUBLE_WIDTH =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u{20000}-\u{3ffff}]/u;

/** How many terminal columns the text takes. */
export function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += ZERO_WIDTH.test(character) ? 0 : DOUBLE_WIDTH.test(character) ? 2 : 1;
  return width;
}

/** Breaks at spaces only, so that a long value can still be copied whole. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line: string | undefined;
  for (const word of text.split(' ')) {
    if (line !== undefined && widthOf(`${line} ${word}`) > width) {
      lines.push(line);
      line = undefined;
    }
    line = line === undefined ? word : `${line} ${word}`;
  }
  return [...lines, line ?? ''];
}

function printable(text: string): string {
  // Cutting may have halved a surrogate pair at either end.
  return escapeControls(text.replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '').replaceAll('\t', '  '));
}

/** As much of a source line as fits around a span of it, and the carets that underline the span. */
export function excerpt(source: string, span: Span, width: number): { line: string; carets: string } {
  const index = Math.min(span.start, source.length);
  const start = source.length <= width || index < width / 2 ? 0 : index - Math.floor(width / 3);
  const before = (start > 0 ? '…' : '') + printable(source.slice(start, index));
  const after = printable(source.slice(index, start + width));
  const carets = '^'.repeat(Math.max(1, widthOf(printable(source.slice(index, Math.min(span.end, start + width))))));
  return {
    line: before + after + (start + width < source.length ? '…' : ''),
    carets: ' '.repeat(widthOf(before)) + carets,
  };
}
