import type { Entry } from '../../contract/contract.js';
import { keyValueOf } from '../../directives/changes/checks/keys.js';
import { brokenRecordsCause } from '../../directives/changes/checks/sequence.js';
import type { GoneRecord, Lineage } from '../../directives/context.js';
import { occurrenceAt } from '../../directives/logic/first-occurrences.js';
import { Document } from '../../documents/document.js';
import { type RecordPairing, type Scope, withLets } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { isAboutEarlier, Unevaluable } from '../../expressions/unevaluable.js';
import { identityOf } from '../../model/data.js';
import { EARLIER_IN_PART, type SkipCause, SkipRule, UNCHANGED } from '../../model/skip.js';
import { UnreadableValue, type Value } from '../../model/value.js';
import { once } from '../../util/once.js';
import type { Workspace } from '../run/workspace.js';
import { FileKeys } from './file-keys.js';
import { type Identified, type Identity, identityOfRecord, keyDataOf, pairUp, type RecordKey } from './pairs.js';
import {
  type EarlierRecord,
  earlierElements,
  requireEarlier,
  type Siblings,
  siblingsInFile,
  type TodaysRecords,
} from './siblings.js';

/** What the blocks around a rule do to each record: declare cells, add `let` names, or leave the record out. */
type Step = { readonly map: (scope: Scope) => Scope } | { readonly admits: (scope: Scope) => boolean };

type IdentifiedEarlier = EarlierRecord & Identified;

interface Matching {
  /** By the index of today's record. */
  readonly byIndex: ReadonlyMap<number, { readonly identity: Identity; readonly earlier: EarlierRecord | undefined }>;
  readonly gone: readonly IdentifiedEarlier[];
  /** How many more records cannot be read or identified today than before. Negative if some were mended. */
  readonly newlyBroken: number;
}

/** `$before`, on a record that is gone. */
const OWN_EARLIER: RecordPairing = {
  isUnchanged: false,
  earlierOf: (scope) => scope,
  hasFileChanged: () => true,
  keysOf: () => '',
};

export function lineageOfFile(entry: Entry, scope: Scope, records: TodaysRecords, workspace: Workspace): RecordLineage {
  return new RecordLineage(siblingsInFile(entry, scope, records, workspace));
}

/** The records of one list in both versions, as one block sees them. Nothing is read or paired until a rule asks. */
export class RecordLineage implements Lineage {
  private readonly matching: () => Matching;

  constructor(
    private readonly siblings: Siblings,
    private readonly steps: readonly Step[] = [],
    private readonly key?: RecordKey,
    readonly ownerOfKey: Lineage['ownerOfKey'] = undefined,
    matching?: () => Matching,
  ) {
    this.matching = matching ?? once(() => this.match());
  }

  mapped(map: (scope: Scope) => Scope): RecordLineage {
    return new RecordLineage(this.siblings, [...this.steps, { map }], this.key, this.ownerOfKey, this.matching);
  }

  filtered(admits: (scope: Scope) => boolean): RecordLineage {
    return new RecordLineage(this.siblings, [...this.steps, { admits }], this.key, this.ownerOfKey, this.matching);
  }

  keyedBy(expression: Expression, owner: object | undefined): RecordLineage {
    const { siblings, steps } = this;
    const key = { expression, owner };
    if (!siblings.wholeFile || siblings.isList()) return new RecordLineage(siblings, steps, key);
    const { entry, workspace, scope: outer } = siblings.wholeFile;
    const keyOf = (scope: Scope): string | undefined => {
      const data = keyDataOf(this.withMaps(scope), key);
      return data === undefined ? undefined : identityOf(data);
    };
    const files = new FileKeys(entry, workspace, expression, keyOf);
    const [today] = siblings.today;
    const earlier = once(() => files.earlierFor(today, siblings.earlier()[0], outer));
    return new RecordLineage({ ...siblings, earlier }, steps, key, () => {
      const other = today && files.ownerOf(keyOf(today) ?? '');
      if (!other || other.file.path === outer.file.path) return undefined;
      const named = this.withMaps(other);
      return occurrenceAt(keyValueOf(expression, owner ? withLets(named, owner) : named).place ?? other.place);
    });
  }

