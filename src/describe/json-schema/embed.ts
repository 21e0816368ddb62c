import type { SchemaText } from '../../directives/shape/schema/compiled.js';
import { type Data, type DataObject, isObject, textAt } from '../../model/data.js';
import { orUndefined } from '../../util/errors.js';

export const DRAFT_2020 = 'https://json-schema.org/draft/2020-12/schema';

/** Copies the JSON Schemas of `schema` rules into one document, with every `$ref` made a pointer into its `$defs`. */
export class Embedder {
  private readonly definitions: DataObject = {};
  /** The first schema's `$schema`, or null if it has none. A schema in another dialect is left out. */
  private dialect: string | null | undefined;

  embed(own: DataObject, sources: readonly SchemaText[], mayBeNull: boolean): DataObject {
    const copy = orUndefined(() =>
      mayBeNull ? { anyOf: [this.copyOf(sources), { type: 'null' }] } : this.copyOf(sources),
    );
    const note = (text: Data | undefined): DataObject => {
      const description = [own.description, text].filter(Boolean).join('\n');
      return description ? { description } : {};
    };
    if (copy === undefined)
      return { ...own, ...note(`Also follow the JSON Schema ${sources[0]?.name || 'in the contract'}.`) };
    // Structured outputs need `properties` at the top, and some do not support `allOf`.
    if (isObject(copy) && Object.keys(copy).every((key) => key === 'type' || key === 'description' || !(key in own)))
      return { ...own, ...copy, ...note(copy.description) };
    return { ...own, allOf: [...[own.allOf ?? []].flat(), copy] };
  }

  document(schema: DataObject): DataObject {
    const dialect = this.dialect === undefined ? DRAFT_2020 : this.dialect;
    const hasDefinitions = Object.keys(this.definitions).length > 0;
    return { ...(dialect && { $schema: dialect }), ...schema, ...(hasDefinitions && { $defs: this.definitions }) };
  }

  /** Throws for a schema that JSON pointers cannot express, such as one that refers to an anchor. */
  private copyOf(sources: readonly SchemaText[]): Data {
    const dialect = this.dialect === undefined ? (textAt(sources[0]?.data, '$schema') ?? null) : this.dialect;
    const first = Object.keys(this.definitions).length;
    const urlsOf = ({ url, alias, data }: SchemaText): string[] => [
      url,
      alias ?? url,
      new URL(textAt(data, '$id') ?? url, url).href.replace(/#$/, ''),
    ];
    let hasReferences = false;

    const pointerFor = (reference: string, from: SchemaText): string => {
      const [address = '', pointer = ''] = reference.split('#');
      const wanted = urlsOf(from).flatMap((base) => orUndefined(() => new URL(address, base).href) ?? []);
      const index =
        address === ''
          ? sources.indexOf(from)
          : sources.findIndex((each) => urlsOf(each).some((url) => wanted.includes(url)));
      if (index < 0 || /^[^/]/.test(pointer)) throw new Error(`${reference} is no pointer`);
      hasReferences = true;
      return `#/$defs/schema${first + index}${pointer}`;
    };
    const copy = (data: Data, from: SchemaText): Data => {
      if (Array.isArray(data)) return data.map((item) => copy(item, from));
      if (!isObject(data)) return data;
      if (['$id', '$dynamicRef', '$recursiveRef'].some((key) => textAt(data, key)))
        throw new Error('it changes what a $ref means');
      return Object.fromEntries(
        Object.entries(data).map(([key, member]) => [
          key,
          key === '$ref' && typeof member === 'string' ? pointerFor(member, from) : copy(member, from),
        ]),
      );
    };
    const copies = sources.map((source) => {
      if (!isObject(source.data)) return source.data;
      const { $schema = source === sources[0] ? null : dialect, $id: _, ...rest } = source.data;
      if ($schema !== dialect) throw new Error('it is of another draft');
      return copy(rest, source);
    });

    this.dialect = dialect;
    if (hasReferences) for (const [index, each] of copies.entries()) this.definitions[`schema${first + index}`] = each;
    const [main = true] = copies;
    return isObject(main)
      ? Object.fromEntries(Object.entries(main).filter(([key]) => key !== '$defs' && key !== 'definitions'))
      : main;
  }
}
