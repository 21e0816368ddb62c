import type { Span } from '../util/lines.js';
import type { Prose } from './prose.js';
import type { Section } from './section.js';
import { bareUrlsIn } from './urls.js';

const SEPARATOR = /[\s—]/;
/** Thai, Lao, Burmese and Khmer have no spaces between words. Runs are capped, since Node's segmenter is quadratic. */
const UNSPACED_RUN = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{1,2000}/y;

/** Counts the pieces between white space or em dashes that hold a letter or digit. URLs do not count. */
function countWords(prose: Prose, span: Span): number {
  let [count, from] = [0, span.start];
  for (const { start, end } of bareUrlsIn(prose, span)) {
    count += countPieces(prose.text, from, start);
    from = end;
  }
  return count + countPieces(prose.text, from, span.end);
}

function countPieces(text: string, start: number, end: number): number {
  let count = 0;
  let isCounted = false;
  for (let index = start; index < end; index++) {
    let code = text.charCodeAt(index);
    if (code >= 0x61 && code <= 0x7a && isCounted) continue;
    if (code >= 0xd800) code = text.codePointAt(index) as number;
    const run = code >= 0xe00 && code < 0x1800 ? unspacedRunAt(text, index, end) : '';
    if (run !== '') {
      count += countSegments(run);
      index += run.length - 1;
      isCounted = false;
      continue;
    }
    const kind = code < 0x80 ? asciiKind(code) : otherKind(String.fromCodePoint(code));
    if (code > 0xffff) index++;
    if (kind === 'word' || (kind === 'letter' && !isCounted)) count++;
    if (kind !== 'other') isCounted = kind === 'letter';
  }
  return count;
}

function unspacedRunAt(text: string, index: number, end: number): string {
  UNSPACED_RUN.lastIndex = index;
  return UNSPACED_RUN.exec(text)?.[0].slice(0, end - index) ?? '';
}

let segmenter: Intl.Segmenter | undefined;

function countSegments(run: string): number {
  segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
  let count = 0;
  for (const { isWordLike } of segmenter.segment(run)) if (isWordLike) count++;
  return count;
}

type CharacterKind = 'separator' | 'letter' | 'word' | 'other';

function asciiKind(code: number): CharacterKind {
  if (code <= 0x20) return 'separator';
  const lowered = code | 0x20;
  return (lowered >= 0x61 && lowered <= 0x7a) || (code >= 0x30 && code <= 0x39) ? 'letter' : 'other';
}

function otherKind(character: string): CharacterKind {
  if (SEPARATOR.test(character)) return 'separator';
  // Unicode classes take a millisecond to compile, and dashes, quotes and arrows need none.
  if (/[\u2010-\u2027\u2190-\u22ff£€·×]/.test(character)) return 'other';
  if (/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u.test(character)) return 'word';
  return /[\p{L}\p{N}]/u.test(character) ? 'letter' : 'other';
}

/** The words below a section's heading, without the sections in `except` and their headings. */
export function wordsIn(section: Section, except: readonly Section[] = []): number {
  const { prose } = section;
  let [count, from] = [0, section.start];
  for (const skipped of except.toSorted((a, b) => a.line - b.line)) {
    count += countWords(prose, { start: from, end: skipped.heading?.start ?? from });
    from = Math.max(from, skipped.end);
  }
  return count + countWords(prose, { start: from, end: section.end });
}
