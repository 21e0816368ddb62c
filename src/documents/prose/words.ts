import type { Section } from './section.js';
import { bareUrls } from './urls.js';

const WORD_BY_ITSELF = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const SEPARATOR = /[\s—]/;

/** Counts the pieces between white space or em dashes that hold a letter or digit. URLs are no words. */
export function countWords(text: string): number {
  let [count, from] = [0, 0];
  for (const { start, end } of bareUrls(text)) {
    count += countPieces(text.slice(from, start));
    from = end;
  }
  return count + countPieces(text.slice(from));
}

function countPieces(text: string): number {
  let count = 0;
  let isCounted = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.codePointAt(index) as number;
    const kind = code < 0x80 ? asciiKind(code) : otherKind(String.fromCodePoint(code));
    if (code > 0xffff) index++;
    if (kind === 'word' || (kind === 'letter' && !isCounted)) count++;
    if (kind !== 'other') isCounted = kind === 'letter';
  }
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
  if (WORD_BY_ITSELF.test(character)) return 'word';
  return LETTER_OR_DIGIT.test(character) ? 'letter' : 'other';
}

/** The words below a section's heading, without the sections in `except` and their headings. */
export function wordsIn(section: Section, except: readonly Section[] = []): number {
  const { text } = section.prose;
  let [count, from] = [0, section.start];
  for (const skipped of except.toSorted((a, b) => a.line - b.line)) {
    count += countWords(text.slice(from, skipped.heading?.start));
    from = Math.max(from, skipped.end);
  }
  return count + countWords(text.slice(from, section.end));
}
