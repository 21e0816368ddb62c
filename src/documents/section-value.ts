import type { Key } from '../model/data.js';
import type { Place, Problem } from '../model/place.js';
import { ListValue, LocatedText, type MemberFactories, ObjectValue, Value } from '../model/value.js';
import { fieldsIn, labelsIn } from '../prose/fields.js';
import { parseMarkdown } from '../prose/markdown/parse.js';
import { Section } from '../prose/section.js';
import { citedUrls } from '../prose/urls.js';
import { wordsIn } from '../prose/words.js';
import { shiftSpan } from '../util/lines.js';
import {
  citationList,
  codeList,
  itemList,
  keyedCells,
  linkList,
  partList,
  rowList,
  tableList,
  tableProblems,
} from './part-values.js';

/** A section as the record that expressions and directives see. */
export class SectionValue extends ObjectValue {
  private knownTableProblems: readonly Problem[] | undefined;

  constructor(readonly section: Section) {
    super(factoriesOf(section, FIELDS), section.place, factoriesOf(section, EXTRA_FIELDS));
  }

  override member(key: Key): Value | undefined {
    if (key === 'rows' || key === 'tables') {
      this.knownTableProblems ??= tableProblems(this.section);
      if (this.knownTableProblems.length > 0) this.section.place.origin.noteProblems(this.knownTableProblems);
    }
    return super.member(key);
  }

  protected override copy(): ObjectValue {
    return new SectionValue(this.section);
  }
}

/** The value's section, or its text parsed as Markdown. Undefined for any other value. */
export function asSection(value: Value, fallback: Place, maxDepth: number): Section | undefined {
  if (value instanceof SectionValue) return value.section;
  if (typeof value.data !== 'string') return undefined;
  return Section.whole(parseMarkdown(value, maxDepth), value.place ?? fallback);
}

type Fields = Readonly<Record<string, (section: Section, place: Place) => Value>>;

function factoriesOf(section: Section, fields: Fields): MemberFactories {
  return new Map(Object.entries(fields).map(([key, make]) => [key, () => make(section, section.place.child(key))]));
}

const FIELDS: Fields = {
  title: ({ title, prose, heading }, place) =>
    new LocatedText(title, place, (span) => prose.spanInFile(shiftSpan(span, heading?.start ?? 0))),
  level: ({ level }, place) => new Value(level, place),
  text: (section, place) => section.textOf(section, place),
  intro: (section, place) =>
    section.textOf({ start: section.start, end: section.inner[0]?.heading?.start ?? section.end }, place),
  raw({ prose: { source, lines }, firstLine, endLine }, place) {
    const start = lines.startOf(firstLine);
    const text = String(source.data).slice(start, lines.startOf(endLine));
    return new LocatedText(text, place, (span) => source.spanInFile(shiftSpan(span, start)));
  },
  words: (section, place) => new Value(wordsIn(section), place),
  urls: (section, place) => partList(citedUrls(section), place, ({ url, span }, at) => new Value(url, at(span))),
  links: (section, place) => linkList(section, section.within(section.prose.links), place),
  items: itemList,
  rows: (section, place) => rowList(section, section.within(section.prose.rows), place),
  fields: (section, place) =>
    keyedCells(section, fieldsIn(section.prose, section.within(section.prose.paragraphs)), place),
  code: codeList,
  spans: (section, place) =>
    partList(section.within(section.prose.codeSpans), place, (span, at) =>
      section.textOf(
        span,
        at(() => section.prose.spanInFile(span)),
      ),
    ),
  children: ({ children }, place) =>
    new ListValue(
      children.map((child) => new SectionValue(child)),
      place,
    ),
};

/** Not among a section's keys, so that a contract that compares or lists the keys keeps its result. */
const EXTRA_FIELDS: Fields = {
  tables: tableList,
  citations: citationList,
  labels: (section, place) =>
    keyedCells(section, labelsIn(section.prose, section.within(section.prose.paragraphs)), place),
};
