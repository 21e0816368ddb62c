import type { Alias, ParsedNode, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { type Data, type DataObject, isObject, type Key, memberOf, setMember } from '../../model/data.js';
import { parseDecimal } from '../../model/decimal.js';
import { LimitError } from '../../model/errors.js';
import { tooDeep } from '../../model/limits.js';
import { MAX_DIGITS, tooManyDigits } from '../../model/number.js';
import { cut } from '../../model/wording.js';
import { type Duplicate, type Locator, ParseError } from '../reader.js';
import { yaml } from './library.js';

interface Anchored {
  readonly data: Data;
  /** How many values it stands for, and how deep they nest, once its own aliases are expanded. */
  readonly size: number;
  readonly height: number;
}

const LEAST_EXPANSION_ALLOWED = 1_000_000;

/** Turns one document's nodes into data, noting where each field is. An alias shares the data of its anchor. */
export class YamlConverter {
  readonly duplicates: Duplicate[] = [];
  private readonly library = yaml();
  private readonly offsets = new Map<Data, Map<Key, number>>();
  private readonly anchors = new Map<string, Anchored | 'open'>();
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly textLength: number,
    private readonly maxDepth: number,
  ) {}

  locator(root: Data, start: number): Locator {
    return (keys) => {
      let [data, offset] = [root, start];
      for (const key of keys) {
        offset = this.offsets.get(data)?.get(key) ?? offset;
        data = memberOf(data, key) ?? null;
      }
      return offset;
    };
  }

  convert(node: ParsedNode | null, depth = 0): Data {
    if (node === null) return null;
    if (this.library.isAlias(node)) return this.expand(node, depth);
    if (!node.anchor) return this.convertValue(node, depth);
    const [sizeBefore, deepestBefore] = [this.size, this.deepest];
    this.anchors.set(node.anchor, 'open');
    this.deepest = depth;
    const data = this.convertValue(node, depth);
    this.anchors.set(node.anchor, { data, size: this.size - sizeBefore, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepestBefore);
    return data;
  }

  private expand({ source: name, range: [offset] }: Alias.Parsed, depth: number): Data {
    const anchored = this.anchors.get(name);
    if (!anchored) throw new ParseError(`*${cut(name)} names no anchor; if it is text, quote it`, offset);
    const most = Math.max(LEAST_EXPANSION_ALLOWED, this.textLength * 2);
    if (anchored === 'open' || this.size + anchored.size > most) {
      throw new LimitError(`the YAML aliases expand to more than ${most} values; write the data out`, offset);
    }
    this.size += anchored.size;
    this.reach(depth + anchored.height, offset);
    return anchored.data;
  }

  private reach(depth: number, offset: number): void {
    if (depth > this.maxDepth) throw tooDeep(this.maxDepth, offset);
    this.deepest = Math.max(this.deepest, depth);
  }

  private convertValue(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Data {
    this.size++;
    if (this.library.isScalar(node)) return scalarData(node);
    this.reach(depth + 1, node.range[0]);
    return this.library.isMap(node) ? this.convertMap(node, depth + 1) : this.convertList(node, depth + 1);
  }

  private convertList(node: YAMLSeq.Parsed, depth: number): Data {
    const list = node.items.map((item) => this.convert(item, depth));
    this.offsets.set(list, new Map(node.items.map((item, index) => [index, item.range[0]])));
    return list;
  }

  private convertMap(node: YAMLMap.Parsed, depth: number): Data {
    const object: DataObject = {};
    const offsets = new Map<Key, number>();
    const merged: DataObject[] = [];
    for (const { key: keyNode, value } of node.items) {
      const offset = keyNode.range[0];
      const key = this.keyText(keyNode, depth);
      const data = this.convert(value, depth);
      if (key === '<<' && this.library.isScalar(keyNode) && keyNode.type === 'PLAIN') {
        merged.push(...mergeSources(data, offset));
        continue;
      }
      const firstOffset = offsets.get(key);
      if (firstOffset === undefined) offsets.set(key, offset);
      else this.duplicates.push({ key, firstOffset, offset });
      setMember(object, key, data);
    }
    for (const source of merged) {
      for (const [key, offset] of this.offsets.get(source) ?? []) {
        if (offsets.has(key)) continue;
        offsets.set(key, offset);
        setMember(object, key, memberOf(source, key));
      }
    }
    this.offsets.set(object, offsets);
    return object;
  }

  private keyText(node: ParsedNode, depth: number): string {
    const data = this.convert(node, depth);
    if (typeof data === 'string') return data;
    if (this.library.isScalar(node)) return node.source;
    throw new ParseError('a key must be text, not a list or map; if the brackets are text, quote it', node.range[0]);
  }
}

function mergeSources(data: Data, offset: number): DataObject[] {
  const sources = Array.isArray(data) ? data : [data];
  if (!sources.every(isObject)) throw new ParseError('"<<" merges a map or a list of maps, such as *name', offset);
  return sources;
}

function scalarData({ value, source, range: [offset] }: Scalar.Parsed): Data {
  if (typeof value !== 'number') return typeof value === 'boolean' || value === null ? value : String(value);
  if (/^0[xo]/.test(source)) {
    if (source.length > MAX_DIGITS) throw tooManyDigits(offset);
    return parseDecimal(BigInt(source).toString(), offset);
  }
  // .inf and .nan are no decimals. As text they fail every rule that wants a number.
  return /\d/.test(source) ? parseDecimal(source, offset) : source;
}