  /** The lineage of what `each` gave on one of these records. */
  ofElements(
    each: Expression,
    outer: Scope,
    records: TodaysRecords,
    isList: boolean,
    readsFiles: boolean,
  ): RecordLineage {
    const earlier = once(() => {
      const from = this.earlierOf(outer, true);
      return from && earlierElements(each, from, outer);
    });
    return new RecordLineage({
      files: this.siblings.files,
      today: records.scopes,
      unreadable: records.unknown,
      place: records.anchor,
      isComplete: true,
      isUnchanged: () => !readsFiles && this.isUnchanged,
      isList: () => isList || earlier()?.isList === true,
      id: () => `${this.idOf(outer)}\0${each.text}`,
      outerKeys: () => this.keysOf(outer),
      earlier: () => earlier()?.records ?? [],
    });
  }

  /** The lineage of what `each` gave on the records that are gone, and have no finding of their own. */
  ofElementsOfGone(each: Expression): RecordLineage {
    const { files, place, isComplete } = this.siblings;
    const lists = once(() => {
      const gone = isComplete && !this.isUnchanged ? this.goneRecords(() => {}) : [];
      const unreported = gone.filter(({ earlier }) => !files?.reported.has(earlier.scope.place.id));
      if (unreported[0]?.earlier.identity.by === 'value') throw this.noKeyError();
      return unreported.map(({ earlier, asked }) => earlierElements(each, this.withMaps(earlier.scope), asked));
    });
    return new RecordLineage({
      files,
      today: [],
      unreadable: 0,
      place,
      isComplete: true,
      isUnchanged: () => this.isUnchanged,
      isList: () => lists().some(({ isList }) => isList),
      id: () => `${this.id}\0gone\0${each.text}`,
      outerKeys: () => '',
      earlier: once(() => lists().flatMap(({ records }) => records)),
    });
  }

  get today(): readonly Scope[] {
    return this.siblings.today.map((scope) => this.withMaps(scope));
  }

  get unreadable(): number {
    return this.siblings.unreadable;
  }

  get isComplete(): boolean {
    return this.siblings.isComplete;
  }

  get isUnchanged(): boolean {
    return this.siblings.isUnchanged();
  }

  get id(): string {
    return this.siblings.id();
  }

  get isSequence(): boolean {
    const { siblings } = this;
    if (siblings.stream) return true;
    const first = siblings.today[0] ?? siblings.earlier()[0]?.scope;
    if (!first || !siblings.isList()) return false;
    return siblings.wholeFile !== undefined || identityOfRecord(first, undefined, true).by === 'value';
  }

  idOf(scope: Scope): string {
    return `${this.id}\0${identityOfRecord(scope, this.key, this.siblings.isList()).id}`;
  }

  keysOf(scope: Scope): string {
    const data = this.key && !this.ownerOfKey && !Document.of(scope.record) ? keyDataOf(scope, this.key) : undefined;
    return this.siblings.outerKeys() + (data === undefined ? '' : `\0${identityOf(data)}`);
  }

  earlierOf(scope: Scope, evenIfUnchanged = false): Scope | undefined {
    if (this.isUnchanged && !evenIfUnchanged) throw new SkipRule(UNCHANGED);
    if (this.siblings.earlier().length === 0) return undefined;
    const { byIndex, newlyBroken } = this.matching();
    const { identity, earlier } = byIndex.get(scope.walk?.index ?? 0) ?? {};
    if (identity?.by === 'value') throw this.noKeyError();
    if (earlier) return this.withMaps(earlier.scope);
    if (identity?.by === 'broken') throw new SkipRule(brokenRecordsCause(scope));
    if (newlyBroken < 0) throw new SkipRule(EARLIER_IN_PART);
    return undefined;
  }

