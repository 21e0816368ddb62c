import { join, resolve } from 'node:path';
import { Locator } from '../../contract/locator.js';
import { disk } from '../../files/disk.js';
import { askGit } from '../../files/git/run.js';
import { ownCommand } from '../../files/own-command.js';
import { pathFrom } from '../../files/paths.js';
import { readTextFile } from '../../files/save.js';
import { listFixtures } from '../../fixtures/fixture.js';
import { escapeControls } from '../../model/wording.js';
import { quietly, SetupError } from '../../util/errors.js';
import { quotable } from './commands.js';
import { removal, rewrite } from './edit.js';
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

function textOf({ launcher, root, testsFixtures }: Workflow): string {
  const installStep = launcher.includes('node_modules/') ? '      - run: npm ci\n' : '';
  const command = (name: string): string => `node "${quotable(launcher)}" ${name} "${quotable(root)}"`;
  const testStep = `      - if: success() || failure()\n        run: |\n          ${command('test')}\n`;
  return `name: contract
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v${ACTIONS_VERSION}
      - uses: actions/setup-node@v${ACTIONS_VERSION}
        with:
          node-version: ${NODE_VERSION}
${installStep}      - run: |
          ${command('check')} --format github
${testsFixtures ? testStep : ''}`;
}

/** Release 0.1.0 wrote older versions. */
function withCurrentVersions(text: string): string {
  return text.replace(/@v4$/gm, `@v${ACTIONS_VERSION}`).replace(/(?<=node-version: )22$/m, String(NODE_VERSION));
}

function hasFixtures(root: string): boolean {
  const rooted = quietly(() => new Locator({ cwd: root }).contractsAt()) ?? [];
  return rooted.some(({ contract, root: own }) => listFixtures(contract, own, disk).length > 0);
}

function topOf(root: string): string {
  return resolve(root, askGit(root, ['rev-parse', '--show-cdup']) ?? '');
}

/** From the top of the repository. Each root in it has a workflow of its own. */
function workflowOf(root: string): string {
  const name = ['contract', ...pathFrom(topOf(root), root).split('/').filter(Boolean).map(encodeURIComponent)];
  return `.github/workflows/${name.join('.')}.yml`;
}

/** The workflow, if there is one. Throws if it was edited, so that the user's changes are never overwritten. */
function readOwn(path: string): string | undefined {
  const text = readTextFile(path);
  const plain = text?.replaceAll('\r\n', '\n');
  const [, launcher = '', root = ''] = CHECK_STEP.exec(plain ?? '') ?? [];
  const isOurs = (text: string): boolean =>
    [true, false].some((testsFixtures) => text === textOf({ launcher, root, testsFixtures }));
  if (plain === undefined || isOurs(withCurrentVersions(plain))) return plain;
  throw new SetupError(
    `${escapeControls(path)} was written or changed by hand, so it is left alone; edit or remove it yourself`,
  );
}

export const github: Integration = {
  name: 'github',
  nextSteps: [],
  installed(root) {
    const text = readTextFile(join(topOf(root), workflowOf(root)));
    return text?.includes('contract.cjs') ? text : undefined;
  },
  install(root, launcher) {
    const top = topOf(root);
    const path = join(top, workflowOf(root));
    const workflow = {
      launcher: pathFrom(top, resolve(root, launcher)),
      root: pathFrom(top, root) || '.',
      testsFixtures: hasFixtures(root),
    };
    return rewrite(path, readOwn(path), textOf(workflow));
  },
  remove(root) {
    const path = join(topOf(root), workflowOf(root));
    return readOwn(path) === undefined ? [] : [removal(path)];
  },
  examine(root) {
    const launcher = /"([^"]*contract\.cjs)"/.exec(this.installed(root) ?? '')?.[1];
    if (launcher === undefined || disk.kindOf(join(topOf(root), launcher)))
      return [{ verdict: 'sound', text: `GitHub: ${workflowOf(root)} is in place` }];
    return [
      {
        verdict: 'wrong',
        text: `GitHub: the workflow runs ${launcher}, which is missing; run ${ownCommand('install github')}`,
      },
    ];
  },
};
