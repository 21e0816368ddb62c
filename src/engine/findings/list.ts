import { isError } from '../../model/finding.js';
import { mergeFindings } from './merge.js';
import type { RawFinding } from './raw-finding.js';

/** For each contract, so that a report is the same on every machine. Warnings get at most half. */
export function maxListed({ needsAll }: { readonly needsAll?: boolean | undefined }): number {
  return needsAll ? 400_000 : 50_000;
}

const APPROX_BYTES_PER_FINDING = 2500;

/** Findings that were counted and dropped. */
export interface Unlisted {
  readonly errors: number;
  readonly warnings: number;
}

/** The size of a list at some moment, for `backTo` and `detachSince`. */
export interface Mark extends Unlisted {
  readonly listed: number;
}

export function totalUnlisted(counts: readonly Unlisted[]): Unlisted {
  return {
    errors: counts.reduce((sum, { errors }) => sum + errors, 0),
    warnings: counts.reduce((sum, { warnings }) => sum + warnings, 0),
  };
}

/** The findings of some targets. Past the cap, they are only counted. */
export class FindingList {
  readonly listed: RawFinding[] = [];
  readonly unlisted = { errors: 0, warnings: 0 };

  /** `listedBefore` is how many findings the earlier targets of the job have listed. */
  constructor(
    private readonly listedBefore = 0,
    private readonly cap = maxListed({}),
  ) {}

  /** The findings on one record must be added together, so that each fault counts once. */
  add(rawFindings: readonly RawFinding[]): void {
    const { listed, listedBefore, cap } = this;
    const fits = listedBefore + listed.length + rawFindings.length <= cap / 2;
    for (const rawFinding of fits ? rawFindings : mergeFindings(rawFindings)) {
      const severity = isError(rawFinding.finding) ? 'errors' : 'warnings';
      if (listedBefore + listed.length < (severity === 'errors' ? cap : cap / 2)) listed.push(rawFinding);
      else this.unlisted[severity]++;
    }
  }

  mark(): Mark {
    const { errors, warnings } = this.unlisted;
    return { errors, warnings, listed: this.listed.length };
  }

  /** Drops what was added since the mark. */
  backTo({ errors, warnings, listed }: Mark): void {
    this.listed.length = listed;
    Object.assign(this.unlisted, { errors, warnings });
  }

  /**
   * A finding's texts may be slices that keep a whole part of a file in memory, so this copies the findings added since
   * the mark. Copying does not pay where the findings are far larger than the part.
   */
  detachSince({ listed }: Mark, partLength: number): void {
    const added = this.listed.length - listed;
    if (added === 0 || added * APPROX_BYTES_PER_FINDING > 8 * partLength) return;
    for (const rawFinding of structuredClone(this.listed.splice(listed))) this.listed.push(rawFinding);
  }
}
