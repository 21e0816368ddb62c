import type { Data } from '../../model/data.js';
import type { Limits } from '../../model/limits.js';
import { quietly } from '../../util/errors.js';
import { Lines } from '../../util/lines.js';
import { duplicatesError, emptyFile, type RecordContent, refuseFence } from '../reader.js';
import { jsonLocator } from './locate.js';
import { type ExactResult, type JsonDialect, parseExact } from './parse-exact.js';
import type { JsonScan } from './scan.js';
import { countKeys, isSurelyExact, scanJson } from './scan.js';

const MAX_UNSCANNED_LENGTH = 250_000;
/** Random, so that no text can hold it on purpose. */
const SEPARATOR = 1e8 + Math.floor(Math.random() * 9e8);

/** Uses `JSON.parse` when a quick scan shows that it loses nothing, and the exact parser otherwise. */
export function parseJson(text: string, maxDepth: number, dialect: JsonDialect = {}): ExactResult {
  // A long text is scanned first, since it might not fit in memory once it is parsed.
  const scan = text.length > MAX_UNSCANNED_LENGTH ? scanJson(text, maxDepth) : undefined;
  const data = scan?.hasLongNumber ? undefined : parseNatively(text);
  if (!scan && data !== undefined && isSurelyExact(text, data, maxDepth)) return { data, duplicates: [] };
  if (agrees(scan ?? scanJson(text, maxDepth), data)) return { data, duplicates: [] };
  if (text.trim() === '') throw emptyFile();
  refuseFence(text);
  return parseExact(text, dialect);
}

/**
 * Parses many short texts in one call, which takes a quarter less time. `whole` holds them all, and white space.
 * Undefined unless each is one value that `JSON.parse` reads exactly.
 */
export function parseEach(texts: readonly string[], whole: string, maxDepth: number): Data[] | undefined {
  if (whole.length > MAX_UNSCANNED_LENGTH) return undefined;
  // Only if every separator comes out at the top has no value run over from one text into the next.
  const all = parseNatively(`[${texts.join(`,${SEPARATOR},\n`)}]`) as Data[] | undefined;
  if (all?.length !== 2 * texts.length - 1 || all.some((item, index) => index % 2 === 1 && item !== SEPARATOR))
    return undefined;
  const values = all.filter((_, index) => index % 2 === 0);
  const isExact =
    isSurelyExact(whole, values, maxDepth + 1) || quietly(() => agrees(scanJson(whole, maxDepth), values));
  return isExact ? values : undefined;
}

function agrees({ keyCount, hasLongNumber }: JsonScan, data: Data | undefined): data is Data {
  return data !== undefined && !hasLongNumber && countKeys(data) === keyCount;
}

function parseNatively(text: string): Data | undefined {
  try {
    return JSON.parse(text) as Data;
  } catch {
    return undefined;
  }
}

export function readJson(text: string, limits: Limits, dialect?: JsonDialect): RecordContent {
  const { data, duplicates } = parseJson(text, limits.depth, dialect);
  if (duplicates.length > 0) throw duplicatesError(duplicates, new Lines(text));
  return { data, locate: jsonLocator(text) };
}