  hasFileChanged(earlier: Scope, scope: Scope): boolean {
    return requireEarlier(this.siblings.files).hasChanged(earlier.file, scope.file);
  }

  gone(skip: (cause: SkipCause) => void): GoneRecord[] {
    const { reported } = requireEarlier(this.siblings.files);
    return this.goneRecords(skip).map(({ earlier: { scope, identity } }) => ({
      earlier: scope,
      id: `${this.id}\0${identity.id}`,
      name: identity.describe(),
      isKnownByValue: identity.by === 'value',
      markReported: () => void reported.add(scope.place.id),
    }));
  }

  *earlierRecords(): Generator<Value> {
    const { stream, earlier } = this.siblings;
    for (const record of (stream ?? earlier)())
      if (record.scope.record instanceof UnreadableValue) yield record.scope.record;
      else if (this.askToday(record, () => {})) yield this.withMaps(record.scope).record;
  }

  private goneRecords(skip: (cause: SkipCause) => void): { earlier: IdentifiedEarlier; asked: Scope }[] {
    if (this.siblings.earlier().length === 0) return [];
    const { gone, newlyBroken } = this.matching();
    if (newlyBroken < 0) skip(EARLIER_IN_PART);
    // A record that is broken has a finding of its own, and may be the record that seems gone.
    if (gone[0] && gone.length <= newlyBroken) throw new SkipRule(brokenRecordsCause(gone[0].outer));
    return gone.flatMap((earlier) => {
      const asked = this.askToday(earlier, skip);
      return asked ? { earlier, asked } : [];
    });
  }

  /** The earlier record among today's files, or undefined if a `when` or a `where` leaves it out. */
  private askToday({ scope, outer }: EarlierRecord, skip: (cause: SkipCause) => void): Scope | undefined {
    const file = Document.of(scope.record) ?? (scope.file.path === outer.file.path ? outer.file : scope.file);
    let asked: Scope = {
      ...scope,
      environment: outer.environment,
      lets: outer.lets,
      parent: outer.record,
      file,
      pairing: OWN_EARLIER,
    };
    try {
      for (const step of this.steps)
        if ('map' in step) asked = step.map(asked);
        else if (!step.admits(asked)) return undefined;
      return asked;
    } catch (error) {
      if (!(error instanceof Unevaluable && isAboutEarlier(error))) throw error;
      skip(EARLIER_IN_PART);
      return undefined;
    }
  }

  private withMaps(scope: Scope): Scope {
    return this.steps.reduce((mapped, step) => ('map' in step ? step.map(mapped) : mapped), scope);
  }

  private match(): Matching {
    const { siblings, key } = this;
    const [all, isList] = [siblings.earlier(), siblings.isList()];
    const identify = (scope: Scope): Identity => identityOfRecord(this.withMaps(scope), key, isList);
    const today = siblings.today.map((scope) => ({ scope, identity: identify(scope) }));
    const earlier = all.flatMap((record) =>
      record.scope.record instanceof UnreadableValue ? [] : { ...record, identity: identify(record.scope) },
    );
    const { earlierOf, gone } = pairUp(today, earlier);
    const isBroken = ({ identity }: Identified): boolean => identity.by === 'broken';
    const brokenToday = siblings.unreadable + today.filter((each) => isBroken(each) && !earlierOf.has(each)).length;
    return {
      byIndex: new Map(
        today.map((each) => [each.scope.walk?.index ?? 0, { identity: each.identity, earlier: earlierOf.get(each) }]),
      ),
      gone: gone.filter((each) => !isBroken(each)),
      newlyBroken: brokenToday - (all.length - earlier.length) - gone.filter(isBroken).length,
    };
  }

  private noKeyError(): Unevaluable {
    const reason =
      'these records cannot be paired with their earlier versions; add a "key" to the contract, such as key: id';
    return new Unevaluable(reason, { place: this.siblings.place });
  }
}
