import { type Data, isScalar, type Key, setMember } from '../model/data.js';
import type { Place } from '../model/place.js';
import { ListValue, type Value } from '../model/value.js';
import { type Footprint, footprintOf } from './footprint.js';
import type { Node } from './syntax.js';

/** `holder` is undefined for the record itself, and `value` for an absent field. */
interface CorrectionTarget {
  readonly place: Place;
  readonly value?: Value;
  readonly holder?: Value;
  readonly key?: Key;
}

export interface Correction {
  readonly place: Place;
  readonly right: Data;
}

/**
 * Replaces wrong values with right ones while a `computed` runs, so that later formulas see the right values. `clock`
 * ticks at each change, so that a stale cached result can be recognised.
 */
export class Corrections {
  clock = 0;
  /** The corrections that have not been undone. */
  applied: Correction[] = [];
  private undos: (() => void)[] = [];
  private readonly keyChangedAt = new Map<string, number>();
  private anythingChangedAt = 0;
  /** The ids of the corrected fields, and of the lists whose own elements are corrected. */
  private readonly correctedIds = new Set<string>();
  private readonly footprints = new Map<Node, Footprint>();

  apply({ place, value, holder, key }: CorrectionTarget, right: Data): void {
    const wrong = value?.data;
    const container = holder?.data as object | undefined;
    const before = container && key !== undefined ? Object.getOwnPropertyDescriptor(container, key) : undefined;
    const changedKey = typeof key === 'string' && isScalar(right) && isScalar(wrong ?? null) ? key : undefined;
    this.applied.push({ place, right });
    this.correctedIds.add(place.id);
    if (typeof key === 'number' && place.holder) this.correctedIds.add(place.holder.id);
    if (value) value.data = right;
    if (container && key !== undefined) setMember(container, key, right);
    this.tick(changedKey);
    this.undos.push(() => {
      if (value) value.data = wrong as Data;
      if (container && key !== undefined) {
        if (before) Object.defineProperty(container, key, before);
        else Reflect.deleteProperty(container, key);
      }
      this.tick(changedKey);
    });
  }

  undoAll(): void {
    if (this.undos.length === 0) return;
    for (const undo of this.undos.reverse()) undo();
    this.undos = [];
    this.applied = [];
    this.correctedIds.clear();
  }

  /** Whether a correction or an undo after the clock time `since` may have changed the node's value. */
  mayHaveChanged(node: Node, since: number, readWholeValues: boolean): boolean {
    if (since === this.clock) return false;
    const { keys, isOpen } = footprintOf(node, this.footprints);
    return (
      isOpen ||
      readWholeValues ||
      this.anythingChangedAt > since ||
      keys.some((key) => (this.keyChangedAt.get(key) ?? 0) > since)
    );
  }

  isCorrected(value: Value): boolean {
    if (this.correctedIds.size === 0) return false;
    const parts = value instanceof ListValue ? value.members() : [value];
    return parts.some(({ place }) => place !== undefined && this.correctedIds.has(place.id));
  }

  private tick(key: string | undefined): void {
    this.clock++;
    if (key === undefined) this.anythingChangedAt = this.clock;
    else this.keyChangedAt.set(key, this.clock);
  }
}
