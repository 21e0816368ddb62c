import { basename, dirname, join, resolve } from 'node:path';
import { Locator } from '../../contract/locator.js';
import { disk } from '../../files/disk.js';
import { askGit } from '../../files/git/run.js';
import { ownCommand } from '../../files/own-command.js';
import { foldersAbove, pathFrom, pathWithin } from '../../files/paths.js';
import { readTextFile } from '../../files/save.js';
import { listFixtures } from '../../fixtures/fixture.js';
import { escapeControls } from '../../model/wording.js';
import { orUndefined, SetupError } from '../../util/errors.js';
import { quotable } from './commands.js';
import { removeStep, writeSteps } from './edit.js';
import type { Integration } from './integration.js';
import { packageHoldersIn } from './needs.js';

const CHECK_STEP = /^ {6}- run: \|\n {10}node "(.+\/contract\.cjs)" check "(.+)" --format github$/m;

interface Workflow {
  /** Both paths are from the top of the repository, where GitHub expects annotations to start. */
  readonly launcher: string;
  readonly root: string;
  readonly testsFixtures: boolean;
  /** The command that installs the project's dependencies, if the check needs them. */
  readonly installs: string | undefined;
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

function workflowText({ launcher, root, testsFixtures, installs }: Workflow, checksChanges = true): string {
  const installStep = installs ? `      - run: ${installs}\n` : '';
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

const INSTALL_COMMANDS: Readonly<Record<string, string>> = {
  'package-lock.json': 'npm ci',
  'npm-shrinkwrap.json': 'npm ci',
  'pnpm-lock.yaml': 'corepack pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack yarn install',
  'bun.lock': 'npx --yes bun install --frozen-lockfile',
  'bun.lockb': 'npx --yes bun install --frozen-lockfile',
  'package.json': 'npm install',
};

function installCommandFor(root: string, launcher: string): string | undefined {
  const top = repositoryTop(root);
  const own = launcher.includes('node_modules/') ? [resolve(root, launcher.split('node_modules/')[0] ?? '')] : [];
  const commands = [...own, ...packageHoldersIn(root)].map((holder) => {
    const folders = foldersAbove(holder).filter((folder) => pathWithin(top, folder) !== undefined);
    const files = Object.keys(INSTALL_COMMANDS).flatMap((name) => folders.map((folder) => join(folder, name)));
    const file = files.find((each) => disk.kindOf(each)) ?? join(top, 'package-lock.json');
    const [folder, command] = [pathFrom(top, dirname(file)), INSTALL_COMMANDS[basename(file)]];
    return folder === '' ? command : `(cd "./${quotable(folder)}" && ${command})`;
  });
  return [...new Set(commands)].join(' && ') || undefined;
}

/** Undefined if the step is missing, or has anything that `install` would not write. */
function installCommandIn(workflow: string): string | undefined {
  const line = /^ {6}- run: (?!\|)(.*)$/m.exec(workflow)?.[1];
  const commands = line?.replace(/\(cd "[^"]*" && ([^)]*)\)/g, '$1').split(' && ');
  return commands?.every((command) => Object.values(INSTALL_COMMANDS).includes(command)) ? line : undefined;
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
  const installs = installCommandIn(text);
  const forms = [true, false].flatMap((testsFixtures) =>
    [true, false].map((checksChanges) => workflowText({ launcher, root, testsFixtures, installs }, checksChanges)),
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
      installs: installCommandFor(root, launcher),
    };
    const before = readOwnWorkflow(path);
    return writeSteps(path, before, withUserVersions(workflowText(workflow), before));
  },
  remove(root) {
    const path = join(repositoryTop(root), workflowPath(root));
    return readOwnWorkflow(path) === undefined ? [] : [removeStep(path)];
  },
  examine(root) {
    const workflow = this.installedText(root) ?? '';
    if (packageHoldersIn(root).length > 0 && !/\b(?:p?npm|yarn|bun)\b/.test(workflow)) {
      const text = `GitHub: the contract reads from a package, which the workflow does not install; run ${ownCommand('install github')}`;
      return [{ status: 'problem', text }];
    }
    const launcher = /"([^"]*contract\.cjs)"/.exec(workflow)?.[1];
    if (launcher === undefined || disk.kindOf(join(repositoryTop(root), launcher)))
      return [{ status: 'ok', text: `GitHub: ${workflowPath(root)} is in place` }];
    const text = `GitHub: the workflow runs ${launcher}, which is missing; run ${ownCommand('install github')}`;
    return [{ status: 'problem', text }];
  },
};
