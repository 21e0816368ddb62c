import type { Violation } from '../directives/context.js';
import type { Document } from '../documents/document.js';
import type { Unevaluable } from '../expressions/unevaluable.js';
import type { Severity } from '../model/finding.js';
import { demandMemory } from '../model/memory.js';
import type { Place } from '../model/place.js';
import type { Reads } from '../model/reads.js';
import { cut } from '../model/wording.js';
import { proposeFix } from './proposed-fix.js';
import { type FindingLabels, idsOf, type RawFinding, toRawFinding } from './raw-finding.js';

/** About how much memory one finding takes by the time it is printed. */
const BYTES_PER_FINDING = 1800;

/** Where in an entry something was found. */
export interface FindingContext {
  readonly labels: FindingLabels;
  /** The nearest `when`, in words. */
  readonly condition: (() => string) | undefined;
  /** The nearest place in the entry's own file. */
  readonly anchor: Place;
  /** The files read on the way there. */
  readonly reads: Reads;
}

/** Gathers what one entry finds on one file or folder. */
export class Recorder {
  private knownNullable: Set<string> | undefined;
  private reported: Map<object, Severity> | undefined;
  private readonly pending: (() => RawFinding | undefined)[] = [];

  constructor(
    private readonly home: Document,
    private readonly options: { readonly keepsSource: boolean; readonly findsFixes: boolean },
  ) {}

  get nullable(): Set<string> {
    this.knownNullable ??= new Set();
    return this.knownNullable;
  }

  /**
   * Whether a finding can be reported at this place. A folder's rules report in any file; a file's only in that file.
   */
  accepts(place: Place): boolean {
    return this.home.isFolder || place.origin.path === this.home.path;
  }

  violation(violation: Violation, findingContext: FindingContext): void {
    this.add(() => {
      if (violation.unlessNullable && this.nullable.has(violation.place.id)) return undefined;
      const { fix, place } = violation;
      const mayFix = fix && this.options.findsFixes && this.accepts(place);
      return {
        ...this.toRawFinding(violation, findingContext),
        condition: findingContext.condition?.(),
        fix: mayFix ? proposeFix(fix, place.origin.path, findingContext.reads) : undefined,
      };
    });
  }

  /** `fallback` is where it lands if no field of this file is to blame. */
  unevaluable(error: Unevaluable, fallback: Place, findingContext: FindingContext): void {
    const { blame, expression } = error;
    const others = blame.others && this.isFirstReport(blame, findingContext.labels.severity) ? blame.others : [];
    for (const each of [error, ...others]) {
      this.blame(each, expression, fallback, findingContext);
    }
  }

  /** A cached list of failures comes up again for each record, and is reported once: or twice, if first as warnings. */
  isFirstReport(failures: object, severity: Severity): boolean {
    this.reported ??= new Map();
    const before = this.reported.get(failures);
    if (before === 'error' || before === severity) return false;
    this.reported.set(failures, severity);
    return true;
  }

  private blame(
    error: Unevaluable,
    expression: string | undefined,
    fallback: Place,
    findingContext: FindingContext,
  ): void {
    const { place, otherPlace, missingFile } = error.blame;
    const message = error.message + (expression ? `, so \`${cut(expression, 160)}\` cannot be evaluated` : '');
    const anchor = this.accepts(fallback) ? fallback : findingContext.anchor;
    this.add(() => {
      const rawFinding = this.toRawFinding(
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
      if (missingFile !== undefined)
        return { ...rawFinding, missingFile, placeIds: [`no ${missingFile}`], causes: place ? [idsOf(place)] : [] };
      const position = `${anchor.id}\0${message}`;
      return place ? rawFinding : { ...rawFinding, position, placeIds: [position] };
    });
  }

  private add(make: () => RawFinding | undefined): void {
    demandMemory(this.pending.push(make) * BYTES_PER_FINDING);
  }

  /** Call it once the entry has run: only then is it known which nulls are allowed, and all data is as written. */
  finish(): RawFinding[] {
    return this.pending.map((make) => make()).filter((rawFinding) => rawFinding !== undefined);
  }

  private toRawFinding(found: Violation, { labels, anchor, reads }: FindingContext): RawFinding {
    const { place, message } = found;
    const violation = {
      ...found,
      reads: [found.reads ?? reads, this.accepts(place) ? [] : { path: place.origin.path }],
    };
    if (this.accepts(place)) return toRawFinding(violation, labels, this.options.keepsSource);
    const elsewhere = `in ${cut(place.origin.path, 200) || '.'}:${place.position.line}, ${message}`;
    return toRawFinding({ ...violation, message: elsewhere }, labels, this.options.keepsSource, anchor);
  }
}
