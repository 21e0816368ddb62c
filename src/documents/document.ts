import { RowPlace } from '../formats/csv/places.js';
import { EncodingError } from '../formats/decode.js';
import type { ExtractedText, Format, Locator } from '../formats/format.js';
import {
  type Content,
  type FieldSpan,
  isReadFailure,
  NO_FIELD,
  NoTextError,
  ParseError,
  type ReadFailure,
  type RowsContent,
} from '../formats/reader.js';
import { textFormat } from '../formats/text.js';
import { TextTreePlace } from '../formats/xml/places.js';
import { type Data, dataAt, type Key } from '../model/data.js';
import type { Limits } from '../model/limits.js';
import { EVERY_ELEMENT, pathText } from '../model/path.js';
import { type Origin, Place, type Problem } from '../model/place.js';
import { type Damage, ListValue, LocatedText, UnreadableValue, Value } from '../model/value.js';
import { cut } from '../model/wording.js';
import { Section } from '../prose/section.js';
import { LimitError } from '../util/errors.js';
import { Lines, type Position, type Span, shiftSpan } from '../util/lines.js';

const FOLDER: Format = { ...textFormat, name: 'folder', recordName: 'the folder', readProse: undefined };

/** Where a run of rows lies in a file that is read a part at a time. */
export interface FilePart {
  /** The place of the whole file. It belongs to the first part, which has the header. */
  readonly filePlace: Place | undefined;
  readonly firstRow: number;
  readonly firstLine: number;
  /** Where the part starts in the decoded text of the file. */
  readonly offset: number;
}

/** A file that has been read, or a folder: a record whose values know their place, and maybe prose. */
export class Document implements Origin {
  readonly place: Place;
  /** Why the file, or some of its rows, have no record. */
  readonly problems: Problem[] = [];
  /** Collects the problems that rules find later. Set by the run that opens the document. */
  problemSink: Set<readonly Problem[]> | undefined;
  readonly record: Value;
  /**
   * The records of a file that has several. A row that did not parse keeps its index here, but is left out of
   * `record`, which rules then cannot read.
   */
  readonly rows: readonly Value[] | undefined;
  readonly lines: Lines;
  /** What messages call a document that is not a file. */
  alias: string | undefined;
  isEarlier = false;
  /** Set if `text` was extracted from a file that has lines of its own. Positions are then in those. */
  original: ExtractedText['original'];
  private locator: Locator | undefined;
  private knownSource: Value | undefined;
  private parsedBody: Section | undefined;
  private knownUnreadable: UnreadableValue | undefined;

  constructor(
    readonly path: string,
    readonly format: Format,
    readonly text: string,
    private readonly content: Content | ReadFailure,
    private readonly limits: Limits,
    readonly part?: FilePart,
  ) {
    this.place = part?.filePlace ?? new (format.hasOnlyText ? TextTreePlace : Place)(this);
    this.lines = new Lines(text, part?.firstLine);
    if (isReadFailure(content)) {
      this.record = this.addUnreadable(content, this.place);
    } else if ('rows' in content) {
      const columns = content.columns && new Set(content.columns);
      const { firstRow } = this;
      this.rows = content.rows.map((row, position) => {
        const index = firstRow + position;
        const place = columns
          ? new RowPlace(this, this.place, index, columns, content.delimiter !== undefined)
          : new Place(this, this.place, index);
        return row instanceof ParseError ? this.addUnreadable(row, place) : new Value(row, place);
      });
      const readable = this.rows.filter((row) => !(row instanceof UnreadableValue));
      this.record = new ListValue(readable, this.place);
    } else {
      this.record = new Value(content.data, this.place);
    }
  }

  static folder(path: string, limits: Limits): Document {
    return new Document(path, FOLDER, '', { data: {}, locate: () => NO_FIELD }, limits);
  }

  get isFolder(): boolean {
    return this.format === FOLDER;
  }

  /** The document whose whole record is `value`, if there is one. */
  static of(value: Value): Document | undefined {
    const origin = value.place?.origin;
    return origin instanceof Document && origin.record === value ? origin : undefined;
  }

  get recordName(): string {
    return this.alias ?? this.format.recordName;
  }

  /** Set if the rows are cells under a header. */
  get columns(): readonly string[] | undefined {
    return 'columns' in this.content ? this.content.columns : undefined;
  }

  get delimiter(): string | undefined {
    return 'delimiter' in this.content ? this.content.delimiter : undefined;
  }

  /** The index of this part's first row within the whole file. */
  get firstRow(): number {
    return this.part?.firstRow ?? 0;
  }

  /** The line on which a row starts, in a format whose rows are lines. Much faster than the row's position. */
  lineOfRow(index: number): number | undefined {
    return (this.content as Partial<RowsContent>).lineOf?.(index - this.firstRow);
  }

  /** What is written at the keys, which count rows from the top of the file. */
  dataAt(keys: readonly Key[]): Data | undefined {
    return dataAt(this.data, this.withinPart(keys));
  }

  noteProblems(problems: readonly Problem[]): void {
    this.problemSink?.add(problems);
  }

  /** Stands in for the record, if the file or any of its rows cannot be read. */
  get unreadableRecord(): UnreadableValue | undefined {
    if (this.record instanceof UnreadableValue) return this.record;
    if (this.problems.length === 0 || this.knownUnreadable) return this.knownUnreadable;
    const { rows = [], place } = this;
    const { reason } = (rows.find((row) => row instanceof UnreadableValue) as UnreadableValue).damage;
    this.knownUnreadable = new UnreadableValue(place, { reason, parts: new ListValue(rows) });
    return this.knownUnreadable;
  }

