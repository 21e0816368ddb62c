import type { Block, Contract } from '../../contract/contract.js';
import type { Target } from '../../contract/targets.js';
import type { LoadedRoot } from '../../engine/loaded-root.js';
import type { Plan } from '../../engine/plan/plan.js';
import type { Project } from '../../engine/project.js';
import type { Scope } from '../../expressions/scope.js';
import { ownCommand } from '../../files/own-command.js';
import { displayPath } from '../../files/paths.js';
import { type Fixture, listFixtures, loadFixture, noFixtures } from '../../fixtures/fixture.js';
import { compareText } from '../../model/data.js';
import type { Finding } from '../../model/finding.js';
import { plural } from '../../model/wording.js';
import { plainLine } from '../../report/plain.js';
import { distinctBy } from '../../util/collections.js';
import { SetupError } from '../../util/errors.js';

/** Files with no errors, from which mutants are made. */
export interface Original {
  readonly loaded: LoadedRoot;
  readonly targets: readonly Target[];
  /** The files to mutate, from the root. */
  readonly files: readonly string[];
  readonly isFixture: boolean;
}

export interface MutationInput {
  readonly contracts: readonly Contract[];
  readonly originals: readonly Original[];
  /** Includes the broken fixtures, whose findings and written mutations prove rules. */
  readonly fixtures: readonly Fixture[];
  /** The files and folders that already have errors, from the working directory. */
  readonly passedOver: readonly string[];
}

export function inputOfFixtures(contract: Contract, root: string, project: Project): MutationInput {
  const fixtures = fixturesOf(contract, root, project);
  if (fixtures.length === 0)
    throw new SetupError(`${noFixtures(contract, project.cwd).message}; or name the files to mutate`);
  const originals = fixtures.filter(expectsNoErrors).map(({ loaded }) => originalOf(loaded, loaded.targets, true));
  if (originals.length === 0)
    throw new SetupError('every fixture expects errors, so there is nothing to break; add one that keeps the contract');
  const errors = originals.flatMap((original) => errorsIn(original, project.cwd));
  if (errors.length > 0) throw existingErrorsRefusal(errors, `, or expect them with ${ownCommand('test --update')}`);
  return { contracts: [contract], originals, fixtures, passedOver: [] };
}

export function inputOfPaths({ jobs }: Plan, project: Project): MutationInput {
  const nonEmptyJobs = jobs.filter(({ targets }) => targets.size > 0);
  if (nonEmptyJobs.length === 0)
    throw new SetupError('no rule applies to anything in those paths; to mutate the fixtures, name no path');
  const contractRoots = distinctBy(
    nonEmptyJobs.map(({ contractRoot }) => contractRoot),
    ({ contract }) => contract,
  );
  const fixtures = contractRoots.flatMap(({ contract, tree }) => fixturesOf(contract, tree.root, project));
  const checked = nonEmptyJobs.map(({ contractRoot, targets }) => {
    const fixture = fixtures.find(({ folder }) => folder === contractRoot.tree.root);
    const loaded = fixture?.loaded.with(contractRoot) ?? project.load(contractRoot);
    const whole = { loaded, targets: [...targets.values()], files: [], isFixture: fixture !== undefined };
    const errors = errorsIn(whole, project.cwd);
    const faulty = new Set(errors.map(({ file }) => file));
    const isClean = (path: string): boolean => !faulty.has(displayPath(project.cwd, contractRoot.tree.absolute(path)));
    const { files, ...original } = originalOf(
      loaded,
      whole.targets.filter(({ treeEntry }) => isClean(treeEntry.path)),
      whole.isFixture,
    );
    return { errors, original: { ...original, files: files.filter(isClean) } };
  });
  const errors = checked.flatMap((each) => each.errors);
  const originals = checked.map(({ original }) => original).filter(({ targets }) => targets.length > 0);
  if (errors.length > 0 && originals.every(({ files }) => files.length === 0)) throw existingErrorsRefusal(errors, '');
  const passedOver = [...new Set(errors.map(({ file }) => file))];
  return { contracts: contractRoots.map(({ contract }) => contract), originals, fixtures, passedOver };
}

function fixturesOf(contract: Contract, root: string, project: Project): Fixture[] {
  return listFixtures(contract, root, project.source).map((folder) => loadFixture(project, contract, folder));
}

/** Expected findings have no severity, so the fixture is checked to tell errors from warnings. */
export function expectsNoErrors({ expected: { errors, findings = [] }, loaded }: Fixture): boolean {
  if (errors !== undefined || findings.length === 0) return !errors;
  return loaded.findings().every(({ severity }) => severity === 'warning');
}

export function originalOf(loaded: LoadedRoot, targets: readonly Target[], isFixture: boolean): Original {
  const isFile = ({ treeEntry }: Target): boolean => treeEntry.kind === 'file';
  const files = new Set(
    targets.filter((target) => isFile(target) && !target.isGone).map(({ treeEntry }) => treeEntry.path),
  );
  // Add the files that a folder entry's `each` visits.
  const folders = targets.filter((target) => !isFile(target));
  const entered = (_: Block, scopes: readonly Scope[]): void => {
    for (const { file } of scopes) if (!file.isFolder) files.add(file.path);
  };
  loaded.stream(folders, { observer: { fired() {}, entered } });
  return { loaded, targets, files: [...files].sort(compareText), isFixture };
}

function errorsIn({ loaded, targets }: Original, cwd: string): Finding[] {
  return loaded
    .errorsIn(targets)
    .map((error) => ({ ...error, file: displayPath(cwd, loaded.contractRoot.tree.absolute(error.file)) }));
}

const MAX_ERRORS_SHOWN = 10;

function existingErrorsRefusal(errors: readonly Finding[], advice: string): SetupError {
  const more = errors.length > MAX_ERRORS_SHOWN ? [`and ${errors.length - MAX_ERRORS_SHOWN} more`] : [];
  const opening = `the files to mutate have ${plural(errors.length, 'error')} to begin with; fix what is wrong${advice}`;
  return new SetupError([opening, ...errors.slice(0, MAX_ERRORS_SHOWN).map(plainLine), ...more].join('\n'));
}
