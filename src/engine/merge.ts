import { FAULTS } from '../directives/directive.js';
import { type Code, type Finding, SHAPE_CODES } from '../model/finding.js';
import { Glob } from '../model/glob.js';
import { addTo } from '../model/sequence.js';
import { folderOf } from '../sources/paths.js';
import type { Observation } from './observation.js';

// One fault, one finding: these are the rules by which one finding stands for another.

const SHAPE: ReadonlySet<Code> = new Set(SHAPE_CODES);
const ALWAYS_REPORTED: ReadonlySet<Code> = new Set(['assert', 'parse', 'limit', 'only']);

/** A warning never hides an error. */
function outweighs(hider: Observation | undefined, hidden: Observation): boolean {
  return (
    hider !== undefined &&
    hider !== hidden &&
    (hider.finding.severity === 'error' || hidden.finding.severity === 'warning')
  );
}

/** Lower is better: errors, then the more basic fault, then the directive made for that fault. */
function rankOf({ finding, fault }: Observation): number {
  const specific = finding.code === 'computed' ? 2 : finding.code === 'schema' ? 1 : 0;
  return (finding.severity === 'error' ? 0 : 100) + (fault ? FAULTS.indexOf(fault) : FAULTS.length) * 10 + specific;
}

/** The best observation for each key; of equals, the first. */
class Best {
  private readonly byKey = new Map<string, Observation>();

  offer(key: string, observation: Observation): void {
    const known = this.byKey.get(key);
    if (!known || rankOf(observation) < rankOf(known)) this.byKey.set(key, observation);
  }

  hides(key: string, observation: Observation): boolean {
    return outweighs(this.byKey.get(key), observation);
  }
}

function inFile({ finding }: Observation, id: string | undefined): string {
  return `${finding.file}\0${id}`;
}

class Merger {
  private readonly faults = new Best();
  private readonly faultsAnywhere = new Best();
  private readonly shapes = new Best();
  private readonly explanations = new Best();
  private readonly missingFiles = new Map<string, Observation[]>();

  private readonly globs = new Map<string, Glob>();

  constructor(observations: readonly Observation[]) {
    for (const observation of observations) {
      const { finding, subject, fault, covers, coversFiles } = observation;
      const key = inFile(observation, subject[0]);
      if (fault) this.faults.offer(key, observation);
      if (fault) this.faultsAnywhere.offer(subject[0] as string, observation);
      if (SHAPE.has(finding.code)) this.shapes.offer(key, observation);
      if (fault || SHAPE.has(finding.code) || finding.code === 'sections')
        for (const id of covers) this.explanations.offer(id, observation);
      if (coversFiles) addTo(this.missingFiles, finding.file, observation);
    }
  }

  isHidden(observation: Observation): boolean {
    const { finding, subject, causes } = observation;
    if (ALWAYS_REPORTED.has(finding.code)) return false;
    if (subject.some((id) => this.faults.hides(inFile(observation, id), observation))) return true;
    if (finding.code === 'unevaluable') {
      return (
        [subject, ...causes].flat().some((id) => this.explanations.hides(id, observation)) ||
        this.isFileReported(observation)
      );
    }
    if (finding.code !== 'computed' && finding.code !== 'references') return false;
    return (
      this.shapes.hides(inFile(observation, subject[0]), observation) ||
      causes.some(([id = '']) => this.faultsAnywhere.hides(id, observation))
    );
  }

  private globOf(text: string): Glob {
    const glob = this.globs.get(text) ?? new Glob(text, { anyDepth: false });
    this.globs.set(text, glob);
    return glob;
  }

  /** Whether a `contains` already reports the file that a rule could not read, or a folder on the way to it. */
  private isFileReported(observation: Observation): boolean {
    for (let path = observation.missingFile ?? ''; path !== ''; path = folderOf(path)) {
      for (let folder = folderOf(path); ; folder = folderOf(folder)) {
        const below = folder === '' ? path : path.slice(folder.length + 1);
        const reports = this.missingFiles.get(folder) ?? [];
        if (
          reports.some(
            (report) => outweighs(report, observation) && this.globOf(report.coversFiles ?? '').matches(below),
          )
        )
          return true;
        if (folder === '') break;
      }
    }
    return false;
  }
}

/** Two occurrences of a phrase in one field look the same, and are still two. */
function identityOf({ finding, subject }: Observation): string {
  return JSON.stringify([finding, finding.code === 'forbid' ? subject[0] : '']);
}

/** The observations that are left once each fault has one, in the order given. */
export function mergeObservations(observations: readonly Observation[]): Observation[] {
  const merger = new Merger(observations);
  const shown = observations.filter((observation) => !merger.isHidden(observation));
  const unevaluable = new Best();
  for (const observation of shown) {
    if (observation.finding.code === 'unevaluable')
      unevaluable.offer(inFile(observation, observation.subject[0]), observation);
  }
  const distinct = new Map<string, Observation>();
  for (const observation of shown) {
    if (
      observation.finding.code === 'unevaluable' &&
      unevaluable.hides(inFile(observation, observation.subject[0]), observation)
    )
      continue;
    const identity = identityOf(observation);
    if (!distinct.has(identity)) distinct.set(identity, observation);
  }
  return [...distinct.values()];
}

/** The finding as it is reported, at the path given. */
export function toFinding({ finding, condition }: Observation, file: string): Finding {
  return {
    ...finding,
    file,
    message: condition && SHAPE.has(finding.code) ? `${finding.message} (as ${condition})` : finding.message,
  };
}
