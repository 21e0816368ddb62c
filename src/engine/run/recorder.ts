import type { Violation } from '../../directives/context.js';
import type { Document } from '../../documents/document.js';
import type { Unevaluable } from '../../expressions/unevaluable.js';
import type { Severity, Stage } from '../../model/finding.js';
import { fileAndLine, type Place } from '../../model/place.js';
import { Changes, EARLIER_VERSION, type Reads } from '../../model/reads.js';
import type { SkipCause } from '../../model/skip.js';
import { cut } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import { hashOf } from '../../util/hash.js';
import { demandMemory } from '../../util/memory.js';
import { type FindingLabels, idsOf, type RawFinding, toRawFinding } from '../findings/raw-finding.js';
import { proposeFix } from '../fix/proposed.js';
import type { RuleName } from './skip-list.js';

/** About how much memory a finding takes while it waits for the end of its entry. */
const BYTES_PER_PENDING = 1400;
const MAX_PENDING = 100_000;
const BATCH_SIZE = 5000;

interface Pending {
  readonly place: Place;
  make(): RawFinding | undefined;
}

/** Takes an entry's findings in batches. One record's findings come together, unless over MAX_PENDING are waiting. */
export interface FindingSink {
  add(rawFindings: readonly RawFinding[]): void;
  /** The rules gave no verdict on the file, or on a part of it. `reads` are the other files that the rules had read. */
  skip(rules: readonly RuleName[], cause: SkipCause, file: string, reads?: Reads): void;
}

/** Where in an entry something was found. */
export interface FindingContext {
  readonly labels: FindingLabels;
  /** The nearest `when`, in words. */
  readonly condition: (() => string) | undefined;
  /** The nearest place in the entry's own file. */
  readonly anchor: Place;
  /** The files read on the way to the finding. */
  readonly reads: Reads;
  /** See `RecordPairing.keysOf`. */
  readonly recordKeys?: string | undefined;
}

/** Gathers what one entry finds on one file or folder. */
export class Recorder {
  /** Whether any block has had a record for its rules. */
  hasRunRules = false;
  private knownNullable: Set<string> | undefined;
  private reported: Map<object, Severity> | undefined;
  private earlierReads: Changes | undefined;
  private pending: Pending[] = [];
  /** A later block may still allow these nulls. */
  private readonly nulls: Pending[] = [];

  constructor(
    private readonly document: Document,
    private readonly options: { readonly keepsSource: boolean; readonly findsFixes: boolean; readonly stage: Stage },
    private readonly sink: FindingSink,
    private readonly headerFindings = new Set<string>(),
  ) {}

  get nullable(): Set<string> {
    this.knownNullable ??= new Set();
    return this.knownNullable;
  }

  /**
   * Whether a finding can be reported at the place. A folder's rules report in any file, a file's only in that file.
   */
  accepts(place: Place): boolean {
    return (this.document.isFolder || place.origin.path === this.document.path) && !place.origin.isEarlier;
  }

  violation(violation: Violation, findingContext: FindingContext): void {
    const { fix, place, message, unlessNullable } = violation;
    const isAllowed = (): boolean => unlessNullable === true && this.nullable.has(place.id);
    if (isAllowed() || this.isRepeatOnHeader(place, message, findingContext)) return;
    const make = (): RawFinding | undefined => {
      if (isAllowed()) return undefined;
      const mayFix = fix && this.options.findsFixes && this.accepts(place);
      return Object.assign(this.toRawFinding(violation, findingContext), {
        condition: findingContext.condition?.(),
        disablesFile: violation.fault === 'type' && place === this.document.place,
        fix: mayFix ? proposeFix(fix, place.origin, findingContext.reads) : undefined,
      });
    };
    if (unlessNullable) demandMemory(this.nulls.push({ place, make }) * BYTES_PER_PENDING);
    else this.add(place, make);
  }

  /** At the `write` stage, the `finish` rules are already listed as waiting. */
  skip(rules: readonly RuleName[], cause: SkipCause, at: Place, reads: Reads): void {
    const due = this.options.stage === 'write' ? rules.filter(({ stage }) => stage === 'write') : rules;
    this.sink.skip(due, cause, this.accepts(at) ? at.origin.path : this.document.path, reads);
  }

  /** `fallback` is where the finding is reported if no field of this file is to blame. */
  unevaluable(error: Unevaluable, fallback: Place, findingContext: FindingContext): void {
    const { blame, expression } = error;
    const others = blame.others && this.isFirstReport(blame, findingContext.labels.severity) ? blame.others : [];
    for (const each of [error, ...others]) this.addUnevaluable(each, expression, fallback, findingContext);
  }

