import { type Data, type DataObject, setMember } from '../../model/data.js';
import { parseDecimal } from '../../numbers/decimal.js';
import { type Duplicate, ParseError } from '../reader.js';
import { explainSyntax } from './explain.js';
import { jsonc } from './library.js';

export interface ExactResult {
  readonly data: Data;
  readonly duplicates: readonly Duplicate[];
}

export interface JsonDialect {
  /** Allows comments and trailing commas. */
  readonly relaxed?: boolean;
  /** What messages call the text. The default is "file". */
  readonly unit?: string;
}

interface OpenContainer {
  readonly data: Data[] | DataObject;
  readonly keyOffsets?: Map<string, number>;
  key: string;
}

/** The slow, full parse: exact numbers, duplicate keys, and a ParseError that names the cause. */
export function parseExact(text: string, { relaxed = false, unit = 'file' }: JsonDialect): ExactResult {
  const { visit, printParseErrorCode } = jsonc();
  const top: Data[] = [];
  const open: OpenContainer[] = [{ data: top, key: '' }];
  const duplicates: Duplicate[] = [];
  const innermost = (): OpenContainer => open.at(-1) as OpenContainer;
  const add = (value: Data): void => {
    const { data, key } = innermost();
    if (Array.isArray(data)) data.push(value);
    else setMember(data, key, value);
  };
  const begin = (container: OpenContainer): void => {
    add(container.data);
    open.push(container);
  };

  visit(
    text,
    {
      onObjectBegin: () => begin({ data: {}, keyOffsets: new Map(), key: '' }),
      onArrayBegin: () => begin({ data: [], key: '' }),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key, offset, length) {
        const container = innermost();
        const firstOffset = container.keyOffsets?.get(key);
        if (firstOffset === undefined) container.keyOffsets?.set(key, offset);
        else duplicates.push({ key, firstOffset, offset, end: offset + length });
        container.key = key;
      },
      onLiteralValue(value: Data, offset, length) {
        add(typeof value === 'number' ? parseDecimal(text.slice(offset, offset + length), offset) : value);
      },
      onError(code, offset, length) {
        const fault = { name: printParseErrorCode(code), offset, length, depth: open.length - 1 };
        throw explainSyntax(text, fault, unit);
      },
    },
    { disallowComments: !relaxed, allowTrailingComma: relaxed },
  );
  if (top[0] === undefined) throw new ParseError(`the ${unit} holds no JSON value`);
  return { data: top[0], duplicates };
}
