// Runs the manual. A fence that names a file writes it; a `console` fence runs its command on those files.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { describe, expect, test } from 'vitest';
import { examplesIn } from '../scripts/docs/examples.mjs';
import { picture } from '../scripts/docs/picture.mjs';
import { recipesPage } from '../scripts/docs/recipes.mjs';
import { DIRECTIVES } from '../src/directives/index.js';
import { BUILTINS } from '../src/expressions/functions/index.js';
import { expectHolds } from './support/expressions.js';
import { CLI, Project, REPOSITORY } from './support/project.js';

const PAGES = ['README.md', 'CHANGELOG.md', ...glob.sync('docs/**/*.md', { cwd: REPOSITORY })];
const read = (page) => readFileSync(join(REPOSITORY, page), 'utf8');
const PACKED = ['README.md', 'LICENSE', ...JSON.parse(read('package.json')).files];

function anchorsOf(page) {
  return Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

describe.each(PAGES)('%s', (page) => {
  const transcripts = examplesIn(read(page)).filter(({ transcript }) => transcript);
  for (const [index, { files, transcript }] of transcripts.entries()) {
    test(`example ${index + 1} prints what it shows`, () => {
      const project = new Project(files);
      if (Object.keys(files).some((name) => name.endsWith('.mjs'))) project.linkPackage();
      const commands = transcript.split('\n').filter((line) => line.startsWith('$ '));
      const run = (command) =>
        project.sh(`contract() { node "$CLI" "$@"; }; { ${command.slice(2)}\n} 2>&1`, { env: { CLI } }).stdout;
      expect(commands.map((command) => `${command}\n${run(command)}`).join('')).toBe(transcript);
    });
  }

  test('links lead somewhere, also in the installed package', () => {
    const links = read(page)
      .replace(/^```[\s\S]*?^```$/gm, '')
      .matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g);
    const broken = [...links].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const isPacked = PACKED.includes(target.split('/')[0]);
      return !isPacked || !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

describe('the examples of expressions', () => {
  const [{ files }] = examplesIn(read('docs/reference/expressions.md'));
  const rows = read('docs/reference/expressions.md').matchAll(/^\|.* \| `([^`]+)` \| `([^`]+)` \|$/gm);
  test.each(Array.from(rows, ([, example, result]) => [example.replaceAll('\\|', '|'), result]))(
    '%s gives %s',
    (example, result) => expectHolds(`(${example}) == ${result}`, files),
  );
});

test('every directive and function is in the manual', () => {
  const [directives, expressions] = [read('docs/reference/directives.md'), read('docs/reference/expressions.md')];
  expect(DIRECTIVES.filter(({ key }) => !directives.includes(`### \`${key}\``))).toEqual([]);
  expect([...BUILTINS.keys()].filter((name) => !expressions.includes(`| \`${name}(`))).toEqual([]);
});

test.each([
  ['docs/reference/recipes.md', recipesPage],
  ['docs/check.svg', picture],
])('%s is what `npm run docs` writes', (page, write) => expect(read(page)).toBe(write()));
