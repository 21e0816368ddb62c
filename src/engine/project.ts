// The only way into the engine. Commands, the hook and the library each make a Project.

import { dirname } from 'node:path';
import { type Contract, ruleFilesOf } from '../contract/contract.js';
import type { Contracts } from '../contract/discover.js';
import { Locator, type LocatorOptions, type RootedContract } from '../contract/locator.js';
import { ContractRoot } from '../contract/root.js';
import type { Inputs } from '../expressions/inputs.js';
import type { GitChanges } from '../files/git/changes.js';
import { displayPath } from '../files/paths.js';
import type { FileSource } from '../files/source.js';
import { Tree } from '../files/tree.js';
import type { Finding } from '../model/finding.js';
import type { Skip } from '../model/skip.js';
import { utcToday } from '../util/clock.js';
import { type CheckOptions, check, type Outcome } from './check.js';
import { type Checked, checkText, type LooseText } from './check-text.js';
import { findLoosened, ruleFilesAmong, underEarlierRules } from './earlier/loosened.js';
import { versionsOf } from './earlier/versions.js';
import { Evaluator } from './evaluation.js';
import { Baseline } from './findings/baseline.js';
import { type Fixes, planFixes } from './fix/plan.js';
import { recoverFixes, saveFixes } from './fix/save.js';
import { LoadedRoot } from './loaded-root.js';
import { type Extent, planChanges } from './plan/changes.js';
import { planCommit } from './plan/commit.js';
import { goneTargets } from './plan/gone.js';
import { type Job, type Plan, Planner } from './plan/plan.js';
import { type Shard, shardOf } from './plan/shard.js';
import { requireAllListed, runJob, skipsOf } from './run/job.js';
import { threadedRunner } from './run/threads.js';

export { findLoosened, ruleFilesAmong } from './earlier/loosened.js';
export { runHelperThread } from './run/threads.js';

interface ProjectOptions extends LocatorOptions {
  /** `today` is the UTC date unless set. */
  readonly inputs?: Partial<Inputs>;
}

/** How to run one check. */
export interface CheckSettings extends Omit<CheckOptions, 'cwd' | 'inputs' | 'runner' | 'extraFindings'> {
  readonly shard?: Shard | undefined;
  /** A script that calls `runHelperThread` when it is given the argument. If set, a large job is shared among threads. */
  readonly helper?: { readonly script: string; readonly argument: string };
}

/** What `fix` wrote. `notices` say what was restored or could not be written. */
interface SavedFixes extends Fixes {
  readonly notices: readonly string[];
}

/** The files under a working directory, the contracts that govern them, and the inputs of a run. Prints nothing. */
export class Project extends Locator {
  readonly inputs: Inputs;

  constructor(options: ProjectOptions, contracts?: Contracts) {
    super(options, contracts);
    this.inputs = { ...options.inputs, today: options.inputs?.today ?? utcToday() };
  }

  /** The same project with more inputs. No contract is loaded again. */
  withInputs(inputs: Partial<Inputs>): Project {
    return new Project({ ...this.options, inputs: { ...this.inputs, ...inputs } }, this.contracts);
  }

  /** The same project with other files in it. */
  withSource(source: FileSource): Project {
    return new Project({ ...this.options, source, inputs: this.inputs });
  }

  /** `paths` are files and folders, from the working directory. With no paths, the whole of `start` is checked. */
  plan(paths: readonly string[] = []): Plan {
    return this.withGoneTargets(new Planner(this).plan(paths));
  }

  planChanges(paths: readonly string[], extent: Extent): Plan {
    return this.withGoneTargets(planChanges(paths, extent, this));
  }

  planCommit(changes: GitChanges, paths: readonly string[]): Plan {
    return this.withGoneTargets(planCommit(changes, paths, this));
  }

  /** Adds the files under each job's `paths` that only the earlier version has. */
  withGoneTargets(plan: Plan): Plan {
    for (const { contractRoot, paths = [], targets } of plan.jobs)
      for (const target of goneTargets(contractRoot, paths, this.inputs)) targets.set(target.treeEntry.path, target);
    return { ...plan, isEmpty: plan.isEmpty && plan.jobs.every(({ targets }) => targets.size === 0) };
  }

