import type { Data, Key } from '../model/data.js';
import { listed, show } from '../model/wording.js';
import { LimitError, StacklessError } from '../util/errors.js';
import type { Lines, Span } from '../util/lines.js';

export class ParseError extends StacklessError {
  constructor(
    message: string,
    readonly offset = 0,
    /** The offset after the text at fault. */
    readonly end = offset,
  ) {
    super(message);
  }
}

/** The file cannot be read as text: it is binary, in another encoding, or a Git LFS pointer. */
export class NoTextError extends ParseError {}

/** Why a file, or one row of it, could not be read. */
export type ReadFailure = ParseError | LimitError;

export function isReadFailure(error: unknown): error is ReadFailure {
  return error instanceof ParseError || error instanceof LimitError;
}

/** From the start of a field's key to the end of its value. An element of a list has no key. */
export interface FieldSpan extends Span {
  readonly valueStart: number;
  /** Set for a cell. */
  readonly delimiter?: string;
  /** Set for a cell of a sheet, from 0. An empty cell at the end of a row has no text to tell it by. */
  readonly column?: number;
  /** Set if other fields come from the same text, as through a YAML alias. */
  readonly isShared?: boolean;
}

/** Finds a field in the text. For an absent field, finds its nearest holder. */
export type FieldLocator = (keys: readonly Key[]) => FieldSpan;

export const NO_FIELD: FieldSpan = { start: 0, valueStart: 0, end: 0 };

export function shiftField({ start, valueStart, end }: FieldSpan, distance: number): FieldSpan {
  return { start: start + distance, valueStart: valueStart + distance, end: end + distance };
}

interface AnyContent {
  /** Set if the file, as a source of `grounded`, has more than its records show. */
  asSource?(): RecordContent;
}

export interface RecordContent extends AnyContent {
  readonly data: Data;
  readonly locate: FieldLocator;
  /** Where the prose starts, in a format that has any. */
  readonly bodyStart?: number;
}

export interface RowsContent extends AnyContent {
  /** Set if the rows stand under a header. `locate([name])` finds a name in the header. */
  readonly columns?: readonly string[];
  /** Set if every cell is text. */
  readonly delimiter?: string;
  readonly rows: readonly (Data | ParseError)[];
  /** The line on which a row starts, in a format whose rows are lines. */
  lineOf?(row: number): number | undefined;
  readonly locate: FieldLocator;
}

/**
 * Reads the rows at the start of a part, which ends in a line feed unless `isLast`. The next part starts at the last
 * line feed within `length`. Returns undefined to ask for more text, but never when `isLast`.
 */
export type PartReader = (lines: Lines, isLast: boolean) => (RowsContent & { readonly length: number }) | undefined;

export type Content = RecordContent | RowsContent;

export interface Duplicate {
  readonly key: string;
  readonly firstOffset: number;
  readonly offset: number;
  /** The offset after the repeated key. */
  readonly end: number;
}

export function describeDuplicate({ key, firstOffset, offset }: Duplicate, lineAt: (offset: number) => number): string {
  const [first, again] = [lineAt(firstOffset), lineAt(offset)];
  return `${show(key)} (${first === again ? `twice on line ${first}` : `lines ${first} and ${again}`})`;
}

/** One error for all duplicates, since a file that does not parse gets a single finding. */
export function duplicatesError(duplicates: readonly Duplicate[], lines: Lines): ParseError {
  const described = duplicates.map((each) => describeDuplicate(each, (offset) => lines.positionAt(offset).line));
  const message = `duplicate ${described.length > 1 ? 'keys' : 'key'} ${listed(described, 'and', 10)}; keep only one`;
  return new ParseError(
    described.length > 1 ? `${message} of each` : message,
    duplicates[0]?.offset,
    duplicates[0]?.end,
  );
}

export function emptyFile(): ParseError {
  return new ParseError('the file is empty; write its content');
}

/** Refuses data that a model has wrapped in a Markdown code fence, as it would in a chat. */
export function refuseFence(text: string): void {
  const [line, lead] = /^(\s*)(?:```|~~~).*/.exec(text) ?? [];
  if (line)
    throw new ParseError('the content is wrapped in a code fence; remove the ``` lines', lead?.length, line.length);
}
