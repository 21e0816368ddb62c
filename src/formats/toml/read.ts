import type * as Toml from 'toml-eslint-parser';
import { type Data, type DataObject, type Key, memberOf, setMember } from '../../model/data.js';
import { type Limits, tooDeep } from '../../model/limits.js';
import { cut, show } from '../../model/wording.js';
import { parseDecimal } from '../../numbers/decimal.js';
import { trimSpan } from '../../util/lines.js';
import {
  emptyFile,
  type FieldLocator,
  type FieldSpan,
  ParseError,
  type RecordContent,
  refuseFence,
} from '../reader.js';

type Holder = DataObject | Data[];

export function readToml(text: string, limits: Limits): RecordContent {
  refuseFence(text);
  if (text.trim() === '') throw emptyFile();
  const converter = new TomlConverter(text, limits.depth);
  return converter.convert(parse(text, limits.depth));
}

function parse(text: string, maxDepth: number): Toml.AST.TOMLTopLevelTable {
  const toml = require('toml-eslint-parser') as typeof Toml;
  try {
    return toml.parseTOML(text, { tomlVersion: '1.1' }).body[0];
  } catch (error) {
    if (error instanceof RangeError && /call stack/.test(error.message)) throw tooDeep(maxDepth, 0);
    if (!(error instanceof toml.ParseError)) throw error;
    const offset = Math.min(error.index, text.trimEnd().length - 1);
    const cause = error.message.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
    const advice = /^[^=]*=\s*[A-Za-z]/.test(text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset + 1))
      ? '; text needs quotes'
      : '';
    const found = /character$/.test(cause) ? ` ${show(text.charAt(offset))}` : '';
    throw new ParseError(`not valid TOML: ${cut(cause, 160)}${found}${advice}`, offset, offset + 1);
  }
}

/** Turns the syntax tree into data, noting where each field is. */
class TomlConverter {
  private readonly spans = new Map<Data, Map<Key, FieldSpan>>();

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  convert(top: Toml.AST.TOMLTopLevelTable): RecordContent {
    const data: DataObject = {};
    for (const node of top.body) {
      if (node.type === 'TOMLKeyValue') this.addPair(data, node, 1);
      else {
        const table = this.ensureTable(data, node.resolvedKey, spanOf(node), 1);
        for (const pair of node.body) this.addPair(table, pair, node.resolvedKey.length + 1);
      }
    }
    const whole = { ...trimSpan(this.text, { start: 0, end: this.text.length }), valueStart: 0 };
    const locate: FieldLocator = (keys) => {
      let [holder, span]: [Data, FieldSpan] = [data, whole];
      for (const key of keys) {
        span = this.spans.get(holder)?.get(key) ?? span;
        holder = memberOf(holder, key) ?? null;
      }
      return span;
    };
    return { data, locate };
  }

  /** Returns the table at the keys. Creates any missing table on the way, located at `span`. */
  private ensureTable(from: Holder, keys: readonly Key[], span: FieldSpan, depth: number): Holder {
    if (depth + keys.length > this.maxDepth) throw tooDeep(this.maxDepth, span.start);
    return keys.reduce<Holder>((holder, key, index) => {
      const inner = memberOf(holder, key) ?? (typeof keys[index + 1] === 'number' ? [] : {});
      if (memberOf(holder, key) === undefined) this.set(holder, key, inner, span);
      return inner as Holder;
    }, from);
  }

  private addPair(table: Holder, pair: Toml.AST.TOMLKeyValue, depth: number): void {
    const keys = pair.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
    const span = { ...spanOf(pair), valueStart: pair.value.range[0] };
    const holder = this.ensureTable(table, keys.slice(0, -1), span, depth);
    this.set(holder, keys.at(-1) as string, this.dataOf(pair.value, depth + keys.length), span);
  }

  private dataOf(node: Toml.AST.TOMLContentNode, depth: number): Data {
    if (node.type === 'TOMLValue') return this.scalarOf(node);
    if (depth > this.maxDepth) throw tooDeep(this.maxDepth, node.range[0]);
    const holder: Holder = node.type === 'TOMLArray' ? [] : {};
    if (node.type === 'TOMLInlineTable') for (const pair of node.body) this.addPair(holder, pair, depth);
    else
      for (const [index, item] of node.elements.entries())
        this.set(holder, index, this.dataOf(item, depth + 1), spanOf(item));
    return holder;
  }

  private scalarOf(node: Toml.AST.TOMLValue): Data {
    const [start, end] = node.range;
    const written = this.text.slice(start, end);
    if (node.kind === 'string' || node.kind === 'boolean') return node.value;
    if (node.kind === 'integer') return parseDecimal(String(node.bigint), start);
    // Dates stay text. So do inf and nan, which then fail every rule that wants a number.
    return node.kind === 'float' && /\d/.test(written) ? parseDecimal(written.replaceAll('_', ''), start) : written;
  }

  private set(holder: Holder, key: Key, data: Data, span: FieldSpan): void {
    setMember(holder, key, data);
    this.spans.set(holder, (this.spans.get(holder) ?? new Map()).set(key, span));
  }
}

function spanOf({ range: [start, end] }: Toml.AST.TOMLNode): FieldSpan {
  return { start, valueStart: start, end };
}
