import type { Violation } from '../directives/directive.js';
import type { Document } from '../documents/document.js';
import type { Blame, Unevaluable } from '../expressions/unevaluable.js';
import type { Severity } from '../model/finding.js';
import { demandMemory } from '../model/memory.js';
import type { Place } from '../model/place.js';
import type { Reads } from '../model/reads.js';
import { cut } from '../model/wording.js';
import { type FindingLabels, idsOf, type Observation, observe } from './observation.js';

/** From here to the printed report. */
const BYTES_PER_FINDING = 1800;

/** Where in an entry something was found. */
export interface Context {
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
  private told: Map<Blame, Severity> | undefined;
  private readonly pending: (() => Observation | undefined)[] = [];

  constructor(
    private readonly home: Document,
    private readonly keepsSource: boolean,
  ) {}

  get nullable(): Set<string> {
    this.knownNullable ??= new Set();
    return this.knownNullable;
  }

  /** Whether a finding there may stay there. A folder's findings land in any file, and a file's only in itself. */
  accepts(place: Place): boolean {
    return this.home.format === 'folder' || place.origin.path === this.home.path;
  }

  violation(violation: Violation, context: Context): void {
    this.add(() => {
      if (violation.code === 'nullable' && this.nullable.has(violation.place.id)) return undefined;
      return { ...this.observe(violation, context), condition: context.condition?.() };
    });
  }

  /** `fallback` is where it lands if no field of this file is to blame. */
  unevaluable(error: Unevaluable, fallback: Place, context: Context): void {
    const { blame, consequence } = error;
    this.told ??= new Map();
    // A remembered failure comes again for each record that needs it, and its long tail is told only once.
    const isTold = this.told.get(blame) === 'error' || this.told.get(blame) === context.labels.severity;
    if (blame.others && !isTold) this.told.set(blame, context.labels.severity);
    for (const each of [error, ...(isTold ? [] : (blame.others ?? []))]) {
      this.blame(each.message + consequence, each.blame, fallback, context);
    }
  }

  private blame(message: string, { place, otherPlace, missingFile }: Blame, fallback: Place, context: Context): void {
    const anchor = this.accepts(fallback) ? fallback : context.anchor;
    this.add(() => {
      const observation = this.observe(
        { code: 'unevaluable', place: place ?? anchor, message, causedBy: otherPlace },
        { ...context, anchor },
      );
      if (missingFile !== undefined)
        return { ...observation, missingFile, subject: [`no ${missingFile}`], causes: place ? [idsOf(place)] : [] };
      return place ? observation : { ...observation, subject: [`${anchor.id}\0${message}`] };
    });
  }

  private add(make: () => Observation | undefined): void {
    demandMemory(this.pending.push(make) * BYTES_PER_FINDING);
  }

  /** Call it once the entry has run: only then is it known which nulls are allowed, and all data is as written. */
  finish(): Observation[] {
    return this.pending.map((make) => make()).filter((observation) => observation !== undefined);
  }

  private observe(found: Violation, { labels, anchor, reads }: Context): Observation {
    const { place, message } = found;
    const violation = {
      ...found,
      reads: [found.reads ?? reads, this.accepts(place) ? [] : { path: place.origin.path }],
    };
    if (this.accepts(place)) return observe(violation, labels, this.keepsSource);
    const elsewhere = `in ${cut(place.origin.path, 200) || '.'}:${place.position.line}, ${message}`;
    return observe({ ...violation, message: elsewhere }, labels, this.keepsSource, anchor);
  }
}
