import { type Data, type DataObject, dataAt, isObject, type Key, memberOf } from '../../model/data.js';
import type { Value } from '../../model/value.js';
import { compileRegex } from '../../util/regex.js';
import type { SchemaText } from '../shape/schema/compiled.js';
import { subschemas } from '../shape/schema/keywords.js';
import { pointerKeys } from '../shape/schema/plain.js';

/** One schema object, and where it is written. */
export interface SchemaNode {
  readonly schema: DataObject;
  readonly text: SchemaText;
  readonly keys: readonly Key[];
  /** The base URL of the schema's references. */
  readonly base: string;
}

/** Leads to a subschema that must hold for the same value, or for some members of that value. */
interface Edge {
  readonly to: SchemaNode;
  select(value: Value): readonly Value[];
}

const SAME_VALUE = ['allOf', 'anyOf', 'oneOf', 'then', 'else', 'dependentSchemas', 'dependencies'];
const MEMBERS = ['properties', 'patternProperties', 'additionalProperties', 'unevaluatedProperties'];
const ELEMENTS = ['prefixItems', 'items', 'additionalItems', 'unevaluatedItems'];
const BY_NAME = ['properties', 'patternProperties', 'dependentSchemas', 'dependencies'];

function resolveUrl(reference: string, base: string): string {
  return URL.canParse(reference, base)
    ? new URL(reference, base).href.replace(/#$/, '')
    : base.replace(/#.*/, '') + reference;
}

/**
 * The schemas that constrain data, and the values that each may apply to. A schema under `if`, `not`, `contains` or
 * `propertyNames` is only a condition, and is left out.
 */
export class SchemaGraph {
  private readonly nodes = new Map<Data | undefined, SchemaNode>();
  private readonly byUrl = new Map<string, SchemaNode>();
  private readonly rootsByUrl = new Map<string, Data>();
  private readonly edges = new Map<SchemaNode, readonly Edge[]>();
  private readonly root: SchemaNode | undefined;

  constructor(texts: readonly SchemaText[]) {
    for (const text of texts) this.index(text);
    this.root = this.nodes.get(texts[0]?.data);
    if (this.root) this.reach(this.root);
  }

  get reachable(): SchemaNode[] {
    return [...this.edges.keys()];
  }

  /** For each schema, the values of the record that it may apply to. */
  applications(record: Value): Map<SchemaNode, Value[]> {
    const found = new Map<SchemaNode, Value[]>();
    const apply = (node: SchemaNode, value: Value): void => {
      const values = found.get(node) ?? [];
      // References may form a cycle.
      if (values.at(-1) === value) return;
      found.set(node, values);
      values.push(value);
      for (const { to, select } of this.edges.get(node) ?? []) for (const member of select(value)) apply(to, member);
    };
    if (this.root) apply(this.root, record);
    return found;
  }

  private index(text: SchemaText): void {
    for (const url of [text.url, text.alias ?? text.url]) this.rootsByUrl.set(url, text.data);
    for (const [schema, keys] of subschemas(text.data)) {
      const holders = keys.map((_, depth) => this.nodes.get(dataAt(text.data, keys.slice(0, depth))));
      const outer = holders.findLast((node) => node)?.base ?? text.url;
      const base = typeof schema.$id === 'string' ? resolveUrl(schema.$id, outer) : outer;
      const node = { schema, text, keys, base };
      this.nodes.set(schema, this.nodes.get(schema) ?? node);
      const anchors = [schema.$anchor, schema.$dynamicAnchor].filter((name) => typeof name === 'string');
      const urls = [
        ...(keys.length === 0 ? [text.url] : []),
        ...(schema.$id ? [base] : []),
        ...anchors.map((name) => resolveUrl(`#${name}`, base)),
      ];
      for (const url of urls) this.byUrl.set(url, node);
    }
  }

  private reach(node: SchemaNode): void {
    if (this.edges.has(node)) return;
    const edges = [...this.edgesOf(node)];
    this.edges.set(node, edges);
    for (const { to } of edges) this.reach(to);
  }

  private *edgesOf(node: SchemaNode): Generator<Edge> {
    const { schema } = node;
    for (const reference of [schema.$ref, schema.$dynamicRef, schema.$recursiveRef]) {
      const to = typeof reference === 'string' ? this.follow(reference, node) : undefined;
      if (to) yield { to, select: (value) => [value] };
    }
    for (const keyword of [...SAME_VALUE, ...MEMBERS, ...ELEMENTS]) {
      for (const [key, inner] of innerSchemas(schema, keyword)) {
        const to = this.nodes.get(inner);
        if (to) yield { to, select: (value) => selectFor(schema, keyword, key, value) };
      }
    }
  }

  /** A relative reference under an `$id` on the web may still mean the file beside the schema. */
  private follow(reference: string, { base, text }: SchemaNode): SchemaNode | undefined {
    for (const url of [resolveUrl(reference, base), resolveUrl(reference, text.url)]) {
      const [address = '', pointer] = url.split(/#(?=\/)/);
      const top = this.byUrl.get(address)?.schema ?? this.rootsByUrl.get(address);
      if (top) return this.nodes.get(dataAt(top, pointerKeys(decodeURIComponent(pointer ?? ''), top)));
    }
    return undefined;
  }
}

/** The schemas that a keyword holds, each with its name or position if there are several. */
export function innerSchemas(schema: DataObject, keyword: string): [Key | undefined, Data][] {
  const held = memberOf(schema, keyword);
  if (Array.isArray(held)) return [...held.entries()];
  if (BY_NAME.includes(keyword)) return isObject(held) ? Object.entries(held) : [];
  return held === undefined ? [] : [[undefined, held]];
}

function selectFor(schema: DataObject, keyword: string, key: Key | undefined, value: Value): readonly Value[] {
  if (SAME_VALUE.includes(keyword)) return [value];
  if (key !== undefined && keyword !== 'patternProperties')
    return [value.member(key)].filter((member) => member !== undefined);
  if (ELEMENTS.includes(keyword)) return Array.isArray(value.data) ? value.members().slice(prefixLength(schema)) : [];
  const matches = (pattern: Key | undefined, name: string): boolean => compileRegex(String(pattern)).test(name);
  const isListed = (name: string): boolean =>
    memberOf(schema.properties ?? null, name) !== undefined ||
    innerSchemas(schema, 'patternProperties').some(([pattern]) => matches(pattern, name));
  return value
    .keys()
    .filter((name) => (key === undefined ? !isListed(name) : matches(key, name)))
    .map((name) => value.member(name) as Value);
}

/** The number of leading elements that have a schema of their own. */
export function prefixLength({ prefixItems, items }: DataObject): number {
  return [prefixItems, items].find(Array.isArray)?.length ?? 0;
}
