import type { Data, DataObject, Key } from '../../model/data.js';
import { parseDecimal } from '../../model/decimal.js';
import type { Locator, RecordContent } from '../reader.js';

// Most frontmatter is lines of `key: value`, which this reads some thirty times as fast as the full parser.
// It gives up on anything else, so it never decides what is valid.

const KEY = /([A-Za-z][\w-]{0,99}):(?: +(\S.*?))? *(?:\n+|$)/y;
const ITEM = /( *- +)(\S.*?) *(?:\n+|$)/y;
const QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const PLAIN = /^[A-Za-z\d](?!.*(?::(?: |$)| #))/;
const FLOW_LIST = /^\[(?:[A-Za-z\d][\w.-]*(?:, [A-Za-z\d][\w.-]*)*)?\]$/;
const DECIMAL = /^\d{1,20}(?:\.\d{1,20})?$/;
const OTHER_NUMBER = /^0[xo]|^[\d.]+(?:e[+-]?\d+)?$/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the full parser must judge them
const UNUSUAL = /[\x00-\x09\x0b-\x1f\x7f-\xa0\u2028\u2029\ufeff]| {100}/;
const WORDS: ReadonlyMap<string, Data> = new Map<string, Data>([
  ...['true', 'True', 'TRUE'].map((word) => [word, true] as const),
  ...['false', 'False', 'FALSE'].map((word) => [word, false] as const),
  ...['null', 'Null', 'NULL'].map((word) => [word, null] as const),
]);

/** Where a key is, and where the elements of its list are. */
type Offsets = Map<Key | undefined, { readonly key: number; readonly items: number[] }>;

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
  const offsets: Offsets = new Map();
  for (let offset = start; offset < text.length; ) {
    const [line, key = '', written] = matchAt(KEY, text, offset) ?? [];
    if (line === undefined || offsets.has(key)) return undefined;
    const items: number[] = [];
    const list: (Data | undefined)[] = [];
    offsets.set(key, { key: offset, items });
    const isFlow = written !== undefined && FLOW_LIST.test(written);
    for (const { 0: item, index } of isFlow ? written.matchAll(/[\w.-]+/g) : []) {
      items.push(offset + line.indexOf('[') + index);
      list.push(scalarOf(item));
    }
    offset += line.length;
    const first = written === undefined ? matchAt(ITEM, text, offset) : null;
    for (let item = first; item && item[1] === first?.[1]; item = matchAt(ITEM, text, offset)) {
      items.push(offset + (item[1] as string).length);
      list.push(scalarOf(item[2] as string));
      offset += item[0].length;
    }
    const value = isFlow || first ? (list as Data[]) : written === undefined ? null : scalarOf(written);
    if (value === undefined || list.includes(undefined)) return undefined;
    data[key] = value;
  }
  const locate: Locator = ([key, index]) => {
    const found = offsets.get(key);
    return (typeof index === 'number' ? found?.items[index] : undefined) ?? found?.key ?? start;
  };
  return { data, locate };
}
