import { type Data, isObject } from '../../model/data.js';
import { tooDeep } from '../../model/limits.js';
import { demandMemory } from '../../util/memory.js';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const COMMA = 0x2c;
const OPEN_LIST = 0x5b;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const ZERO = 0x30;
const NINE = 0x39;
const POINT = 0x2e;
/** Rough sizes of parsed JSON on the heap. */
const BYTES_PER_VALUE = 24;
const BYTES_PER_CONTAINER = 64;
const UNSIGNED_NUMBER = /[\d.]+(?:e[+-]?\d+)?/iy;

/** What `JSON.parse` cannot tell. */
interface JsonScan {
  /** If the text has more keys than the parsed value, a key is duplicated. */
  readonly keyCount: number;
  /** Whether some number may lose digits as a double. */
  readonly hasLongNumber: boolean;
}

/** One quick pass over JSON text, valid or not. Throws a LimitError if it is too deep or too large for memory. */
export function scanJson(text: string, maxDepth: number): JsonScan {
  let keyCount = 0;
  let depth = 0;
  let bytes = 0;
  let hasLongNumber = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < QUOTE) continue;
    if (code === QUOTE) index = closingQuote(text, index);
    else if (code === COLON) keyCount++;
    else if (code === COMMA) bytes += BYTES_PER_VALUE;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      bytes += BYTES_PER_CONTAINER;
      if (++depth > maxDepth) throw tooDeep(maxDepth, index);
    } else if (code >= ZERO && code <= NINE) {
      const end = endOfDigits(text, index);
      hasLongNumber ||= isLongNumber(text, index, end);
      index = end - 1;
    }
  }
  demandMemory(bytes + text.length);
  return { keyCount, hasLongNumber };
}

export function closingQuote(text: string, opening: number): number {
  for (let index = text.indexOf('"', opening + 1); index >= 0; index = text.indexOf('"', index + 1)) {
    let before = index - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((index - before) % 2 === 1) return index;
  }
  return text.length;
}

function endOfDigits(text: string, start: number): number {
  for (let index = start + 1; ; index++) {
    const code = text.charCodeAt(index);
    if (!(code === POINT || (code >= ZERO && code <= NINE))) return index;
  }
}

function isLongNumber(text: string, start: number, end: number): boolean {
  if (end - start <= 15 && text[end] !== 'e' && text[end] !== 'E') return false;
  UNSIGNED_NUMBER.lastIndex = start;
  const written = UNSIGNED_NUMBER.exec(text)?.[0];
  return String(Number(written)) !== written;
}

export function countKeys(data: Data): number {
  let count = 0;
  if (Array.isArray(data)) {
    for (const item of data) if (typeof item === 'object') count += countKeys(item);
  } else if (isObject(data)) {
    for (const key in data) count += typeof data[key] === 'object' ? 1 + countKeys(data[key]) : 1;
  }
  return count;
}