  /** A cached list of failures comes up again for each record, and is reported once: or twice, if first as warnings. */
  isFirstReport(failures: object, severity: Severity): boolean {
    this.reported ??= new Map();
    const before = this.reported.get(failures);
    if (before === 'error' || before === severity) return false;
    this.reported.set(failures, severity);
    return true;
  }

  private addUnevaluable(
    error: Unevaluable,
    expression: string | undefined,
    fallback: Place,
    findingContext: FindingContext,
  ): void {
    const { place, otherPlace, missingFile } = error.blame;
    const message = error.message + (expression ? `, so \`${cut(expression, 160)}\` cannot be evaluated` : '');
    const anchor = this.accepts(fallback) ? fallback : findingContext.anchor;
    if (place && this.isRepeatOnHeader(place, message, findingContext)) return;
    this.add(place ?? anchor, () => {
      const found = this.toRawFinding(
        {
          code: 'unevaluable',
          place: place ?? anchor,
          message,
          target: expression,
          value: missingFile,
          causedBy: otherPlace,
        },
        { ...findingContext, anchor },
      );
      const { rows, isFolder, place: whole } = this.document;
      const rawFinding = { ...found, disablesFile: !isFolder && (place === whole || (!rows && !this.hasRunRules)) };
      if (missingFile !== undefined)
        return { ...rawFinding, missingFile, placeIds: [`no ${missingFile}`], causes: place ? [idsOf(place)] : [] };
      const position = `${anchor.id}\0${message}`;
      return place ? rawFinding : { ...rawFinding, position, placeIds: [position] };
    });
  }

  /** A column that is missing or not allowed would be found again in every row. */
  private isRepeatOnHeader({ holder, key }: Place, message: string, { labels }: FindingContext): boolean {
    if (typeof key !== 'string' || holder !== this.document.place || !this.document.columns) return false;
    const { size } = this.headerFindings;
    return this.headerFindings.add(JSON.stringify([key, message, labels.id, labels.severity])).size === size;
  }

  private add(place: Place, make: Pending['make']): void {
    if (this.pending.push({ place, make }) >= MAX_PENDING) this.flush();
  }

  /** Call after the entry has run, since only then are all the allowed nulls known. */
  finish(): void {
    for (const each of this.nulls) this.pending.push(each);
    if (this.pending.length > 0) this.flush();
  }

  private flush(): void {
    const { pending } = this;
    this.pending = [];
    let batch: RawFinding[] = [];
    for (const group of pending.length > BATCH_SIZE
      ? groupBy(pending, ({ place }) => recordOf(place)).values()
      : [pending]) {
      for (const { make } of group) {
        const rawFinding = make();
        if (rawFinding) batch.push(rawFinding);
      }
      if (batch.length < BATCH_SIZE) continue;
      this.sink.add(batch);
      batch = [];
    }
    this.sink.add(batch);
  }

  private toRawFinding(violation: Violation, findingContext: FindingContext): RawFinding {
    const { recordKeys, reads } = findingContext;
    const rawFinding = this.locate(violation, findingContext);
    if (recordKeys === undefined) return rawFinding;
    this.earlierReads ??= new Changes([EARLIER_VERSION.path]);
    const { finding } = rawFinding;
    const changeIds =
      this.earlierReads.affects(reads) && (violation.lossIds ?? [hashOf(finding.fingerprint + recordKeys)]);
    return {
      ...rawFinding,
      ...(recordKeys !== '' && { record: hashOf(recordKeys) }),
      ...(changeIds && { finding: { ...finding, changeIds } }),
    };
  }

  private locate(violation: Violation, { labels, anchor, reads: ruleReads }: FindingContext): RawFinding {
    const { place, message, reads = ruleReads } = violation;
    const { keepsSource } = this.options;
    if (this.accepts(place)) return toRawFinding(violation, labels, keepsSource, reads);
    const elsewhere = `in ${place.origin.isEarlier ? 'the earlier ' : ''}${fileAndLine(place.origin, place.span)}, ${message}`;
    return toRawFinding(
      { ...violation, message: elsewhere },
      labels,
      keepsSource,
      [reads, { path: place.origin.path }],
      anchor,
    );
  }
}

/** The id of the nearest element of a list that is or holds the place; or else the id of the place. */
function recordOf(place: Place): string {
  let element: Place | undefined = place;
  while (element && typeof element.key !== 'number') element = element.holder;
  return (element ?? place).id;
}