  check(plan: Plan, settings: CheckSettings = {}): Outcome {
    const extraFindings = plan.changed && (settings.shard?.index ?? 1) === 1 ? this.loosenedIn(plan, settings) : [];
    const options = { ...this.optionsFor(settings), extraFindings };
    if (!settings.shard) return check(plan, options);
    const part = shardOf(plan, settings.shard, options.runner ?? runJob);
    return check(part.plan, { ...options, runner: part.runner });
  }

  /** `read` and `exists` start at the contract's root. */
  checkText({ contract, root }: RootedContract, text: LooseText): Checked {
    return checkText(new ContractRoot(contract, new Tree(root, this.source)), text, this.inputs);
  }

  /** Works out the fixes, and writes nothing. */
  planFixes(plan: Plan, settings: CheckSettings = {}): Fixes {
    return planFixes(plan, this.optionsFor(settings));
  }

  /** Writes the fixes. The result's `files` has only the files that were saved. */
  fix(plan: Plan, settings: CheckSettings): SavedFixes {
    const recovered = recoverFixes(plan, this.cwd);
    const fixes = this.planFixes(plan, settings);
    const { saved, failures } = saveFixes(fixes.files);
    return { ...fixes, files: saved, notices: [...recovered, ...failures] };
  }

  /** Undefined if the contract has no baseline. Throws a ContractError if the baseline is damaged. */
  storedBaseline(contract: Contract): Baseline | undefined {
    return Baseline.load(contract, this.source, this.cwd);
  }

  /** A baseline of all the job's findings; or `old`, without the findings that are gone. */
  baselineOf(
    job: Job,
    old: Baseline | undefined,
    progress: (done: number) => void,
  ): { baseline: Baseline; skips: Skip[] } {
    const { tree } = job.contractRoot;
    const result = requireAllListed(
      runJob(job, { inputs: { ...this.inputs, before: undefined }, needsAll: true }, progress),
    );
    const skips = skipsOf(result).map((skip) => ({ ...skip, file: displayPath(this.cwd, tree.absolute(skip.file)) }));
    const versions = versionsOf(job.contractRoot, this.inputs);
    return { baseline: old?.pruned(result, versions) ?? Baseline.of(result, tree), skips };
  }

  evaluator(contractRoot: ContractRoot): Evaluator {
    return new Evaluator(contractRoot, this.inputs);
  }

  load(contractRoot: ContractRoot): LoadedRoot {
    return new LoadedRoot(contractRoot, this.inputs);
  }

  /** Today's files under the earlier version of some rule files. The cache is left to today's contract. */
  withEarlierRules(ruleFiles: readonly string[], earlier: FileSource): Project {
    if (ruleFiles.length === 0) return this;
    const source = underEarlierRules(ruleFiles, this.source, earlier);
    return new Project({ ...this.options, source, cache: undefined, inputs: this.inputs });
  }

  /** The `loosened` warning of a commit, if there is one. */
  private loosenedIn({ jobs, changed = [] }: Plan, { stage, usesBaseline }: CheckSettings): Finding[] {
    const known = jobs.flatMap(({ contractRoot }) => ruleFilesOf(contractRoot.contract));
    const ruleFiles = ruleFilesAmong(changed, known);
    const files = changed.filter((path) => !ruleFiles.includes(path));
    const earlier = ruleFiles[0] && files[0] && this.inputs.before?.(dirname(ruleFiles[0]), false)?.source;
    if (!earlier) return [];
    return findLoosened(ruleFiles, 'warning', this.cwd, (takenBack) => {
      const project = this.withEarlierRules(takenBack, earlier);
      return project.check(project.planChanges(files, 'turn'), { stage, usesBaseline }).report.findings;
    });
  }

  private optionsFor({ helper, ...settings }: CheckSettings): CheckOptions {
    const runner = helper && threadedRunner(helper.script, helper.argument);
    return { ...settings, runner, cwd: this.cwd, inputs: this.inputs };
  }
}
