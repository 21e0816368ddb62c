import type { SchemaPart } from '../../directives/directive.js';
import type { SchemaText } from '../../directives/shape/schema/compiled.js';
import type { Data, DataObject } from '../../model/data.js';
import { EVERY_ELEMENT, EVERY_VALUE, isWildcard, type Path, type Step } from '../../model/path.js';
import type { Embedder } from './embed.js';

class Node {
  readonly children = new Map<Step, Node>();
  readonly keywords: DataObject = {};
  readonly required = new Set<string>();
  readonly descriptions = new Set<string>();
  readonly schemas: (readonly SchemaText[])[] = [];
  impliedType: string | undefined;
  /** A rule checks this value, and so would report a null. */
  refusesNull = false;
  isClosed = false;

  child(step: Step): Node {
    if (!this.children.has(step)) this.children.set(step, new Node());
    return this.children.get(step) as Node;
  }
}

const TYPE_OF_KEYWORD = /(?<string>Length)|(?<array>Items)|(?<object>Properties)/;

/** Gathers what the rules say about each path. If two rules set one keyword, the last wins. */
export class SchemaTree {
  private readonly root = new Node();
  private readonly nullables: { readonly path: Path; readonly isFromTop: boolean }[] = [];

  /** `base` leads to the record, and is not itself required. */
  add(
    base: Path,
    { path, keywords = {}, impliedType, requiredSteps = 0, isNullable, keys, sources }: SchemaPart,
  ): void {
    let node = this.at(base);
    for (const [index, step] of path.entries()) {
      if (!isNullable) node.impliedType ??= step === EVERY_ELEMENT || typeof step === 'number' ? 'array' : 'object';
      if (typeof step === 'string' && index >= path.length - requiredSteps) node.required.add(step);
      node = node.child(step);
      node.refusesNull ||= !isNullable;
    }
    const { description, ...rest } = keywords;
    for (const [keyword, value] of Object.entries(rest)) if (value !== undefined) node.keywords[keyword] = value;
    if (description) node.descriptions.add(String(description));
    node.impliedType ??= impliedType;
    for (const key of keys ?? []) node.child(key);
    node.isClosed ||= keys !== undefined;
    if (sources) node.schemas.push(sources);
  }

  hintList(path: Path): void {
    this.at(path).impliedType ??= 'array';
  }

  /** An empty text only adds the path to the schema. */
  describe(path: Path, text: string): void {
    const { descriptions } = this.at(path);
    if (text !== '') descriptions.add(text);
  }

  /** Unless `isFromTop`, any path that ends in these steps may be null. */
  allowNull(path: Path, isFromTop: boolean): void {
    this.nullables.push({ path, isFromTop });
  }

  toSchema(embedder: Embedder, node = this.root, path: Path = []): DataObject {
    const inner = (step: Step): DataObject | undefined =>
      node.children.get(step) && this.toSchema(embedder, node.child(step), [...path, step]);
    const { type: given = node.impliedType, enum: choices, ...keywords } = node.keywords;
    const types = given === undefined ? undefined : [given].flat();
    // `each` skips a null element.
    const mayBeNull = path.length > 0 && (!node.refusesNull || this.isNullable(path));
    const withNull = (list: Data[], nothing: Data): Data[] =>
      mayBeNull && !list.includes(nothing) ? [...list, nothing] : list;
    const allTypes = types && withNull(types, 'null');
    const names = [...node.children.keys()].filter((step) => typeof step === 'string');
    const schema = {
      description: [...node.descriptions].join('\n') || undefined,
      type: allTypes?.length === 1 ? allTypes[0] : allTypes,
      enum: Array.isArray(choices) ? withNull(choices, null) : undefined,
      ...Object.fromEntries(Object.entries(keywords).filter(([keyword]) => appliesTo(keyword, types))),
      properties: names.length > 0 ? Object.fromEntries(names.map((name) => [name, inner(name) as Data])) : undefined,
      required: node.required.size > 0 ? [...node.required] : undefined,
      additionalProperties: node.isClosed ? false : inner(EVERY_VALUE),
      items: inner(EVERY_ELEMENT),
    };
    const own = Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined)) as DataObject;
    return node.schemas.reduce((merged, sources) => embedder.embed(merged, sources, mayBeNull), own);
  }

  private at(path: Path): Node {
    return path.reduce((node: Node, step) => node.child(step), this.root);
  }

  private isNullable(path: Path): boolean {
    const overlaps = (a: Step, b: Step | undefined): boolean => a === b || isWildcard(a) || isWildcard(b);
    return this.nullables.some(
      ({ path: own, isFromTop }) =>
        (isFromTop ? own.length === path.length : own.length <= path.length) &&
        own.every((step, index) => overlaps(step, path[path.length - own.length + index])),
    );
  }
}

/** `lengths` gives its bounds for three types at once. */
function appliesTo(keyword: string, types: readonly Data[] | undefined): boolean {
  const [type] = Object.entries(TYPE_OF_KEYWORD.exec(keyword)?.groups ?? {}).find(([, found]) => found) ?? [];
  return type === undefined || types === undefined || types.includes(type);
}
