import { type Data, isObject, type Key, memberOf, setMember } from './data.js';

/** Replaces a stretch of a text. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** One change to a file, named from the root. A folder may be copied or deleted too. */
export type Patch = { readonly file: string } & (
  | { readonly kind: 'set'; readonly keys: readonly Key[]; readonly data: Data }
  | { readonly kind: 'remove'; readonly keys: readonly Key[] }
  | ({ readonly kind: 'splice' } & Splice)
  | { readonly kind: 'create'; readonly text: string }
  | { readonly kind: 'copy'; readonly to: string }
  | { readonly kind: 'delete' }
  | { readonly kind: 'empty transcript' }
);

/** Patches that are applied together. Empty if there was nothing to change. */
export type Mutant = readonly Patch[];

/** The mutant that empties the transcript. */
export const WITHOUT_CALLS: Mutant = [{ kind: 'empty transcript', file: '' }];

/** Whether the patch edits a file, as opposed to creating, copying or deleting one. */
export function changesContent({ kind }: Patch): boolean {
  return kind === 'set' || kind === 'remove' || kind === 'splice';
}

/** The offsets of all splices refer to the original text. Of two that overlap, the earlier wins. */
export function withSplices(text: string, splices: readonly Splice[]): string {
  let [result, from] = ['', 0];
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    if (splice.start < from) continue;
    result += text.slice(from, splice.start) + splice.text;
    from = splice.end;
  }
  return result + text.slice(from);
}

/** A copy with the field set to `data`, or removed if `data` is undefined. Unchanged members are shared. */
export function withField(root: Data | undefined, keys: readonly Key[], data: Data | undefined): Data {
  const [key, ...rest] = keys;
  if (key === undefined) return data ?? null;
  const before = memberOf(root ?? null, key);
  if (data === undefined && before === undefined) return root ?? null;
  const after = rest.length > 0 ? withField(before, rest, data) : data;
  if (typeof key === 'number')
    return (Array.isArray(root) ? root : []).toSpliced(key, 1, ...(after === undefined ? [] : [after]));
  const copy = isObject(root) ? { ...root } : {};
  if (after === undefined) delete copy[key];
  else setMember(copy, key, after);
  return copy;
}
