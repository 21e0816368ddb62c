import { join, resolve } from 'node:path';
import { Locator } from '../../contract/locator.js';
import { disk } from '../../files/disk.js';
import { askGit } from '../../files/git/run.js';
import { ownCommand } from '../../files/own-command.js';
import { pathFrom } from '../../files/paths.js';
import { readTextFile } from '../../files/save.js';
import { listFixtures } from '../../fixtures/fixture.js';
import { escapeControls } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { quotable } from './commands.js';
import { removeStep, writeSteps } from './edit.js';
import type { Integration } from './integration.js';

const CHECK_STEP = /^ {6}- run: \|\n {10}node "(.+\/contract\.cjs)" check "(.+)" --format github$/m;

interface Workflow {
  /** Both paths are from the top of the repository, where GitHub expects annotations to start. */
  readonly launcher: string;
  readonly root: string;
  readonly testsFixtures: boolean;
}

const NODE_VERSION = 24;
const ACTIONS_VERSION = 7;
const VERSION = /(?<=uses: actions\/[\w-]+@|node-version: ).+/g;

/** Setting a label must run the check again. */
const TRIGGERS = `on:
  push:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]`;
const HAS_LABEL = "contains(github.event.pull_request.labels.*.name, 'contract: allow changes')";

function workflowText({ launcher, root, testsFixtures }: Workflow, checksChanges = true): string {
  const installStep = launcher.includes('node_modules/') ? '      - run: npm ci\n' : '';
  const command = (name: string): string => `node "${quotable(launcher)}" ${name} "${quotable(root)}"`;
  const testStep = `      - if: success() || failure()\n        run: |\n          ${command('test')}\n`;
  const changesStep = `      - if: github.event_name == 'pull_request' && (success() || failure())
        env:
          CONTRACT_ALLOW_CHANGES: "\${{ ${HAS_LABEL} && '1' || '0' }}"
        run: |
          ${command('check')} --since "origin/$GITHUB_BASE_REF" --format github
`;
  return `name: contract
${checksChanges ? TRIGGERS : 'on: [push, pull_request]'}
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v${ACTIONS_VERSION}${checksChanges ? '\n        with:\n          fetch-depth: 0' : ''}
      - uses: actions/setup-node@v${ACTIONS_VERSION}
        with:
          node-version: ${NODE_VERSION}
${installStep}      - run: |
          ${command('check')} --format github
${checksChanges ? changesStep : ''}${testsFixtures ? testStep : ''}`;
}

/** Keeps a version that the user pinned or raised. Only a lower major version is replaced. */
function withUserVersions(text: string, before: string | undefined): string {
  const versions = [...(before?.match(VERSION) ?? [])];
  const majorOf = (version: string): number => Number(version.replace(/^v/, ''));
  return text.replace(VERSION, (ours) => {
    const theirs = versions.shift() ?? ours;
    return majorOf(theirs) < majorOf(ours) ? ours : theirs;
  });
}

function hasFixtures(root: string): boolean {
  const rooted = orUndefined(() => new Locator({ cwd: root }).contractsAt()) ?? [];
  return rooted.some(({ contract, root: own }) => listFixtures(contract, own, disk).length > 0);
}

function repositoryTop(root: string): string {
  return resolve(root, askGit(root, ['rev-parse', '--show-cdup']) ?? '');
}

/** The workflow's path from the top of the repository. Each root has its own workflow. */
function workflowPath(root: string): string {
  const name = ['contract', ...pathFrom(repositoryTop(root), root).split('/').filter(Boolean).map(encodeURIComponent)];
  return `.github/workflows/${name.join('.')}.yml`;
}

/** Undefined if there is no workflow. Throws if the user edited more than versions, so that no edit is lost. */
function readOwnWorkflow(path: string): string | undefined {
  const text = readTextFile(path)?.replaceAll('\r\n', '\n');
  if (text === undefined) return undefined;
  const [, launcher = '', root = ''] = CHECK_STEP.exec(text) ?? [];
  const forms = [true, false].flatMap((testsFixtures) =>
    [true, false].map((checksChanges) => workflowText({ launcher, root, testsFixtures }, checksChanges)),
  );
  if (forms.some((form) => form.replace(VERSION, '') === text.replace(VERSION, ''))) return text;
  throw new SetupError(
    `${escapeControls(path)} was written or changed by hand, so it is left alone; edit or remove it yourself`,
  );
}

export const github: Integration = {
  name: 'github',
  nextSteps: [],
  installedText(root) {
    const text = readTextFile(join(repositoryTop(root), workflowPath(root)));
    return text?.includes('contract.cjs') ? text : undefined;
  },
  install(root, launcher) {
    const top = repositoryTop(root);
    const path = join(top, workflowPath(root));
    const workflow = {
      launcher: pathFrom(top, resolve(root, launcher)),
      root: pathFrom(top, root) || '.',
      testsFixtures: hasFixtures(root),
    };
    const before = readOwnWorkflow(path);
    return writeSteps(path, before, withUserVersions(workflowText(workflow), before));
  },
  remove(root) {
    const path = join(repositoryTop(root), workflowPath(root));
    return readOwnWorkflow(path) === undefined ? [] : [removeStep(path)];
  },
  examine(root) {
    const launcher = /"([^"]*contract\.cjs)"/.exec(this.installedText(root) ?? '')?.[1];
    if (launcher === undefined || disk.kindOf(join(repositoryTop(root), launcher)))
      return [{ status: 'ok', text: `GitHub: ${workflowPath(root)} is in place` }];
    const text = `GitHub: the workflow runs ${launcher}, which is missing; run ${ownCommand('install github')}`;
    return [{ status: 'problem', text }];
  },
};
