import type { Data } from '../model/data.js';
import type { Limits } from '../model/limits.js';
import type { Splice } from '../model/mutant.js';
import type { Value } from '../model/value.js';
import type { DecimalMark } from '../numbers/grammar.js';
import type { Prose } from '../prose/prose.js';
import type { Lines, Span } from '../util/lines.js';
import type { Content, FieldSpan, PartReader } from './reader.js';

/** Everything that differs between file formats. All text has LF line ends. */
export interface Format {
  /** As in an entry's `format`. */
  readonly name: string;
  readonly extensions: readonly string[];
  readonly sizeLimit: 'data_mb' | 'text_mb';
  /** What messages call the record. */
  readonly recordName: string;
  /** Whether one file holds several records. */
  readonly rows: 'never' | 'sometimes' | 'always';
  /** For syntax highlighting. */
  readonly language?: string;
  /** Set if the text that `read` takes is not the file's own. Throws a `ReadFailure`. */
  extract?(bytes: Buffer, limits: Limits, encoding: string | undefined): ExtractedText;
  /** Matches where a file names its own encoding, with that name as its group. */
  readonly declaration?: RegExp;
  /** The file has no text but what is extracted. */
  readonly isBinary?: true;
  /** No fix may change the file. */
  readonly isReadOnly?: true;
  /** Every value is a cell: text, until `types` declares otherwise. */
  readonly hasOnlyText?: true;
  /** Set if people know a place in the file by something other than its line. */
  locator?(text: string): Locator;
  /** Set if a file has sheets. Returns the format that reads one of them. */
  withSheet?(name: string): Format;
  /** Throws a `ReadFailure` when none of the text can be used. */
  read(text: string, limits: Limits, path: string): Content;
  /** Set if a file can be read a part at a time. Each file needs a reader of its own. */
  partReader?(limits: Limits): PartReader;
  /** Set if the values are text cells under a header. Returns the format with an entry's `csv` options applied. */
  withOptions?(options: CsvOptions): Format;
  /** Set if the format has prose. */
  readProse?(body: Value, limits: Limits): Prose;
  /** Set if the prose is just the source text of the data, which rules may search. */
  readonly isDataOnly?: true;
  /** From the entries that match the file. See `withReading`. */
  readonly encoding?: string | undefined;
  readonly decimal?: DecimalMark | undefined;
  /** Set if the format has fields. */
  readonly fields?: FieldWriter;
}

export interface ExtractedText {
  readonly text: string;
  /** Set if the file has lines of its own. */
  readonly original?: { readonly lines: Lines; offsetOf(extracted: number): number };
}

/** Names a span of the text, as in `page 2`. */
export type Locator = (span: Span & Pick<FieldSpan, 'column'>) => string | undefined;

/** The keys of an entry that say how its files are read. They apply to every rule that reads the files. */
export interface Reading {
  readonly format?: Format | undefined;
  readonly csv?: CsvOptions | undefined;
  readonly sheet?: string | undefined;
  readonly encoding?: string | undefined;
  readonly decimal?: DecimalMark | undefined;
}

/** The `csv` of an entry. */
export interface CsvOptions {
  readonly delimiter?: string | undefined;
  /** The names of the columns, in a file that has no header. */
  readonly columns?: readonly string[] | undefined;
  /** How many lines stand above the header. */
  readonly skip?: number | undefined;
}

interface FieldWriter {
  /** A whole file, from its records and the text of its prose. `header` is for a table that has no rows left. */
  write(records: readonly Data[], body: string, header?: readonly string[]): string;
  /** The splice that replaces a scalar, in the same style. Undefined if anything else would change too. */
  edit?(text: string, field: FieldSpan, scalar: Data): Splice | undefined;
  /** Ends the advice to add a top-level field: " to the frontmatter". */
  whereToAdd?(text: string): string;
}
