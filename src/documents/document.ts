import type { Data, Key } from '../model/data.js';
import { LimitError } from '../model/errors.js';
import type { Limits } from '../model/limits.js';
import { Lines, type Position } from '../model/lines.js';
import { EVERY_ELEMENT, pathText } from '../model/path.js';
import { type Origin, Place } from '../model/place.js';
import { ListValue, LocatedText, UnreadableValue, Value } from '../model/value.js';
import { FORMATS, type FormatName } from './formats.js';
import { parseMarkdown } from './prose/parse-markdown.js';
import { parsePlainText } from './prose/parse-text.js';
import { Section } from './prose/section.js';
import { type Content, isReadFailure, ParseError, type ReadFailure } from './reader.js';

/** Why a file, or one row of it, has no record. */
export interface Problem {
  readonly code: 'parse' | 'limit';
  readonly message: string;
  readonly place: Place;
}

/** A file that has been read, or a folder: a record whose values know their place, and maybe prose. */
export class Document implements Origin {
  readonly place: Place = new Place(this);
  readonly problems: Problem[] = [];
  readonly record: Value;
  /** In a file of several records, each of them. One that did not parse keeps its position here, but not in `record`. */
  readonly rows: readonly Value[] | undefined;
  readonly lines: Lines;
  /** What messages call it, if it is in no file. */
  alias: string | undefined;
  private parsedBody: Section | undefined;

  constructor(
    readonly path: string,
    readonly format: FormatName | 'folder',
    readonly text: string,
    private readonly content: Content | ReadFailure,
    private readonly limits: Limits,
  ) {
    this.lines = new Lines(text);
    if (isReadFailure(content)) {
      this.record = this.unreadable(content, this.place);
    } else if ('rows' in content) {
      this.rows = content.rows.map((row, index) =>
        row instanceof ParseError
          ? this.unreadable(row, this.place.child(index))
          : new Value(row, this.place.child(index)),
      );
      const readable = this.rows.filter((row) => !(row instanceof UnreadableValue));
      this.record = new ListValue(readable, this.place);
    } else {
      this.record = new Value(content.data, this.place);
    }
  }

  static folder(path: string, limits: Limits): Document {
    return new Document(path, 'folder', '', { data: {}, locate: () => 0 }, limits);
  }

  /** The document whose whole record this is, if it is one. */
  static of(value: Value): Document | undefined {
    const origin = value.place?.origin;
    return origin instanceof Document && origin.record === value ? origin : undefined;
  }

  get recordName(): string {
    if (this.alias) return this.alias;
    return this.format === 'folder' ? 'the folder' : FORMATS[this.format].recordName;
  }

  get isReadable(): boolean {
    return !isReadFailure(this.content);
  }

  /** The record as written; in a file of rows, all of them, be they readable or not. */
  get data(): Data {
    return 'rows' in this.content ? (this.content.rows as Data[]) : this.record.data;
  }

  /** Where the prose starts, in a format that has any. */
  get bodyStart(): number | undefined {
    return 'bodyStart' in this.content ? this.content.bodyStart : undefined;
  }

  /** The same file with another record, which spares writing and parsing it. Its text and positions are the old ones. */
  withData(data: Data): Document {
    const { path, format, text, content, limits } = this;
    if (isReadFailure(content)) return this;
    return new Document(
      path,
      format,
      text,
      'rows' in content ? { ...content, rows: data as Data[] } : { ...content, data },
      limits,
    );
  }

  /** The text as a value, so that a match in it has a line. */
  get source(): Value {
    return this.textFrom(0, 'source');
  }

  /** The prose, parsed on first use. Undefined in a format that has none. */
  get body(): Section | undefined {
    const start = this.bodyStart;
    if (start === undefined) return undefined;
    if (!this.parsedBody) {
      const text = this.textFrom(start, 'body');
      const prose = this.format === 'markdown' ? parseMarkdown(text, this.limits.depth) : parsePlainText(text);
      this.parsedBody = Section.whole(prose, text.place);
    }
    return this.parsedBody;
  }

  offsetOf(keys: readonly Key[]): number {
    return isReadFailure(this.content) ? 0 : this.content.locate(keys);
  }

  positionAt(offset: number): Position {
    return this.lines.positionAt(offset);
  }

  /** The text is not part of the record, so a finding about the record says nothing about it. */
  private textFrom(start: number, id: string): LocatedText {
    const place = new Place(this, undefined, undefined, { id, name: this.alias ?? 'the document', offset: () => 0 });
    return new LocatedText(this.text.slice(start), place, (index) => start + index);
  }

  private unreadable(failure: ReadFailure, holder: Place): Value {
    const { message, offset } = failure;
    const place = holder.at({ id: 'unreadable', offset: () => offset });
    this.problems.push({ code: failure instanceof LimitError ? 'limit' : 'parse', message, place });
    return new UnreadableValue(holder);
  }
}

/** A field as a directive would name it: the same for every element of a list, and every row of a file. */
export function generalPath({ rows }: Document, keys: readonly Key[]): string {
  return pathText(keys.slice(rows ? 1 : 0).map((key) => (typeof key === 'number' ? EVERY_ELEMENT : key)));
}
