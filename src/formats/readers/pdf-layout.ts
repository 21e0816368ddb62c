// Joins the pieces of a PDF's page into lines and paragraphs.

import { groupBy } from '../../util/collections.js';
import { superscript } from './superscript.js';

/** As PDF.js gives it, in the order in which the page is drawn. */
export interface Piece {
  readonly str: string;
  readonly transform: readonly number[];
  readonly width: number;
}

/** In the piece's own direction of writing, so that a turned page has lines too. */
interface Box {
  readonly start: number;
  readonly end: number;
  readonly baseline: number;
  readonly size: number;
}

// In units of the font's size.
const WORD_GAP = 0.15;
const COLUMN_GAP = 1.2;
const RAISE = 0.15;
const LINE_STEP = 0.7;
const PARAGRAPH_STEP = 1.7;

function boxOf({ transform: [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0], width }: Piece): Box {
  const [cosine, sine] = [a, b].map((each) => each / (Math.hypot(a, b) || 1)) as [number, number];
  const start = x * cosine + y * sine;
  return { start, end: start + width, baseline: y * cosine - x * sine, size: Math.hypot(c, d) || 1 };
}

export function textOfPage(pieces: readonly Piece[]): string {
  const parts: string[] = [];
  let [line, end, hasSpace]: [Box | undefined, number, boolean] = [undefined, 0, false];
  for (const piece of pieces) {
    const text = piece.str.replace(/\p{Cc}/gu, ' ');
    if (text.trim() === '') {
      hasSpace ||= text !== '';
      continue;
    }
    const box = boxOf(piece);
    const size = Math.max(line?.size ?? 0, box.size);
    const [rise, gap] = [(box.baseline - (line ?? box).baseline) / size, (box.start - end) / size];
    const isNewLine = Math.abs(rise) > LINE_STEP;
    const isRaised = !isNewLine && rise > RAISE && gap < COLUMN_GAP && /^[\d,–\s*)-]{1,12}$/.test(text);
    // A step upwards is the top of the next column, where a sentence may go on.
    if (isNewLine) parts.push(-rise > PARAGRAPH_STEP ? '\n\n' : '\n');
    else if (line && Math.abs(gap) > COLUMN_GAP) parts.push('\t');
    else if (
      line &&
      !isRaised &&
      (hasSpace || gap > WORD_GAP || (rise < -RAISE && /^\d\d/.test(`${parts.at(-1)?.at(-1)}${text}`)))
    )
      parts.push(' ');
    parts.push(isRaised ? superscript(text) : text);
    if (!isRaised) line = box;
    [end, hasSpace] = [box.end, false];
  }
  return parts.join('');
}

const MIN_PAGES_WITH_HEADS = 3;
const EDGE_LINES = 2;

/** A running head or foot would break a sentence at each page, so it stands once, at the top of its first page. */
export function withoutRunningLines(pages: readonly string[]): string[] {
  const all = pages.map((page, index) => {
    const lines = page.split('\n');
    const edges = lines.flatMap((line, at) => (/[A-Za-z]{3}/.test(line) ? at : []));
    const near = edges.filter((at) => at <= EDGE_LINES || at >= lines.length - 1 - EDGE_LINES);
    const keyAt = (at: number): string =>
      (lines[at] as string).replace(new RegExp(`(?<![\\d.,])${index + 1}(?![\\d.,])`), '#');
    return { lines, keys: new Map(near.map((at) => [at, keyAt(at)])) };
  });
  const counts = groupBy(
    all.flatMap(({ keys }) => [...new Set(keys.values())]),
    (key) => key,
  );
  const isRunning = (key = ''): boolean =>
    (counts.get(key)?.length ?? 0) >= Math.max(MIN_PAGES_WITH_HEADS, pages.length * 0.4);
  const seen = new Set<string | undefined>();
  return all.map(({ lines, keys }) => {
    const firsts = lines.filter(
      (_, at) => isRunning(keys.get(at)) && !seen.has(keys.get(at)) && seen.add(keys.get(at)),
    );
    return [
      ...firsts,
      lines
        .filter((_, at) => !isRunning(keys.get(at)))
        .join('\n')
        .trim(),
    ].join('\n\n');
  });
}