  get isReadable(): boolean {
    return !isReadFailure(this.content);
  }

  /** The record as written. For a file of rows, this includes the rows that did not parse. */
  get data(): Data {
    return 'rows' in this.content ? (this.content.rows as Data[]) : this.record.data;
  }

  /** Where the prose starts, in a format that has any. */
  get bodyStart(): number | undefined {
    return 'bodyStart' in this.content ? this.content.bodyStart : undefined;
  }

  /** A copy with other data, without writing and parsing it. Its text and positions are still the old ones. */
  withData(data: Data): Document {
    const { path, format, text, content, limits, part } = this;
    if (isReadFailure(content)) return this;
    const changed =
      'rows' in content ? { ...content, rows: data as Data[] } : { ...content, data, asSource: undefined };
    const copy = new Document(path, format, text, changed, limits, part);
    copy.isEarlier = this.isEarlier;
    return copy;
  }

  /** The whole text as a value, so that a match has a line. */
  get source(): Value {
    return this.textFrom(0, 'source');
  }

  /** The prose as it is written. Undefined in a format that has none. */
  get bodyText(): Value | undefined {
    if (this.record instanceof UnreadableValue) this.record.refuse();
    return this.bodyStart === undefined ? undefined : this.textFrom(this.bodyStart, 'body');
  }

  /** The prose, parsed on first use. Undefined in a format that has none. Throws a SkipRule if the file is unreadable. */
  get body(): Section | undefined {
    if (this.record instanceof UnreadableValue) this.record.refuse();
    const start = this.bodyStart;
    if (start === undefined || !this.format.readProse) return undefined;
    if (!this.parsedBody) {
      const text = this.textFrom(start, 'body');
      this.parsedBody = Section.whole(this.format.readProse(text, this.limits), text.place);
    }
    return this.parsedBody;
  }

  spanOf(keys: readonly Key[]): FieldSpan {
    return isReadFailure(this.content) ? NO_FIELD : this.content.locate(this.withinPart(keys));
  }

  positionAt(offset: number): Position {
    return this.fileLines.positionAt(this.original?.offsetOf(offset) ?? offset);
  }

  /** The lines that positions refer to. */
  get fileLines(): Lines {
    return this.original?.lines ?? this.lines;
  }

  locationOf(span: Span): string | undefined {
    this.locator ??= this.format.locator?.(this.text);
    return this.locator?.(span);
  }

  /** Set if the file, as a source, has more than its record: all the sheets of a workbook, or whole sentences of XML. */
  get asSource(): Value | undefined {
    const whole = this.knownSource || isReadFailure(this.content) ? undefined : this.content.asSource?.();
    if (whole) this.knownSource = new Value(whole.data, this.place.at({ id: 'whole', span: whole.locate }));
    return this.knownSource;
  }

  private withinPart(keys: readonly Key[]): readonly Key[] {
    return this.part && typeof keys[0] === 'number' ? keys.with(0, keys[0] - this.firstRow) : keys;
  }

  /** The text gets a root place of its own, so that a finding on the record does not hide findings on the text. */
  private textFrom(start: number, id: string): LocatedText {
    const span = (): Span => ({ start: 0, end: this.text.trimEnd().length });
    const place = new Place(this, undefined, undefined, { id, name: this.alias ?? 'the document', span });
    return new LocatedText(this.text.slice(start), place, (inner) => shiftSpan(inner, start));
  }

  private addUnreadable(failure: ReadFailure, holder: Place): Value {
    const { message, offset } = failure;
    const end = failure instanceof ParseError ? failure.end : offset;
    const place = holder.at({ id: 'unreadable', span: () => ({ start: offset, end }) });
    const value = holder.key === undefined ? undefined : this.lines.textOf(this.positionAt(offset).line);
    this.problems.push({ code: failure instanceof LimitError ? 'limit' : 'parse', message, place, value });
    return new UnreadableValue(holder, this.damageOf(failure, holder));
  }

  private damageOf(failure: ReadFailure, { key }: Place): Damage {
    const [name, isRow] = [cut(this.path, 200), key !== undefined];
    const reason =
      failure instanceof LimitError ? `${name} exceeds a limit` : `${isRow ? 'a row of ' : ''}${name} does not parse`;
    const lossy = failure instanceof EncodingError ? failure.lossyText : undefined;
    if (lossy) return { reason, text: () => lossy, isGuessed: true };
    if (failure instanceof NoTextError || this.text.trim() === '') return { reason };
    return { reason, text: () => (typeof key === 'number' ? this.textOfBrokenRow(key, failure.offset) : this.text) };
  }

  /** A row of YAML spans several lines, and only the neighbouring rows show where it starts and ends. */
  private textOfBrokenRow(index: number, offset: number): string {
    if (this.lineOfRow(index) !== undefined) return this.lines.textOf(this.positionAt(offset).line);
    const isReadableRow = (row: Value): boolean => !(row instanceof UnreadableValue);
    const { rows = [] } = this;
    const [before, after] = [rows.slice(0, index).findLast(isReadableRow), rows.slice(index).find(isReadableRow)];
    return this.text.slice(before?.place?.span.end ?? 0, after?.place?.offset);
  }
}

/** A field as a directive would name it: the same for every element of a list, and every row of a file. */
export function generalPath({ rows }: Document, keys: readonly Key[]): string {
  return pathText(keys.slice(rows ? 1 : 0).map((key) => (typeof key === 'number' ? EVERY_ELEMENT : key)));
}
