import type { Alias, ParsedNode, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { type Data, type DataObject, isObject, type Key, memberOf, setMember } from '../../model/data.js';
import { tooDeep } from '../../model/limits.js';
import { cut } from '../../model/wording.js';
import { parseDecimal } from '../../numbers/decimal.js';
import { MAX_DIGITS, tooManyDigits } from '../../numbers/exact.js';
import { LimitError } from '../../util/errors.js';
import { type Duplicate, type FieldLocator, ParseError } from '../reader.js';
import { yaml } from './library.js';

interface Anchored {
  readonly data: Data;
  /** How many values the anchor stands for, and how deep they nest, with its own aliases expanded. */
  readonly size: number;
  readonly height: number;
}

/** The nodes of a field. An element of a list has no key, and a key may have no value. */
interface Member {
  readonly key?: ParsedNode;
  readonly value: ParsedNode | null;
}

const MIN_EXPANSION_LIMIT = 1_000_000;

/** Turns one document's nodes into data, noting where each field is. An alias shares the data of its anchor. */
export class YamlConverter {
  readonly duplicates: Duplicate[] = [];
  private readonly library = yaml();
  private readonly members = new Map<Data, Map<Key, Member>>();
  private readonly anchors = new Map<string, Anchored | 'open'>();
  /** Data that an alias repeats, and members that a merge key copies. */
  private readonly shared = new Set<Data | Member>();
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  locator(root: Data, rootNode: ParsedNode | null): FieldLocator {
    return (keys) => {
      let [data, member]: [Data, Member] = [root, { value: rootNode }];
      let isShared = false;
      for (const key of keys) {
        isShared ||= this.shared.has(data);
        member = this.members.get(data)?.get(key) ?? member;
        isShared ||= this.shared.has(member);
        data = memberOf(data, key) ?? null;
      }
      const start = (member.key ?? member.value)?.range[0] ?? 0;
      let end = this.endOf(member);
      // Not `trimEnd`: in YAML, a space such as U+3000 is part of the value.
      while (end > start && ' \t\n'.includes(this.text.charAt(end - 1))) end--;
      return { start, valueStart: Math.min(end, member.value?.range[0] ?? end), end, ...(isShared && { isShared }) };
    };
  }

  /** The range of an indented list or map includes trailing comments, so its last member gives the end. */
  private endOf({ key, value }: Member): number {
    if (!value) return key?.range[1] ?? 0;
    const last = this.library.isCollection(value) && !value.flow ? value.items.at(-1) : undefined;
    if (!last) return value.range[1];
    return this.endOf(this.library.isPair(last) ? (last as Member) : { value: last as ParsedNode });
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

  private expand({ source: name, range: [offset, end] }: Alias.Parsed, depth: number): Data {
    const anchored = this.anchors.get(name);
    if (!anchored) throw new ParseError(`*${cut(name)} names no anchor; if it is text, quote it`, offset, end);
    const limit = Math.max(MIN_EXPANSION_LIMIT, this.text.length * 2);
    if (anchored === 'open' || this.size + anchored.size > limit) {
      throw new LimitError(`the YAML aliases expand to more than ${limit} values; write the data out`, offset);
    }
    this.shared.add(anchored.data);
    this.size += anchored.size;
    this.recordDepth(depth + anchored.height, offset);
    return anchored.data;
  }

  private recordDepth(depth: number, offset: number): void {
    if (depth > this.maxDepth) throw tooDeep(this.maxDepth, offset);
    this.deepest = Math.max(this.deepest, depth);
  }

  private convertValue(node: Exclude<ParsedNode, Alias.Parsed>, depth: number): Data {
    this.size++;
    if (this.library.isScalar(node)) return scalarData(node);
    this.recordDepth(depth + 1, node.range[0]);
    return this.library.isMap(node) ? this.convertMap(node, depth + 1) : this.convertList(node, depth + 1);
  }

  private convertList(node: YAMLSeq.Parsed, depth: number): Data {
    const list = node.items.map((item) => this.convert(item, depth));
    this.members.set(list, new Map(node.items.map((value, index) => [index, { value }])));
    return list;
  }

  private convertMap(node: YAMLMap.Parsed, depth: number): Data {
    const object: DataObject = {};
    const members = new Map<Key, Member>();
    const merged: DataObject[] = [];
    for (const pair of node.items) {
      const { key: keyNode, value } = pair;
      const [offset, end] = keyNode.range;
      const key = this.keyText(keyNode, depth);
      const data = this.convert(value, depth);
      if (key === '<<' && this.library.isScalar(keyNode) && keyNode.type === 'PLAIN') {
        merged.push(...mergeSources(data, offset));
        continue;
      }
      const firstOffset = members.get(key)?.key?.range[0];
      if (firstOffset === undefined) members.set(key, pair);
      else this.duplicates.push({ key, firstOffset, offset, end });
      setMember(object, key, data);
    }
    for (const source of merged) {
      for (const [key, member] of this.members.get(source) ?? []) {
        if (members.has(key)) continue;
        members.set(key, member);
        this.shared.add(member);
        setMember(object, key, memberOf(source, key));
      }
    }
    this.members.set(object, members);
    return object;
  }

  private keyText(node: ParsedNode, depth: number): string {
    const data = this.convert(node, depth);
    if (typeof data === 'string') return data;
    if (this.library.isScalar(node)) return node.source;
    throw new ParseError(
      'a key must be text, not a list or map; if the brackets are text, quote it',
      node.range[0],
      node.range[1],
    );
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
  // .inf and .nan are not decimals. As text, they fail every rule that wants a number.
  return /\d/.test(source) ? parseDecimal(source, offset) : source;
}
