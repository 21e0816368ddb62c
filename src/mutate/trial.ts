import type { Observation } from '../engine/observation.js';
import { planJob } from '../engine/plan-changes.js';
import type { Probe } from '../engine/probe.js';
import type { Sample } from '../engine/sample.js';
import type { Target } from '../engine/targets.js';
import { type Finding, isError, newFindings } from '../model/finding.js';
import { changesContent, type Patch } from '../model/mutant.js';
import { distinctBy } from '../model/sequence.js';
import type { Subject } from './subject.js';

/** Tells whether the contract notices a change to one subject, by running only the rules that could. */
export class Trial {
  /** For each file, the targets whose rules opened it. */
  private readonly readers = new Map<string, Set<Target>>();
  /** Rules outside the subject may read it, and have errors of their own. */
  private readonly errorsBefore = new Map<string, readonly Finding[]>();

  constructor(
    private readonly subject: Subject,
    private readonly probe: Probe,
  ) {
    const { sample, targets, files } = subject;
    for (const target of distinctBy([...targets, ...affectedBy(sample, files)], ({ entry }) => entry.path)) {
      const note = (path: string): unknown => this.readers.set(path, (this.readers.get(path) ?? new Set()).add(target));
      this.errorsBefore.set(target.entry.path, errorsOf(sample.check([target], undefined, note)));
    }
  }

  /** The first error that the change causes. */
  killerOf(patch: Patch): Finding | undefined {
    const mutated = this.subject.sample.mutated([patch]);
    const targets = changesContent(patch)
      ? [...(this.readers.get(patch.file) ?? [])]
      : affectedBy(mutated, [patch.file]);
    const isOwn = ({ entry }: Target): number => Number(entry.path === patch.file);
    for (const target of targets.sort((a, b) => isOwn(b) - isOwn(a))) {
      const [killer] = newFindings(
        this.errorsBefore.get(target.entry.path) ?? [],
        errorsOf(mutated.check([target], this.probe)),
      );
      if (killer) return killer;
    }
    return undefined;
  }
}

function affectedBy({ territory }: Sample, files: readonly string[]): Target[] {
  return [
    ...planJob(
      territory,
      files.map((file) => territory.tree.absolute(file)),
      'turn',
    ).targets.values(),
  ];
}

function errorsOf(observations: readonly Observation[]): Finding[] {
  return observations.map(({ finding }) => finding).filter(isError);
}
