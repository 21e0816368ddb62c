import { FAULTS } from '../../directives/context.js';
import { traitsOf } from '../../directives/index.js';
import { folderOf } from '../../files/paths.js';
import type { Finding } from '../../model/finding.js';
import { addTo, distinctBy } from '../../util/collections.js';
import { Glob } from '../../util/glob.js';
import type { RawFinding } from './raw-finding.js';

// Decides which findings hide which others, so that one fault gives one finding.

/** A warning never hides an error. */
function outweighs(hider: RawFinding | undefined, hidden: RawFinding): boolean {
  return (
    hider !== undefined &&
    hider !== hidden &&
    (hider.finding.severity === 'error' || hidden.finding.severity === 'warning')
  );
}

/** Lower is better: errors first, then the more basic fault, then the directive's own rank. */
function rankOf({ finding, fault }: RawFinding): number {
  const { rank = 0 } = traitsOf(finding);
  return (finding.severity === 'error' ? 0 : 100) + (fault ? FAULTS.indexOf(fault) : FAULTS.length) * 10 + rank;
}

/** The best finding for each key. Among equals, the first. */
class BestByKey {
  private readonly byKey = new Map<string, RawFinding>();

  offer(key: string, rawFinding: RawFinding): void {
    const known = this.byKey.get(key);
    if (!known || rankOf(rawFinding) < rankOf(known)) this.byKey.set(key, rawFinding);
  }

  hides(key: string, rawFinding: RawFinding): boolean {
    return outweighs(this.byKey.get(key), rawFinding);
  }
}

function keyInFile({ finding }: RawFinding, id: string | undefined): string {
  return `${finding.file}\0${id}`;
}

class Merger {
  private readonly faults = new BestByKey();
  private readonly faultsAnywhere = new BestByKey();
  private readonly shapes = new BestByKey();
  private readonly byCode = new BestByKey();
  private readonly brokenInputs = new BestByKey();
  private readonly brokenLines = new BestByKey();
  private readonly explanations = new BestByKey();
  private readonly missingFiles = new Map<string, RawFinding[]>();
  private readonly globs = new Map<string, Glob>();

  constructor(rawFindings: readonly RawFinding[]) {
    for (const rawFinding of rawFindings) {
      const { finding, placeIds, fault, covers, coversFiles } = rawFinding;
      const key = keyInFile(rawFinding, placeIds[0]);
      this.byCode.offer(`${finding.code} ${key}`, rawFinding);
      if (fault) this.faults.offer(key, rawFinding);
      if (fault) this.faultsAnywhere.offer(placeIds[0] as string, rawFinding);
      if (traitsOf(finding).isShape) this.shapes.offer(key, rawFinding);
      if (fault || traitsOf(finding).explainsFailures) for (const id of covers) this.explanations.offer(id, rawFinding);
      if (traitsOf(finding).isAboutInput) {
        this.brokenInputs.offer(`${finding.code} ${rawFinding.position}`, rawFinding);
        this.brokenLines.offer(keyInFile(rawFinding, String(finding.line)), rawFinding);
      }
      if (coversFiles) addTo(this.missingFiles, finding.file, rawFinding);
    }
  }

  isHidden(rawFinding: RawFinding): boolean {
    const { finding, placeIds, causes } = rawFinding;
    if (this.brokenInputs.hides(`${finding.code} ${rawFinding.position}`, rawFinding)) return true;
    if (traitsOf(finding).isNeverHidden) return this.hasFaultyCause(rawFinding);
    if (placeIds.some((id) => this.faults.hides(keyInFile(rawFinding, id), rawFinding))) return true;
    if (rawFinding.isInTable && this.brokenLines.hides(keyInFile(rawFinding, String(finding.line)), rawFinding))
      return true;
    if (finding.code === 'unevaluable') {
      return (
        [placeIds, ...causes].flat().some((id) => this.explanations.hides(id, rawFinding)) ||
        this.isFileReported(rawFinding)
      );
    }
    const { yieldsTo = [], yieldsToShape } = traitsOf(finding);
    if (!yieldsToShape)
      return yieldsTo.some((code) => this.byCode.hides(`${code} ${keyInFile(rawFinding, placeIds[0])}`, rawFinding));
    return this.shapes.hides(keyInFile(rawFinding, placeIds[0]), rawFinding) || this.hasFaultyCause(rawFinding);
  }

  private hasFaultyCause(rawFinding: RawFinding): boolean {
    return rawFinding.causes.some(([id = '']) => this.faultsAnywhere.hides(id, rawFinding));
  }

  private globOf(text: string): Glob {
    const glob = this.globs.get(text) ?? new Glob(text, { anyDepth: false });
    this.globs.set(text, glob);
    return glob;
  }

  /** Whether a `contains` already reports the file that a rule could not read, or a folder on the way to it. */
  private isFileReported(rawFinding: RawFinding): boolean {
    for (let path = rawFinding.missingFile ?? ''; path !== ''; path = folderOf(path)) {
      for (let folder = folderOf(path); ; folder = folderOf(folder)) {
        const below = folder === '' ? path : path.slice(folder.length + 1);
        const reports = this.missingFiles.get(folder) ?? [];
        if (
          reports.some(
            (report) => outweighs(report, rawFinding) && this.globOf(report.coversFiles ?? '').matches(below),
          )
        )
          return true;
        if (folder === '') break;
      }
    }
    return false;
  }
}

/** The findings that are left once each fault has only one finding, in the order given. */
export function mergeFindings(rawFindings: readonly RawFinding[]): RawFinding[] {
  const merger = new Merger(rawFindings);
  const shown = rawFindings.filter((rawFinding) => !merger.isHidden(rawFinding));
  const unevaluable = new BestByKey();
  for (const rawFinding of shown) {
    if (rawFinding.finding.code === 'unevaluable')
      unevaluable.offer(keyInFile(rawFinding, rawFinding.placeIds[0]), rawFinding);
  }
  const distinct = new Map<string, RawFinding>();
  for (const rawFinding of shown) {
    if (
      rawFinding.finding.code === 'unevaluable' &&
      unevaluable.hides(keyInFile(rawFinding, rawFinding.placeIds[0]), rawFinding)
    )
      continue;
    const identity = findingIdentity(rawFinding);
    if (!outweighs(distinct.get(identity), rawFinding)) distinct.set(identity, rawFinding);
  }
  return [...distinct.values()];
}

export function findingIdentity({ finding, position }: RawFinding): string {
  return `${finding.fingerprint} ${position}`;
}

/** The findings that merging left out, since another finding accounts for them. */
export function hiddenFindings(all: readonly RawFinding[], shown: readonly RawFinding[]): RawFinding[] {
  const kept = new Set(shown.map(findingIdentity));
  return distinctBy(
    all.filter((rawFinding) => !kept.has(findingIdentity(rawFinding))),
    findingIdentity,
  );
}

/** The finding as it is reported, at the path given. */
export function toFinding({ finding, condition }: RawFinding, file: string): Finding {
  return {
    ...finding,
    file,
    message: condition && traitsOf(finding).isShape ? `${finding.message} (as ${condition})` : finding.message,
  };
}
