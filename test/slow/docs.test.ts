// Runs the manual. A fence that names a file writes it; a `console` fence runs its command on those files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { expect, test } from 'vitest';
import { commandsIn, examplesIn, IN_ONE_FOLDER } from '../../scripts/docs/examples.mjs';
import { picture } from '../../scripts/docs/picture.mjs';
import { recipesPage } from '../../scripts/docs/recipes.mjs';
import { CLI, Project, REPOSITORY } from '../support/project.js';

const PAGES = ['README.md', 'CHANGELOG.md', ...glob.sync('docs/**/*.md', { cwd: REPOSITORY })];
const read = (page) => readFileSync(join(REPOSITORY, page), 'utf8');

const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: 'A reader',
  GIT_AUTHOR_EMAIL: 'reader@example.com',
  GIT_COMMITTER_NAME: 'A reader',
  GIT_COMMITTER_EMAIL: 'reader@example.com',
};

function expectAsShown(project, { files, transcript }) {
  project.write(files);
  if (Object.keys(files).some((name) => name.endsWith('.mjs'))) project.linkPackage();
  for (const shown of commandsIn(transcript)) {
    const { command } = shown;
    expect(command, 'a pipe or a second command would hide the exit code').not.toMatch(/\bcontract .*[|;]/);
    const script = `contract() { node "$CLI" "$@"; }; { ${command}\n} 2>&1`;
    const { stdout, status } = project.sh(script, { env: { CLI, ...GIT_IDENTITY } });
    expect({ command, output: stdout, status }).toEqual(shown);
  }
}

for (const page of PAGES) {
  const examples = examplesIn(read(page)).filter(({ transcript }) => transcript);
  const runs = read(page).includes(IN_ONE_FOLDER) ? [examples] : examples.map((example) => [example]);
  for (const [index, run] of runs.entries()) {
    test(`${page}: example ${index + 1} prints what it shows, and exits as it says`, () => {
      const project = new Project();
      for (const example of run) expectAsShown(project, example);
    });
  }
}

test.each([
  ['docs/recipes.md', recipesPage],
  ['docs/check.svg', picture],
])('%s is what `npm run docs` writes', (page, write) => expect(read(page)).toBe(write()));
