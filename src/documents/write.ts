import type { Data } from '../model/data.js';
import type { Splice } from '../model/mutant.js';
import { encodingOf } from './decode.js';
import type { Document } from './document.js';

/** The text of a file that would hold the document's record and its body. */
export function writeDocument({ format, record, rows, text, bodyStart }: Document): string {
  return format.fields?.write(rows ? (record.data as Data[]) : [record.data], text.slice(bodyStart)) ?? text;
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
