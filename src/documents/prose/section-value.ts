import type { Span } from '../../model/lines.js';
import { shiftSpan } from '../../model/lines.js';
import type { Place } from '../../model/place.js';
import { ListValue, LocatedText, ObjectValue, Value } from '../../model/value.js';
import { parseMarkdown } from './parse-markdown.js';
import type { CodeBlock, Field, Item, Link, Locate, Row } from './prose.js';
import { Section } from './section.js';
import { citedUrls } from './urls.js';
import { wordsIn } from './words.js';

/** A section as the record that expressions and directives see. */
export class SectionValue extends ObjectValue {
  constructor(readonly section: Section) {
    super(sectionFields(section), section.place);
  }
}

/** The section that a value is, or its text read as Markdown. Undefined for any other value. */
export function asSection(value: Value, fallback: Place, maxDepth: number): Section | undefined {
  if (value instanceof SectionValue) return value.section;
  if (typeof value.data !== 'string') return undefined;
  return Section.whole(parseMarkdown(value, maxDepth), value.place ?? fallback);
}

type Convert<Found> = (section: Section, found: Found, at: (span: () => Span) => Place) => Value;

function sectionFields(section: Section): Map<string, () => Value> {
  const { prose, place, heading } = section;
  const list = <Found>(key: string, find: () => readonly Found[], convert: Convert<Found>): [string, () => Value] => [
    key,
    () => {
      const holder = place.child(key);
      const members = find().map((found, index) => convert(section, found, (span) => holder.child(index, span)));
      return new ListValue(members, holder);
    },
  ];
  const introEnd = (): number => section.inner[0]?.heading?.start ?? section.end;

  return new Map([
    [
      'title',
      () =>
        new LocatedText(section.title, place.child('title'), (span) =>
          prose.spanInFile(shiftSpan(span, heading?.start ?? 0)),
        ),
    ],
    ['level', () => new Value(section.level, place.child('level'))],
    ['text', () => section.textOf(section, place.child('text'))],
    ['intro', () => section.textOf({ start: section.start, end: introEnd() }, place.child('intro'))],
    ['raw', () => rawText(section)],
    ['words', () => new Value(wordsIn(section), place.child('words'))],
    list(
      'urls',
      () => citedUrls(section),
      (_, { url, span }, at) => new Value(url, at(span)),
    ),
    list('links', () => section.within(prose.links).filter((link) => !link.isImage), linkRecord),
    list('items', () => section.within(prose.items), itemRecord),
    list('rows', () => section.within(prose.rows), rowRecord),
    ['fields', () => keyedText(section, section.within(prose.fields), place.child('fields'))],
    list('code', () => section.within(prose.codeBlocks), codeRecord),
    list(
      'spans',
      () => section.within(prose.codeSpans),
      (_, span, at) =>
        section.textOf(
          span,
          at(() => prose.spanInFile(span)),
        ),
    ),
    [
      'children',
      () =>
        new ListValue(
          section.children.map((child) => new SectionValue(child)),
          place.child('children'),
        ),
    ],
  ]);
}

function inFile({ prose }: Section, locate: Locate): () => Span {
  return () => prose.source.spanInFile(locate());
}

function rawText(section: Section): Value {
  const { source, lines } = section.prose;
  const start = lines.startOf(section.firstLine);
  const text = String(source.data).slice(start, lines.startOf(section.endLine));
  return new LocatedText(text, section.place.child('raw'), (span) => source.spanInFile(shiftSpan(span, start)));
}

const linkRecord: Convert<Link> = (section, link, at) => {
  const place = at(inFile(section, link.locate));
  const fields = { text: section.textOf(link, place.child('text')), url: new Value(link.url, place.child('url')) };
  return ObjectValue.of(Object.entries(fields), place);
};

const itemRecord: Convert<Item> = (section, item, at) => {
  const place = at(inFile(section, item.locate));
  const checked = new Value(item.checked, place.child('checked'));
  return ObjectValue.of(Object.entries({ text: section.textOf(item, place.child('text')), checked }), place);
};

const rowRecord: Convert<Row> = (section, { line, cells }, at) => {
  const keyed = cells.map((cell) => ({ ...cell, line, key: cell.header }));
  return keyedText(
    section,
    keyed,
    at(() => section.prose.linesInFile(line)),
  );
};

const codeRecord: Convert<CodeBlock> = ({ prose }, { line, lastLine, lang, text, locateText }, at) => {
  const place = at(() => prose.linesInFile(line, lastLine));
  const locate = (span: Span): Span => prose.source.spanInFile(locateText(span));
  const fields = {
    lang: new Value(lang, place.child('lang')),
    text: new LocatedText(text, place.child('text'), locate),
  };
  return ObjectValue.of(Object.entries(fields), place);
};

/** Where a key comes twice, the first counts. */
function keyedText(section: Section, fields: readonly Field[], place: Place): Value {
  const members = new Map<string, Value>();
  for (const field of fields) {
    if (members.has(field.key)) continue;
    members.set(field.key, section.textOf(field, place.child(field.key, inFile(section, field.locate))));
  }
  return ObjectValue.of(members, place);
}
