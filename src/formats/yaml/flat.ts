import type { Data, DataObject, Key } from '../../model/data.js';
import { parseDecimal } from '../../numbers/decimal.js';
import type { FieldLocator, FieldSpan, RecordContent } from '../reader.js';

// Most frontmatter is lines of `key: value`. Reading such lines here saves the 4 ms of loading the YAML library.
// Anything else is left to the library, so this file never decides what is valid.

const KEY = /([A-Za-z][\w-]{0,99}):(?: +(\S.*?))? *(?:\n+|$)/y;
const ITEM = /( *- +)(\S.*?) *(?:\n+|$)/y;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const PLAIN = /^[A-Za-z\d](?!.*(?::(?: |$)| #))/;
const FLOW_LIST = /^\[(?:[A-Za-z\d][\w.-]*(?:, [A-Za-z\d][\w.-]*)*)?\]$/;
const DECIMAL = /^\d{1,20}(?:\.\d{1,20})?$/;
const OTHER_NUMBER = /^0[xo]|^[\d.]+(?:e[+-]?\d+)?$/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: text with control characters is left to the full parser
const UNUSUAL = /[\x00-\x09\x0b-\x1f\x7f-\xa0\u2028\u2029\ufeff]| {100}/;
const WORDS: ReadonlyMap<string, Data> = new Map<string, Data>([
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
  ...['null', 'Null', 'NULL'].map((word) => [word, null] as const),
]);

/** Where a field is, and where the elements of its list are. */
type Spans = Map<Key | undefined, { readonly field: FieldSpan; readonly items: FieldSpan[] }>;

function elementAt(start: number, { length }: string): FieldSpan {
  return { start, valueStart: start, end: start + length };
}

function scalarOf(text: string): Data | undefined {
  if (QUOTED.test(text)) return text.slice(1, -1);
  if (!PLAIN.test(text)) return undefined;
  if (DECIMAL.test(text)) return parseDecimal(text);
  if (OTHER_NUMBER.test(text)) return undefined;
  return WORDS.has(text) ? WORDS.get(text) : text;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** A map of one-line values and lists of them, from `start` to the end of the text. Undefined for any other YAML. */
export function readFlatYaml(text: string, start: number): RecordContent | undefined {
  if (start >= text.length || UNUSUAL.test(text)) return undefined;
  const data: DataObject = {};
  const spans: Spans = new Map();
  let end = start;
  for (let offset = start; offset < text.length; ) {
    const [line, key = '', written] = matchAt(KEY, text, offset) ?? [];
    if (line === undefined || spans.has(key)) return undefined;
    const items: FieldSpan[] = [];
    const list: (Data | undefined)[] = [];
    const [keyStart, lineEnd] = [offset, offset + line.replace(/[ \n]+$/, '').length];
    const isFlow = written !== undefined && FLOW_LIST.test(written);
    for (const { 0: item, index } of isFlow ? written.matchAll(/[\w.-]+/g) : []) {
      items.push(elementAt(offset + line.indexOf('[') + index, item));
      list.push(scalarOf(item));
    }
    offset += line.length;
    const first = written === undefined ? matchAt(ITEM, text, offset) : null;
    for (let item = first; item && item[1] === first?.[1]; item = matchAt(ITEM, text, offset)) {
      items.push(elementAt(offset + (item[1] as string).length, item[2] as string));
      list.push(scalarOf(item[2] as string));
      offset += item[0].length;
    }
    const value = isFlow || first ? (list as Data[]) : written === undefined ? null : scalarOf(written);
    if (value === undefined || list.includes(undefined)) return undefined;
    data[key] = value;
    const valueStart = first ? first.index + first[0].indexOf('-') : lineEnd - (written?.length ?? 0);
    end = (first && items.at(-1)?.end) || lineEnd;
    spans.set(key, { field: { start: keyStart, valueStart, end }, items });
  }
  const locate: FieldLocator = ([key, index]) => {
    const found = spans.get(key);
    const element = typeof index === 'number' ? found?.items[index] : undefined;
    return element ?? found?.field ?? { start, valueStart: start, end };
  };
  return { data, locate };
}
