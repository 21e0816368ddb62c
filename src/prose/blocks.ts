// What a text says, block by block, without its layout.

import { withSplices } from '../model/mutant.js';
import { groupBy } from '../util/collections.js';
import type { Span } from '../util/lines.js';
import type { Cell, Part } from './prose.js';
import type { Section } from './section.js';

/** A paragraph, item, heading, code block or table row. */
export interface TextBlock extends Part {
  /** Equal for two blocks that say the same, however they are wrapped. */
  readonly id: string;
  /** The lines that hold text, each with single spaces. */
  readonly lines: readonly string[];
}

export function singleSpaced(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The blocks of a section, without its own heading. */
export function blocksIn(section: Section): TextBlock[] {
  const { prose } = section;
  const byLine = <Found extends Part>(parts: readonly Found[]): Map<number, [Found, ...Found[]]> =>
    groupBy(section.within(parts), ({ line }) => line);
  const [code, rows, tables] = [byLine(prose.codeBlocks), byLine(prose.rows), byLine(prose.tables)];
  const [headings, items] = [byLine(prose.headings), byLine(prose.items)];
  const marks = byLine(marksIn(section));

  // Plain text has passages, and no blocks.
  if (prose.blocks.length === 0)
    return prose.passages.flatMap(({ start, end }) =>
      blockOf(prose.lines.positionAt(start).line, prose.text.slice(start, end)),
    );
  return [...byLine(prose.blocks)].flatMap(([line, spans]) => {
    // A header is a part of each row below it.
    if (tables.get(line)?.[0].header.length) return [];
    const cells = rows.get(line)?.[0].cells;
    if (cells) return rowOf(line, cells, marks.get(line));
    const checked = items.get(line)?.at(-1)?.checked ?? null;
    const level = headings.get(line)?.[0].level;
    const lead = level ? `${'#'.repeat(level)} ` : checked === null ? '' : `[${checked ? 'x' : ' '}] `;
    const whole = { start: spans[0].start, end: spans.at(-1)?.end ?? 0 };
    return blockOf(line, code.get(line)?.[0].text ?? lead + withMarks(prose.text, whole, marks.get(line)));
  });
}

/** What a reader gets besides the plain text, and where in that text it stands. */
interface Mark extends Part {
  readonly start: number;
  readonly text: string;
}

function marksIn(section: Section): Mark[] {
  const { links, strikes, text } = section.prose;
  const hiddenUrls = section
    .within(links)
    .filter(({ start, end, url }) => !url.endsWith(text.slice(start, end) || '\0'));
  return [
    ...hiddenUrls.map(({ line, end, url }) => ({ line, start: end, text: ` (${url})` })),
    ...section.within(strikes).map((strike) => ({ ...strike, text: '~~' })),
  ].sort((a, b) => a.line - b.line || a.start - b.start);
}

function withMarks(text: string, { start, end }: Span, marks: readonly Mark[] = []): string {
  const splices = marks.map((mark) => ({ start: mark.start - start, end: mark.start - start, text: mark.text }));
  return withSplices(text.slice(start, end), splices);
}

function blockOf(line: number, text: string): TextBlock | [] {
  const lines = text.split('\n').map(singleSpaced).filter(Boolean);
  return lines.length > 0 ? { line, id: lines.join(' '), lines } : [];
}

/** The order of the columns does not count, and neither does an empty cell. */
function rowOf(line: number, cells: readonly Cell[], marks: readonly Mark[] = []): TextBlock {
  const filled = cells.map(({ header, text }) => ({ header, text: singleSpaced(text) })).filter(({ text }) => text);
  const id = [...filled.map(({ header, text }) => `${header}: ${text}`), ...marks.map(({ text }) => text)].sort();
  return { line, id: id.join('\0'), lines: [filled.map(({ text }) => text).join(' | ')] };
}
