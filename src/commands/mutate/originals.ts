import type { Contract } from '../../contract/contract.js';
import { reportOf } from '../../engine/check.js';
import { toFinding } from '../../engine/findings/merge.js';
import { InMemoryProject } from '../../engine/in-memory-project.js';
import { jobOf, type Plan } from '../../engine/plan/plan.js';
import type { Target } from '../../engine/plan/targets.js';
import { type JobResult, requireAllListed, runJob } from '../../engine/run/job.js';
import type { RunObserver } from '../../engine/run/observer.js';
import { ownCommand } from '../../files/own-command.js';
import { displayPath } from '../../files/paths.js';
import {
  type Fixture,
  type FixtureRequest,
  findingsOf,
  listFixtures,
  loadFixture,
  noFixtures,
} from '../../fixtures/index.js';
import { compareText } from '../../model/data.js';
import { type Finding, isError } from '../../model/finding.js';
import { plural } from '../../model/wording.js';
import { plainLine } from '../../report/plain.js';
import { distinctBy } from '../../util/collections.js';
import { SetupError } from '../../util/errors.js';

/** Files with no errors, from which mutants are made. */
export interface Original {
  readonly project: InMemoryProject;
  /** The files and folders among them. */
  readonly targets: readonly Target[];
  /** The files alone, from the root. */
  readonly files: readonly string[];
  readonly isFixture: boolean;
}

/** What a run works on. */
export interface MutationInput {
  readonly contracts: readonly Contract[];
  readonly originals: readonly Original[];
  /** Broken ones too: their findings and their written mutations are proof. */
  readonly fixtures: readonly Fixture[];
  /** The files and folders that have errors to begin with, from the working directory. */
  readonly passedOver: readonly string[];
}

export function inputOfFixtures(contract: Contract, root: string, request: FixtureRequest): MutationInput {
  const fixtures = fixturesOf(contract, root, request);
  if (fixtures.length === 0)
    throw new SetupError(`${noFixtures(contract, request.cwd).message}; or name the files to mutate`);
  const originals = fixtures.filter(expectsNoErrors).map(({ project }) => originalOf(project, project.targets, true));
  if (originals.length === 0)
    throw new SetupError('every fixture expects errors, so there is nothing to break; add one that keeps the contract');
  const errors = originals.flatMap((original) => errorsIn(original, request.cwd));
  if (errors.length > 0) throw refusal(errors, `, or expect them with ${ownCommand('test --update')}`);
  return { contracts: [contract], originals, fixtures, passedOver: [] };
}

export function inputOfPaths({ jobs }: Plan, request: FixtureRequest): MutationInput {
  const busy = jobs.filter(({ targets }) => targets.size > 0);
  if (busy.length === 0)
    throw new SetupError('no rule applies to anything in those paths; to mutate the fixtures, name no path');
  const contractRoots = distinctBy(
    busy.map(({ contractRoot }) => contractRoot),
    ({ contract }) => contract,
  );
  const fixtures = contractRoots.flatMap(({ contract, tree }) => fixturesOf(contract, tree.root, request));
  const checked = busy.map(({ contractRoot, targets }) => {
    const fixture = fixtures.find(({ folder }) => folder === contractRoot.tree.root);
    const project = new InMemoryProject(
      contractRoot,
      fixture?.project.today ?? request.today,
      fixture?.project.transcript,
    );
    const whole = { project, targets: [...targets.values()], files: [], isFixture: fixture !== undefined };
    const errors = errorsIn(whole, request.cwd);
    const faulty = new Set(errors.map(({ file }) => file));
    const isSound = (path: string): boolean => !faulty.has(displayPath(request.cwd, contractRoot.tree.absolute(path)));
    const { files, ...original } = originalOf(
      project,
      whole.targets.filter(({ treeEntry }) => isSound(treeEntry.path)),
      whole.isFixture,
    );
    return { errors, original: { ...original, files: files.filter(isSound) } };
  });
  const errors = checked.flatMap((each) => each.errors);
  const originals = checked.map(({ original }) => original).filter(({ targets }) => targets.length > 0);
  if (errors.length > 0 && originals.every(({ files }) => files.length === 0)) throw refusal(errors, '');
  const passedOver = [...new Set(errors.map(({ file }) => file))];
  return { contracts: contractRoots.map(({ contract }) => contract), originals, fixtures, passedOver };
}

function fixturesOf(contract: Contract, root: string, request: FixtureRequest): Fixture[] {
  return listFixtures(contract, root, request.source).map((folder) => loadFixture(contract, folder, request));
}

/** A list of findings does not say which are errors, so the fixture itself must. */
export function expectsNoErrors({ expected: { errors, findings = [] }, project }: Fixture): boolean {
  if (errors !== undefined || findings.length === 0) return !errors;
  return findingsOf(project).every(({ severity }) => severity === 'warning');
}

export function originalOf(project: InMemoryProject, targets: readonly Target[], isFixture: boolean): Original {
  const isFile = ({ treeEntry }: Target): boolean => treeEntry.kind === 'file';
  const files = new Set(targets.filter(isFile).map(({ treeEntry }) => treeEntry.path));
  // A folder's entry names the files that its `each` goes through.
  const folders = targets.filter((target) => !isFile(target));
  run(project, folders, {
    fired() {},
    entered(_, scopes) {
      for (const { file } of scopes) if (!file.isFolder) files.add(file.path);
    },
  });
  return { project, targets, files: [...files].sort(compareText), isFixture };
}

/** Unlike the project's own check, it keeps no file in memory, and streams large ones. */
function run(
  { contractRoot, today, transcript }: InMemoryProject,
  targets: readonly Target[],
  observer?: RunObserver,
): JobResult {
  return runJob(jobOf(contractRoot, targets), { stage: 'finish', today, transcript, observer });
}

function errorsIn({ project, targets }: Original, cwd: string): Finding[] {
  const findings = requireAllListed(run(project, targets)).rawFindings.map((rawFinding) =>
    toFinding(rawFinding, displayPath(cwd, project.contractRoot.tree.absolute(rawFinding.finding.file))),
  );
  return reportOf(findings, 0).findings.filter(isError);
}

const MAX_ERRORS_SHOWN = 10;

function refusal(errors: readonly Finding[], advice: string): SetupError {
  const more = errors.length > MAX_ERRORS_SHOWN ? [`and ${errors.length - MAX_ERRORS_SHOWN} more`] : [];
  const opening = `the files to mutate have ${plural(errors.length, 'error')} to begin with; fix what is wrong${advice}`;
  return new SetupError([opening, ...errors.slice(0, MAX_ERRORS_SHOWN).map(plainLine), ...more].join('\n'));
}
