import type { Block, Condition } from '../../contract/contract.js';
import { type CellType, mayHoldCells, withCellTypes } from '../../documents/cells.js';
import type { Document } from '../../documents/document.js';
import { type Scope, scopeOfElement, withLets } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import type { Place } from '../../model/place.js';
import type { Reads } from '../../model/reads.js';
import { UnreadableValue, type Value } from '../../model/value.js';
import type { RecordLineage } from '../earlier/lineage.js';
import type { PartRun } from './earlier-parts.js';

/** The records that one run of an `each` gave. Blocks run on whole groups, which is what `unique` and `count` need. */
export class Group {
  /** How many more records there might be: rows that did not parse, or whose condition could not be evaluated. */
  unknown = 0;
  /** The files that decided which records the group has. */
  reads: Reads = [];
  /** Like `reads`, with the globs of the `each`. The globs affect the count, but no single record. */
  listReads: Reads | undefined = undefined;
  /** The record on which the `each` was evaluated. */
  outer: Scope | undefined = undefined;
  /** Set if the records are some of the rows of a file that is read a part at a time. */
  part: PartRun | undefined = undefined;
  /** Set in an entry that pairs its records with their earlier versions. */
  lineage: RecordLineage | undefined = undefined;
  /** The block applies to none of today's records, and runs only to find what is gone. */
  isOnlyForLosses = false;

  constructor(
    readonly scopes: Scope[],
    /** The place of the list that the records came from. */
    readonly place: Place,
    /** The nearest place in the entry's own file. */
    readonly anchor: Place,
    readonly hasPeers: boolean,
    readonly condition: Condition | undefined,
  ) {}

  /** The same group, with the declared cells parsed in its records and in their neighbours. */
  withCellTypes(types: readonly CellType[]): Group {
    if (types.length === 0) return this;
    const lists = new Map<readonly Value[], readonly Value[]>();
    const typed = (scope: Scope): Scope => {
      const { record, walk } = scope;
      if (!walk) return { ...scope, record: withCellTypes(record, types) };
      const elements = lists.get(walk.elements) ?? walk.elements.map((element) => withCellTypes(element, types));
      lists.set(walk.elements, elements);
      const own = walk.elements[walk.index] === record ? (elements[walk.index] as Value) : withCellTypes(record, types);
      return { ...scope, record: own, walk: { ...walk, elements } };
    };
    const group = this.scopes.some(({ record }) => mayHoldCells(record)) ? this.with(this.scopes.map(typed)) : this;
    const lineage = this.lineage?.mapped((scope) => ({ ...scope, record: withCellTypes(scope.record, types) }));
    return lineage ? group.pairedBy(lineage) : group;
  }

  /** The same group, in which `lineage` finds the earlier version of each record. */
  pairedBy(lineage: RecordLineage): Group {
    const group = this.with(this.scopes.map((scope) => ({ ...scope, pairing: lineage })));
    group.lineage = lineage;
    return group;
  }

  /** The same group with other records. */
  with(scopes: Scope[], condition = this.condition): Group {
    const group = new Group(scopes, this.place, this.anchor, this.hasPeers, condition);
    group.unknown = this.unknown;
    group.reads = this.reads;
    group.listReads = this.listReads;
    group.outer = this.outer;
    group.part = this.part;
    group.lineage = this.lineage;
    group.isOnlyForLosses = this.isOnlyForLosses;
    return group;
  }
}

/** A row that is null is checked, since such a row is a faulty record. */
export function groupOfRows(document: Document, from: Scope, part: PartRun | undefined): Group {
  const { rows = [] } = document;
  const before = part?.earlier.lastRow ? [part.earlier.lastRow] : [];
  const elements = part ? before.concat(rows, part.nextRow ?? []) : rows;
  const skipped = document.firstRow - before.length;
  const group = new Group([], document.place, document.place, true, undefined);
  group.part = part;
  for (let index = before.length; index < before.length + rows.length; index++) {
    const row = elements[index] as Value;
    if (row instanceof UnreadableValue) group.unknown++;
    else group.scopes.push(scopeOfElement(from, row, { elements, index, key: undefined, skipped }));
  }
  return group;
}

export function applyLets({ lets }: Block, group: Group): Group {
  const owner = lets[0]?.owner;
  if (!owner) return group;
  const named = group.with(group.scopes.map((scope) => withLets(scope, owner)));
  named.lineage = group.lineage?.mapped((scope) => withLets(scope, owner));
  return named;
}

export function applyKey({ key, lets }: Block, group: Group): Group {
  return key && group.lineage ? group.pairedBy(group.lineage.keyedBy(key, lets[0]?.owner)) : group;
}

/** An empty group, whose earlier records are what the block's `each` gave on the records that `outer` has lost. */
export function elementsOfGone(block: Block, each: Expression, outer: Group): Group {
  const group = outer.with([]);
  group.part = undefined;
  group.isOnlyForLosses = true;
  group.lineage = outer.lineage?.ofElementsOfGone(each);
  return applyKey(block, group.withCellTypes(block.cellTypes));
}
