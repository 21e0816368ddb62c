import { isAscii, isUtf8 } from 'node:buffer';
import { partitionPoint } from '../model/lines.js';
import type { Slices } from '../sources/source.js';
import { ParseError } from './reader.js';

const RESAVE = 'save it as UTF-8';
const UTF8_MARK = Buffer.from([0xef, 0xbb, 0xbf]);

/** Carries the text as far as it could be decoded, so that the finding has a true line. */
export class EncodingError extends ParseError {
  constructor(
    message: string,
    readonly textBefore = '',
  ) {
    super(message, textBefore.length);
  }
}

/** Text without a byte order mark, in which every line ends in LF. */
export function decode(bytes: Buffer): string {
  const text = decodeAnyEncoding(bytes);
  if (text.includes('\0') && !hasUtf16Mark(bytes)) refuseNulls(text);
  return withLineFeeds(text);
}

/** As `decode`, for a file that is read in pieces of about `size` bytes. */
export function* decodePieces(slices: Slices, size: number): Generator<{ text: string; isLast: boolean }> {
  const head = Buffer.from(slices(0, 2));
  const utf16Mark = hasUtf16Mark(head) ? head : undefined;
  for (let start = 0, isLast = false; !isLast; ) {
    const bytes = slices(start, size);
    isLast = bytes.length < size;
    const piece = isLast ? bytes : bytes.subarray(0, safeEnd(bytes, utf16Mark));
    // With a mark in front, each piece reads as the file does, even if its own first bytes look like a mark.
    const mark = start === 0 || (!utf16Mark && isAscii(piece)) ? undefined : (utf16Mark ?? UTF8_MARK);
    yield { text: decode(mark ? Buffer.concat([mark, piece]) : piece), isLast };
    start += piece.length;
  }
}

/** An end that splits neither a CRLF nor a character of UTF-8. */
function safeEnd(bytes: Buffer, utf16Mark: Buffer | undefined): number {
  const { length } = bytes;
  if (utf16Mark)
    return bytes.readUInt16LE(length - 2) === (utf16Mark[0] === 0xff ? 0x0d : 0x0d00) ? length - 2 : length;
  let end = length - 1;
  while (end > length - 4 && (bytes.readUInt8(end) & 0xc0) === 0x80) end--;
  return bytes[end - 1] === 0x0d ? end - 1 : end;
}

/** The way back from what `decode` gave to the bytes that it was given. */
export function encodingOf(bytes: Buffer): { byteOffsetOf(offset: number): number; encode(text: string): Buffer } {
  const original = decodeAnyEncoding(bytes);
  const encoding = hasUtf16Mark(bytes) ? 'utf16le' : 'utf8';
  const markLength = bytes.length - Buffer.byteLength(original, encoding);
  // The offset in the decoded text of each line feed that was a CRLF.
  const shortened = Array.from(original.matchAll(/\r\n/g), ({ index }, count) => index - count);
  return {
    byteOffsetOf(offset) {
      const before = original.slice(0, offset + partitionPoint(shortened, (lineFeed) => lineFeed < offset));
      return markLength + Buffer.byteLength(before, encoding);
    },
    encode(text) {
      const encoded = Buffer.from(shortened.length > 0 ? text.replaceAll('\n', '\r\n') : text, encoding);
      return startsWith(bytes, 0xfe, 0xff) ? encoded.swap16() : encoded;
    },
  };
}

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

function startsWith(bytes: Buffer, ...start: number[]): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}

function hasUtf16Mark(bytes: Buffer): boolean {
  return startsWith(bytes, 0xff, 0xfe) || startsWith(bytes, 0xfe, 0xff);
}

function decodeAnyEncoding(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString('latin1');
  if (startsWith(bytes, 0xff, 0xfe, 0, 0) || startsWith(bytes, 0, 0, 0xfe, 0xff)) {
    throw new EncodingError(`the file is UTF-32; ${RESAVE}`);
  }
  if (hasUtf16Mark(bytes)) return decodeUtf16(bytes);
  const text = bytes.toString('utf8', startsWith(bytes, 0xef, 0xbb, 0xbf) ? 3 : 0);
  if (isUtf8(bytes) || text.includes('\0')) return text;
  const firstBad = text.indexOf('\ufffd');
  const endsInLeadByte = firstBad === text.length - 1 && /[\u0080-\uffff]/.test(text.slice(0, -1));
  const cause = endsInLeadByte ? 'it is cut off inside a character' : 'it looks like Windows-1252 or Latin-1';
  throw new EncodingError(`the file is not valid UTF-8: ${cause}; ${RESAVE}`, withLineFeeds(text.slice(0, firstBad)));
}

function decodeUtf16(bytes: Buffer): string {
  if (bytes.length % 2 === 1) throw new EncodingError(`the file is UTF-16, cut off inside a character; ${RESAVE}`);
  return (bytes[0] === 0xff ? bytes : Buffer.from(bytes).swap16()).toString('utf16le', 2);
}

function refuseNulls(text: string): never {
  if (/^(?:[^\0]\0){2}|^(?:\0[^\0]){2}/.test(text)) {
    throw new EncodingError(`the file looks like UTF-16 without a byte order mark; ${RESAVE}`);
  }
  const before = withLineFeeds(text.slice(0, text.indexOf('\0')));
  throw new EncodingError('the file holds a NUL byte, so it is binary and not UTF-8 text', before);
}
