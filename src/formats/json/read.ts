import { tryParseJson } from '../../model/json.js';
import type { Limits } from '../../model/limits.js';
import { Lines } from '../../util/lines.js';
import { duplicatesError, emptyFile, type RecordContent, refuseFence } from '../reader.js';
import { jsonLocator } from './locate.js';
import { type ExactResult, type JsonDialect, parseExact } from './parse-exact.js';
import { countKeys, scanJson } from './scan.js';

/** Uses `JSON.parse` when a quick scan shows that it loses nothing, and the exact parser otherwise. */
export function parseJson(text: string, maxDepth: number, dialect: JsonDialect = {}): ExactResult {
  const { keyCount, hasLongNumber } = scanJson(text, maxDepth);
  const data = hasLongNumber ? undefined : tryParseJson(text);
  if (data !== undefined && countKeys(data) === keyCount) return { data, duplicates: [] };
  if (text.trim() === '') throw emptyFile();
  refuseFence(text);
  return parseExact(text, dialect);
}

export function readJson(text: string, limits: Limits, dialect?: JsonDialect): RecordContent {
  const { data, duplicates } = parseJson(text, limits.depth, dialect);
  if (duplicates.length > 0) throw duplicatesError(duplicates, new Lines(text));
  return { data, locate: jsonLocator(text) };
}
