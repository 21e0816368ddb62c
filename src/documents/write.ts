import { decoderFor, encodingOf } from '../formats/decode.js';
import { type Data, memberOf } from '../model/data.js';
import { type Splice, withField } from '../model/mutant.js';
import { partitionPoint } from '../util/lines.js';
import type { Document } from './document.js';

/** The text of a file that would hold the document's record and its body. */
export function writeDocument({ format, record, rows, columns = [], text, bodyStart }: Document): string {
  const records = rows ? (record.data as Data[]) : [record.data];
  // A row cannot lack a cell, so removing a cell removes its column.
  const removed = columns.filter((name) => records.some((row) => memberOf(row, name) === undefined));
  const kept = records.map((row) => removed.reduce((rest, name) => withField(rest, [name], undefined), row));
  return format.fields?.write(kept, text.slice(bodyStart), columns) ?? text;
}

/** Applies splices, whose offsets are in the decoded text, to the bytes on disk. No other byte changes. */
export function spliceBytes(bytes: Buffer, splices: readonly Splice[], named?: string): Buffer {
  const { encoding, start: first } = encodingOf(bytes, named);
  const decodePiece = decoderFor(encoding, false);
  const original = decoderFor(encoding, false)(bytes.subarray(first), true);
  // The offset in the decoded text of each line feed that was a CRLF.
  const crlfOffsets = Array.from(original.matchAll(/\r\n/g), ({ index }, count) => index - count);
  let [position, decoded] = [first, 0];
  const advanceTo = (offset: number): number => {
    const wanted = offset + partitionPoint(crlfOffsets, (lineFeed) => lineFeed < offset);
    // No character is shorter than a byte, so this never reads too far.
    while (decoded < wanted && position < bytes.length) {
      const piece = bytes.subarray(position, position + Math.ceil((wanted - decoded) / 2));
      decoded += decodePiece(piece, false).length;
      position += piece.length;
    }
    return position;
  };
  const parts: Buffer[] = [];
  let from = 0;
  for (const { start, end, text } of splices.toSorted((a, b) => a.start - b.start)) {
    const lines = crlfOffsets.length > 0 ? text.replaceAll('\n', '\r\n') : text;
    parts.push(bytes.subarray(from, advanceTo(start)), encode(lines, encoding));
    from = advanceTo(end);
  }
  return Buffer.concat([...parts, bytes.subarray(from)]);
}

/** Node encodes only Unicode. In other encodings, a multi-byte character comes out wrong, and fails verification. */
function encode(text: string, encoding: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  if (/^[ -~]*$/.test(text)) return Buffer.from(text);
  const characters = Array.from({ length: 256 }, (_, byte) => decoderFor(encoding, false)(Buffer.of(byte), true));
  return Buffer.from(Array.from(text, (character) => Math.max(0, characters.indexOf(character))));
}
