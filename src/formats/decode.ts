import { isAscii } from 'node:buffer';
import type { Slices } from '../files/source.js';
import { NoTextError } from './reader.js';

const ADVICE = 'save it as UTF-8, or name its encoding in its entry, as in encoding: windows-1252';

/** A byte order mark wins over the encoding that an entry names. */
const MARKS = [
  { encoding: 'utf-8', bytes: [0xef, 0xbb, 0xbf] },
  { encoding: 'utf-16le', bytes: [0xff, 0xfe] },
  { encoding: 'utf-16be', bytes: [0xfe, 0xff] },
];

/** Carries the text as far as it could be decoded, so that the finding has a true line. */
export class EncodingError extends NoTextError {
  constructor(
    message: string,
    readonly textBefore: string,
    /** The piece that failed, with whatever is not valid in it replaced. Undefined if it is binary. */
    readonly lossyText?: string,
  ) {
    super(message, textBefore.length);
  }
}

/** The encoding of a file, and where its text starts. */
export function encodingOf(head: Buffer, named = 'utf-8'): { encoding: string; start: number } {
  const mark = MARKS.find(({ bytes }) => bytes.every((byte, index) => head[index] === byte));
  return { encoding: mark?.encoding ?? named, start: mark?.bytes.length ?? 0 };
}

/** Decodes a file piece by piece, and keeps its line ends. */
export function decoderFor(encoding: string, fatal = true): (piece: Buffer, isLast: boolean) => string {
  const decoder = new TextDecoder(encoding, { fatal, ignoreBOM: true });
  // Outside a stream, Node reads windows-1252 as Latin-1, and loses the euro sign.
  return (piece, isLast) =>
    encoding === 'utf-8'
      ? decoder.decode(piece, { stream: !isLast })
      : decoder.decode(piece, { stream: true }) + (isLast ? decoder.decode() : '');
}

/** Text without a byte order mark, in which every line ends in LF. */
export function decode(bytes: Buffer, named?: string): string {
  const [whole] = decodePieces((start, length) => bytes.subarray(start, start + length), bytes.length + 3, named);
  return whole?.text ?? '';
}

/** As `decode`, for a file that is read in pieces of `size` bytes. */
export function* decodePieces(
  slices: Slices,
  size: number,
  named?: string,
): Generator<{ text: string; isLast: boolean }> {
  const { encoding, start: first } = encodingOf(slices(0, 3), named);
  let decodePiece: ReturnType<typeof decoderFor> | undefined;
  let [heldBack, isAtCharacter] = ['', true];
  for (let start = first, isLast = false; !isLast; start += size) {
    const bytes = slices(start, size);
    isLast = bytes.length < size;
    let text = heldBack;
    try {
      // ASCII is most of all large files, and several times quicker this way.
      if (encoding === 'utf-8' && isAtCharacter && isAscii(bytes)) text += bytes.toString('latin1');
      else {
        decodePiece ??= decoderFor(encoding);
        text += decodePiece(bytes, isLast);
      }
    } catch {
      const lenient = decoderFor(encoding, false);
      for (let at = first; at < start; at += size) lenient(slices(at, size), false);
      const lossy = withoutNul(text + lenient(bytes, isLast));
      const [before = ''] = lossy.split('\ufffd', 1);
      throw new EncodingError(
        `the file is not valid ${encoding.toUpperCase()}; ${ADVICE}`,
        withLineFeeds(before),
        lossy,
      );
    }
    isAtCharacter = (bytes.at(-1) ?? 0) < 0x80;
    heldBack = !isLast && text.endsWith('\r') ? '\r' : '';
    yield { text: withLineFeeds(withoutNul(heldBack ? text.slice(0, -1) : text)), isLast };
  }
}

function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

function withoutNul(text: string): string {
  const nul = text.indexOf('\0');
  if (nul < 0) return text;
  const message =
    'the file holds a NUL byte, so it is binary, UTF-32, or UTF-16 with no byte order mark; if it is text, save it as UTF-8, or set encoding in its entry';
  throw new EncodingError(message, withLineFeeds(text.slice(0, nul)));
}
