// What a text says, block by block, without its layout.

import { withSplices } from '../model/mutant.js';
import { groupBy } from '../util/collections.js';
import { partitionPoint, type Span } from '../util/lines.js';
import type { Cell, Mark, Part, Prose } from './prose.js';
import type { Section } from './section.js';

/** A paragraph, item, heading, code block or table row. */
export interface TextBlock extends Part {
  /** Equal for two blocks that say the same, however they are wrapped. */
  readonly id: string;
  /** The lines that hold text, each with single spaces. */
  readonly lines: readonly string[];
  /** An item is one entry, but each line of a paragraph may be an entry. */
  readonly isItem?: boolean;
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
  const items = byLine(prose.items);
  const marks = byLine(marksOf(prose));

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
    const lead = checked === null ? '' : `[${checked ? 'x' : ' '}] `;
    const whole = { start: spans[0].start, end: spans.at(-1)?.end ?? 0 };
    const text = code.get(line)?.[0].text ?? lead + withMarks(prose.text, whole, marks.get(line));
    return blockOf(line, text, items.has(line));
  });
}

/** The text of a cell, a field or an item, with its marks and the targets of its links. */
export function markedText(prose: Prose, span: Span): string {
  const marks = marksOf(prose);
  const [first, end] = [span.start, span.end + 1].map((at) => partitionPoint(marks, ({ start }) => start < at));
  return singleSpaced(withMarks(prose.text, span, marks.slice(first, end)));
}

const knownMarks = new WeakMap<Prose, readonly Mark[]>();

function marksOf(prose: Prose): readonly Mark[] {
  const known = knownMarks.get(prose);
  if (known) return known;
  const headingLines = new Set(prose.headings.map(({ line }) => line));
  const ofLinks = prose.links.flatMap(({ line, start, end, url, locate }): Mark[] => {
    // In a changelog, a heading such as [Unreleased] stays as it is while the line that defines its target moves on.
    if (headingLines.has(line) && prose.lines.text[locate().end - 1] === ']')
      return [
        { line, start, text: '[' },
        { line, start: end, text: ']' },
      ];
    const isShown = [url, url.replace(/^(?:mailto:|https?:\/\/)/, '')].includes(prose.text.slice(start, end));
    return isShown ? [] : [{ line, start: end, text: ` (${url})` }];
  });
  const marks = [...prose.marks, ...ofLinks].sort((a, b) => a.line - b.line || a.start - b.start);
  knownMarks.set(prose, marks);
  return marks;
}

function withMarks(text: string, { start, end }: Span, marks: readonly Mark[] = []): string {
  const splices = marks.map((mark) => ({ start: mark.start - start, end: mark.start - start, text: mark.text }));
  return withSplices(text.slice(start, end), splices);
}

function blockOf(line: number, text: string, isItem = false): TextBlock | [] {
  const lines = text.split('\n').map(singleSpaced).filter(Boolean);
  return lines.length > 0 ? { line, id: lines.join(' '), lines, isItem } : [];
}

/** The order of the columns does not count, and neither does an empty cell. */
function rowOf(line: number, cells: readonly Cell[], marks: readonly Mark[] = []): TextBlock {
  const filled = cells.map(({ header, text }) => ({ header, text: singleSpaced(text) })).filter(({ text }) => text);
  const id = [...filled.map(({ header, text }) => `${header}: ${text}`), ...marks.map(({ text }) => text)].sort();
  return { line, id: id.join('\0'), lines: [filled.map(({ text }) => text).join(' | ')] };
}
