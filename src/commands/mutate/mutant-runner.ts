import type { Target } from '../../contract/targets.js';
import type { RawFinding } from '../../engine/findings/raw-finding.js';
import type { LoadedRoot } from '../../engine/loaded-root.js';
import type { RunObserver } from '../../engine/run/observer.js';
import { type Finding, isError } from '../../model/finding.js';
import { newFindings } from '../../model/fingerprint.js';
import { changesContent, type Patch } from '../../model/mutant.js';
import { distinctBy } from '../../util/collections.js';
import type { Original } from './originals.js';
import { fewOfEachKind } from './sample.js';

/** Estimated microseconds to check a target, apply a rule once, read a character and parse a character. */
const COST = { target: 150, visit: 2, read: 0.02, parse: 0.4 };

/** Runs one mutant at a time against an original, checking only the rules that could notice it. */
export class MutantRunner {
  /** For each file, the targets whose rules opened it. */
  private readonly readers = new Map<string, Set<Target>>();
  /** The errors before any mutation. Targets outside the original may read its files, and have errors already. */
  private readonly errorsBefore = new Map<string, readonly Finding[]>();
  private readonly costs = new Map<Target, number>();

  /** With `isSample`, only a few of each kind of target that reads a file are checked. */
  constructor(
    private readonly original: Original,
    private readonly observer: RunObserver,
    private readonly isSample: boolean,
  ) {
    const { loaded, targets, files } = original;
    const all = [...targets, ...files.flatMap((file) => this.affectedBy(loaded, file))];
    for (const target of distinctBy(all, ({ treeEntry }) => treeEntry.path)) this.recordUnmutated(target);
  }

  /** The estimated time to try the patch, in microseconds. */
  costOf(patch: Patch): number {
    const document = this.original.loaded.open(patch.file);
    const parsed = patch.kind === 'splice' || document?.columns ? (document?.text.length ?? 0) : 0;
    const readers = [...(this.readers.get(patch.file) ?? [])];
    return readers.reduce((sum, target) => sum + (this.costs.get(target) ?? 0), parsed * COST.parse);
  }

  /** The first error that the patch causes. */
  killerOf(patch: Patch): Finding | undefined {
    const mutated = this.original.loaded.mutated([patch]);
    const targets = changesContent(patch)
      ? [...(this.readers.get(patch.file) ?? [])]
      : this.affectedBy(mutated, patch.file);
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

  private recordUnmutated(target: Target): void {
    const { loaded } = this.original;
    const opened = new Set<string>();
    let visits = 0;
    const findings = loaded.check([target], { fired() {}, reached: () => visits++ }, (path) => opened.add(path));
    this.errorsBefore.set(target.treeEntry.path, errorsOf(findings));
    for (const path of opened) this.readers.set(path, (this.readers.get(path) ?? new Set()).add(target));
    const characters = [...opened].reduce((sum, path) => sum + (loaded.open(path)?.text.length ?? 0), 0);
    this.costs.set(target, COST.target + visits * COST.visit + characters * COST.read);
  }

  private affectedBy(loaded: LoadedRoot, file: string): Target[] {
    const all = loaded.affectedBy(file);
    return this.isSample ? fewOfEachKind(all) : all;
  }
}

function errorsOf(rawFindings: readonly RawFinding[]): Finding[] {
  return rawFindings.map(({ finding }) => finding).filter(isError);
}
