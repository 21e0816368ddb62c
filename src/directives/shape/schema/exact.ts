import { type Data, identityOf, type Key, memberOf } from '../../../model/data.js';
import { parseDecimal } from '../../../numbers/decimal.js';
import { compare, type Exact, remainder } from '../../../numbers/exact.js';
import { type Originals, toPlain } from './plain.js';

/**
 * The `this` of a compiled validator, with the keywords that Ajv gets wrong: Ajv compares numbers as doubles, calls a
 * key named `valueOf`, and looks for repeats in quadratic time.
 */
export class Validation {
  readonly plain: Data;
  private readonly originals: Originals = new Map();

  constructor(private readonly root: Data) {
    this.plain = toPlain(root, this.originals);
  }

  identity(data: Data, holder: Data | undefined, key: Key): string {
    return identityOf(this.original(data, holder, key));
  }

  isMultiple(data: number, holder: Data | undefined, key: Key, unit: number): boolean {
    return compare(remainder(this.original(data, holder, key) as Exact, unit), 0) === 0;
  }

  /** Below zero if the number is less than the bound. */
  order(data: number, holder: Data | undefined, key: Key, bound: string): number {
    return compare(this.original(data, holder, key) as Exact, parseDecimal(bound));
  }

  /** For each repeat, `[index, index of the first occurrence]`. */
  repeats(list: Data[]): [number, number][] {
    const firsts = new Map<string, number>();
    return list.flatMap((item, index): [number, number][] => {
      const identity = this.identity(item, list, index);
      const first = firsts.get(identity);
      if (first !== undefined) return [[index, first]];
      firsts.set(identity, index);
      return [];
    });
  }

  private original(data: Data, holder: Data | undefined, key: Key): Data {
    if (this.plain === this.root || typeof data === 'string') return data;
    if (holder === undefined) return this.root;
    return memberOf(this.originals.get(holder as object) ?? holder, key) ?? data;
  }
}
