import type { Data, Key } from '../model/data.js';
import { LimitError } from '../model/errors.js';
import type { Limits } from '../model/limits.js';
import type { Lines } from '../model/lines.js';
import { listed, show } from '../model/wording.js';

export class ParseError extends Error {
  constructor(
    message: string,
    readonly offset = 0,
  ) {
    super(message);
  }
}

/** Why a file, or one row of it, could not be read. */
export type ReadFailure = ParseError | LimitError;

export function isReadFailure(error: unknown): error is ReadFailure {
  return error instanceof ParseError || error instanceof LimitError;
}

/** Finds a field in the text, or the nearest thing holding it if it is absent. */
export type Locator = (keys: readonly Key[]) => number;

export interface RecordContent {
  readonly data: Data;
  readonly locate: Locator;
  /** Where the prose starts, in a format that has any. */
  readonly bodyStart?: number;
}

export interface RowsContent {
  readonly rows: readonly (Data | ParseError)[];
  readonly locate: Locator;
}

export type Content = RecordContent | RowsContent;

/** Takes text whose lines end in LF. Throws a `ReadFailure` when none of it can be used. */
export type Reader = (text: string, limits: Limits) => Content;

export interface Duplicate {
  readonly key: string;
  readonly firstOffset: number;
  readonly offset: number;
}

export function describeDuplicate({ key, firstOffset, offset }: Duplicate, lineAt: (offset: number) => number): string {
  const [first, again] = [lineAt(firstOffset), lineAt(offset)];
  return `${show(key)} (${first === again ? `twice on line ${first}` : `lines ${first} and ${again}`})`;
}

/** One error for all of them, since a file that does not parse gets a single finding. */
export function duplicatesError(duplicates: readonly Duplicate[], lines: Lines): ParseError {
  const described = duplicates.map((each) => describeDuplicate(each, (offset) => lines.positionAt(offset).line));
  const message = `duplicate ${described.length > 1 ? 'keys' : 'key'} ${listed(described, 'and', 10)}; keep only one`;
  return new ParseError(described.length > 1 ? `${message} of each` : message, duplicates[0]?.offset);
}

export function emptyFile(): ParseError {
  return new ParseError('the file is empty; write its content');
}

/** Refuses data that a model has wrapped in a Markdown code fence, as it would in a chat. */
export function refuseFence(text: string): void {
  const fence = /^\s*(?=```|~~~)/.exec(text);
  if (fence) throw new ParseError('the content is wrapped in a code fence; remove the ``` lines', fence[0].length);
}
