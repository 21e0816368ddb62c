// The parts of prose as values: cells, fields, items, links, tables, code and citations.

import { folderOf } from '../files/paths.js';
import { Place, type Problem } from '../model/place.js';
import { ListValue, LocatedText, ObjectValue, UnreadableValue, Value } from '../model/value.js';
import { linkPath } from '../prose/link-path.js';
import type { Excerpt, Link, Locate, Row } from '../prose/prose.js';
import { matchesIn } from '../prose/searchable.js';
import type { Section } from '../prose/section.js';
import { partitionPoint, type Span, shiftSpan, trimSpan } from '../util/lines.js';
import { dataInFence } from './embedded.js';

/** The text of a cell, a field or an item, which knows its source and its links. */
export class ExcerptValue extends LocatedText {
  /** In the plain text. */
  readonly span: Span;

  constructor(
    readonly section: Section,
    readonly excerpt: Excerpt,
    place: Place,
  ) {
    const { prose } = section;
    const span = trimSpan(prose.text, excerpt);
    const locate = (inner: Span): Span =>
      span.start < span.end
        ? prose.spanInFile(shiftSpan(inner, span.start))
        : prose.source.spanInFile(excerpt.locateValue());
    const text = prose.text.slice(span.start, span.end);
    // A reader sees a field that wraps over several lines as one line.
    super(place.isCell ? text.replaceAll('\n', ' ') : text, place, locate);
    this.span = span;
  }

  get raw(): Value {
    const { source, lines } = this.section.prose;
    const { start, end } = this.excerpt.locateValue();
    const place = this.place.at({ id: 'raw', span: () => source.spanInFile({ start, end }) });
    return new LocatedText(lines.text.slice(start, end), place, (span) => source.spanInFile(shiftSpan(span, start)));
  }

  get links(): Value {
    const { section, excerpt } = this;
    const { links } = section.prose;
    const first = partitionPoint(links, ({ start }) => start < excerpt.start);
    const inside = links.slice(
      first,
      partitionPoint(links, ({ start }) => start < excerpt.end),
    );
    return linkList(section, inside, this.place.at({ id: 'links', span: () => this.place.span }));
  }
}

function inFile({ prose }: Section, locate: Locate): () => Span {
  return () => prose.source.spanInFile(locate());
}

/** `convert` is given each part, and a function that makes its place from its span. */
export function partList<Found>(
  parts: readonly Found[],
  holder: Place,
  convert: (part: Found, at: (span: () => Span) => Place) => Value,
): Value {
  return new ListValue(
    parts.map((part, index) => convert(part, (span) => holder.child(index, span))),
    holder,
  );
}

export function linkList(section: Section, links: readonly Link[], holder: Place): Value {
  return partList(
    links.filter(({ isImage }) => !isImage),
    holder,
    (link, at) => {
      const place = at(inFile(section, link.locate));
      const fields = { text: section.textOf(link, place.child('text')), url: new Value(link.url, place.child('url')) };
      const path = (): Value => new Value(linkPath(link.url, folderOf(place.origin.path)) ?? null, place.child('path'));
      return ObjectValue.of(Object.entries(fields), place, new Map([['path', path]]));
    },
  );
}

export function itemList(section: Section, holder: Place): Value {
  return partList(section.within(section.prose.items), holder, (item, at) => {
    const place = at(inFile(section, item.locate));
    const fields = {
      text: new ExcerptValue(section, item, place.child('text')),
      checked: new Value(item.checked, place.child('checked')),
    };
    return ObjectValue.of(Object.entries(fields), place);
  });
}

export const BROKEN_TABLE = 'a table is broken';

function brokenTablePart({ prose }: Section, line: number, place: Place): Value {
  return new UnreadableValue(place, { reason: BROKEN_TABLE, text: () => prose.lines.textOf(line) });
}

/** A broken row keeps its index, and a rule that reads the row is skipped. */
export function rowList(section: Section, rows: readonly Row[], holder: Place): Value {
  return partList(rows, holder, ({ line, cells }, at) => {
    const place = at(() => section.prose.linesInFile(line));
    return cells
      ? keyedCells(
          section,
          cells.map((cell) => ({ ...cell, key: cell.header })),
          place,
        )
      : brokenTablePart(section, line, place);
  });
}

export function tableList(section: Section, holder: Place): Value {
  const { prose } = section;
  return partList(section.within(prose.tables), holder, ({ line, header, rows }, at) => {
    const place = at(() => prose.linesInFile(line));
    if (header.length === 0) return brokenTablePart(section, line, place);
    const names = partList(
      header,
      place.child('header'),
      (cell, atCell) => new ExcerptValue(section, cell, atCell(inFile(section, cell.locate))),
    );
    return ObjectValue.of(Object.entries({ header: names, rows: rowList(section, rows, place.child('rows')) }), place);
  });
}

export function tableProblems(section: Section, faults = section.prose.tableFaults): Problem[] {
  const { prose } = section;
  return section.within(faults).map(({ line, cause, message }) => ({
    code: 'tables',
    message,
    place: section.placeAt(`table ${line}`, () => prose.linesInFile(line)),
    target: cause,
    value: prose.lines.textOf(line).trim(),
  }));
}

/** If a key occurs twice, the first cell wins. */
export function keyedCells(section: Section, cells: readonly (Excerpt & { key: string })[], holder: Place): Value {
  const members = new Map<string, Value>();
  for (const cell of cells) {
    if (members.has(cell.key)) continue;
    const place = new Place(holder.origin, holder, cell.key, {
      id: '',
      isCell: true,
      span: inFile(section, cell.locate),
    });
    members.set(cell.key, new ExcerptValue(section, cell, place));
  }
  return ObjectValue.of(members, holder);
}

export function codeList(section: Section, holder: Place): Value {
  const { prose } = section;
  return partList(section.within(prose.codeBlocks), holder, ({ line, lastLine, lang, text, locateText }, at) => {
    const place = at(() => prose.linesInFile(line, lastLine));
    const code = new LocatedText(text, place.child('text'), (span) => prose.source.spanInFile(locateText(span)));
    const data = (): Value => dataInFence(code, lang, place.child('data'));
    return ObjectValue.of(
      Object.entries({ lang: new Value(lang, place.child('lang')), text: code }),
      place,
      new Map([['data', data]]),
    );
  });
}

const CITATION = /(?<=\[)\d{1,4}(?:\s?[,;–-]\s?\d{1,4})*(?=\])/g;
const MAX_CITED_RANGE = 100;

/** The numbers in `[1]`, `[1, 9]` and `[2-4]`, as text. */
export function citationList(section: Section, holder: Place): Value {
  const cited = matchesIn(section, CITATION).flatMap(({ match, start }) =>
    Array.from(match[0].matchAll(/(\d+)(?:\s?[–-]\s?(\d+))?/g)).flatMap(
      ({ 0: written, 1: first = '', 2: last, index }) => {
        const span = { start: start + index, end: start + index + written.length };
        if (last === undefined) return [{ number: first, span }];
        // [2020-2024] and [9-5] are not citations.
        const length =
          first.length < 4 && Number(last) - Number(first) < MAX_CITED_RANGE ? Number(last) - Number(first) + 1 : 0;
        return Array.from({ length }, (_, step) => ({ number: String(Number(first) + step), span }));
      },
    ),
  );
  return partList(cited, holder, ({ number, span }, at) => {
    const locate = (): Span => section.prose.spanInFile(span);
    return new LocatedText(number, at(locate), locate);
  });
}
