import type { Data } from '../model/data.js';
import { memberOf } from '../model/data.js';
import type { Splice } from '../model/mutant.js';
import { withField } from '../model/mutant.js';
import { encodingOf } from './decode.js';
import type { Document } from './document.js';

/** The text of a file that would hold the document's record and its body. */
export function writeDocument({ format, record, rows, columns = [], text, bodyStart }: Document): string {
  const records = rows ? (record.data as Data[]) : [record.data];
  // A row cannot lack a cell, so taking one away takes away its column.
  const removed = columns.filter((name) => records.some((row) => memberOf(row, name) === undefined));
  const kept = records.map((row) => removed.reduce((rest, name) => withField(rest, [name], undefined), row));
  return format.fields?.write(kept, text.slice(bodyStart), columns) ?? text;
}

/** Applies splices, which are placed in the decoded text, to the bytes on disk. No other byte changes. */
export function spliceBytes(bytes: Buffer, splices: readonly Splice[]): Buffer {
  const { byteOffsetOf, encode } = encodingOf(bytes);
  const parts: Buffer[] = [];
  let from = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    parts.push(bytes.subarray(from, byteOffsetOf(start)), encode(text));
    from = byteOffsetOf(end);
  }
  return Buffer.concat([...parts, bytes.subarray(from)]);
}
