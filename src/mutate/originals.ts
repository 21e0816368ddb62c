import type { Contract } from '../contract/contract.js';
import { reportOf } from '../engine/check.js';
import { InMemoryProject } from '../engine/in-memory-project.js';
import { toFinding } from '../engine/merge.js';
import type { Plan } from '../engine/plan.js';
import type { Target } from '../engine/targets.js';
import {
  type Fixture,
  type FixtureRequest,
  findingsOf,
  listFixtures,
  loadFixture,
  noFixtures,
} from '../fixtures/index.js';
import { compareText } from '../model/data.js';
import { SetupError } from '../model/errors.js';
import { isError } from '../model/finding.js';
import { distinctBy } from '../model/sequence.js';
import { plural } from '../model/wording.js';
import { plainLine } from '../report/plain.js';
import { ownCommand } from '../sources/own-command.js';
import { displayPath, nameOf, startsWithin } from '../sources/paths.js';
import type { TreeEntry } from '../sources/tree.js';

/** Files with no errors, from which mutants are made. */
export interface Original {
  readonly project: InMemoryProject;
  /** What has rules among them. */
  readonly targets: readonly Target[];
  /** All of them, with rules or without, from the root. */
  readonly files: readonly string[];
  readonly isFixture: boolean;
}

/** What a run works on. */
export interface MutationInput {
  readonly contracts: readonly Contract[];
  readonly originals: readonly Original[];
  /** Broken ones too: their findings and their written mutations are proof. */
  readonly fixtures: readonly Fixture[];
}

export function inputOfFixtures(contract: Contract, root: string, request: FixtureRequest): MutationInput {
  const fixtures = fixturesOf(contract, root, request);
  if (fixtures.length === 0)
    throw new SetupError(`${noFixtures(contract, request.cwd).message}; or name the files to mutate`);
  const originals = fixtures
    .filter(expectsNoErrors)
    .map(({ project }) => originalOf(project, project.targets, [''], true));
  if (originals.length === 0)
    throw new SetupError('every fixture expects errors, so there is nothing to break; add one that keeps the contract');
  refuseErrors(originals, request.cwd, true);
  return { contracts: [contract], originals, fixtures };
}

/** `paths` are absolute. */
export function inputOfPaths({ jobs }: Plan, paths: readonly string[], request: FixtureRequest): MutationInput {
  const busy = jobs.filter(({ targets }) => targets.size > 0);
  if (busy.length === 0)
    throw new SetupError('no rule applies to anything in those paths; to mutate the fixtures, name no path');
  const contractRoots = distinctBy(
    busy.map(({ contractRoot }) => contractRoot),
    ({ contract }) => contract,
  );
  const fixtures = contractRoots.flatMap(({ contract, tree }) => fixturesOf(contract, tree.root, request));
  const originals = busy.map(({ contractRoot, targets }) => {
    const { root } = contractRoot.tree;
    const fixture = fixtures.find(({ folder }) => folder === root);
    const starts = startsWithin(root, paths);
    return originalOf(
      new InMemoryProject(contractRoot, fixture?.project.today ?? request.today, fixture?.project.transcript),
      [...targets.values()],
      starts,
      fixture !== undefined,
    );
  });
  refuseErrors(originals, request.cwd);
  return { contracts: contractRoots.map(({ contract }) => contract), originals, fixtures };
}

function fixturesOf(contract: Contract, root: string, request: FixtureRequest): Fixture[] {
  return listFixtures(contract, root, request.source).map((folder) => loadFixture(contract, folder, request));
}

/** A list of findings does not say which are errors, so the fixture itself must. */
function expectsNoErrors({ expected: { errors, findings = [] }, project }: Fixture): boolean {
  if (errors !== undefined || findings.length === 0) return !errors;
  return findingsOf(project).every(({ severity }) => severity === 'warning');
}

function originalOf(
  project: InMemoryProject,
  targets: readonly Target[],
  starts: readonly string[],
  isFixture: boolean,
): Original {
  const { contractRoot } = project;
  const filesIn = (entry: TreeEntry | undefined): string[] => {
    if (!entry || !contractRoot.governs(entry)) return [];
    if (entry.kind !== 'folder') return entry.kind === 'file' ? [entry.path] : [];
    return [...contractRoot.tree.list(entry.path).entries.values()]
      .filter(({ path }) => !nameOf(path).startsWith('.'))
      .flatMap(filesIn);
  };
  const named = targets
    .filter(({ treeEntry: entry }) => entry.kind === 'file')
    .map(({ treeEntry: entry }) => entry.path);
  const files = new Set([...named, ...starts.flatMap((start) => filesIn(contractRoot.tree.find(start)))]);
  return { project, targets, files: [...files].sort(compareText), isFixture };
}

const MOST_ERRORS_SHOWN = 10;

function refuseErrors(originals: readonly Original[], cwd: string, mayExpect = false): void {
  const findings = originals.flatMap(({ project, targets }) =>
    project
      .check(targets)
      .map((rawFinding) =>
        toFinding(rawFinding, displayPath(cwd, project.contractRoot.tree.absolute(rawFinding.finding.file))),
      ),
  );
  const errors = reportOf(findings, 0).findings.filter(isError);
  if (errors.length === 0) return;
  const advice = mayExpect ? `, or expect them with ${ownCommand('test --update')}` : '';
  const more = errors.length > MOST_ERRORS_SHOWN ? [`and ${errors.length - MOST_ERRORS_SHOWN} more`] : [];
  const opening = `the files to mutate have ${plural(errors.length, 'error')} to begin with; fix what is wrong${advice}`;
  throw new SetupError([opening, ...errors.slice(0, MOST_ERRORS_SHOWN).map(plainLine), ...more].join('\n'));
}
