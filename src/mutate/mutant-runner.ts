import type { InMemoryProject } from '../engine/in-memory-project.js';
import type { RunObserver } from '../engine/observer.js';
import { planJob } from '../engine/plan-changes.js';
import type { RawFinding } from '../engine/raw-finding.js';
import type { Target } from '../engine/targets.js';
import { type Finding, isError } from '../model/finding.js';
import { newFindings } from '../model/fingerprint.js';
import { changesContent, type Patch } from '../model/mutant.js';
import { distinctBy } from '../model/sequence.js';
import type { Original } from './originals.js';

/** Runs one mutant at a time against an original, checking only the rules that could notice it. */
export class MutantRunner {
  /** For each file, the targets whose rules opened it. */
  private readonly readers = new Map<string, Set<Target>>();
  /** Rules outside the subject may read it, and have errors of their own. */
  private readonly errorsBefore = new Map<string, readonly Finding[]>();

  constructor(
    private readonly original: Original,
    private readonly observer: RunObserver,
  ) {
    const { project, targets, files } = original;
    for (const target of distinctBy(
      [...targets, ...affectedBy(project, files)],
      ({ treeEntry: entry }) => entry.path,
    )) {
      const note = (path: string): unknown => this.readers.set(path, (this.readers.get(path) ?? new Set()).add(target));
      this.errorsBefore.set(target.treeEntry.path, errorsOf(project.check([target], undefined, note)));
    }
  }

  /** The first error that the change causes. */
  killerOf(patch: Patch): Finding | undefined {
    const mutated = this.original.project.mutated([patch]);
    const targets = changesContent(patch)
      ? [...(this.readers.get(patch.file) ?? [])]
      : affectedBy(mutated, [patch.file]);
    const isOwn = ({ treeEntry: entry }: Target): number => Number(entry.path === patch.file);
    for (const target of targets.sort((a, b) => isOwn(b) - isOwn(a))) {
      const [killer] = newFindings(
        this.errorsBefore.get(target.treeEntry.path) ?? [],
        errorsOf(mutated.check([target], this.observer)),
      );
      if (killer) return killer;
    }
    return undefined;
  }
}

function affectedBy({ contractRoot }: InMemoryProject, files: readonly string[]): Target[] {
  return [
    ...planJob(
      contractRoot,
      files.map((file) => contractRoot.tree.absolute(file)),
      'turn',
    ).targets.values(),
  ];
}

function errorsOf(rawFindings: readonly RawFinding[]): Finding[] {
  return rawFindings.map(({ finding }) => finding).filter(isError);
}
