// The manual is whole, and its links hold. Its commands are run by test/slow/docs.test.ts.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { describe, expect, test } from 'vitest';
import { commandsIn, examplesIn } from '../scripts/docs/examples.mjs';
import { allDirectives } from '../src/directives/index.js';
import { BUILTINS } from '../src/expressions/functions/index.js';
import { expectHolds } from './support/expressions.js';
import { Project, REPOSITORY } from './support/project.js';

const PAGES = ['README.md', 'CHANGELOG.md', ...glob.sync('docs/**/*.md', { cwd: REPOSITORY })];
const read = (page) => readFileSync(join(REPOSITORY, page), 'utf8');
const PACKED = ['README.md', 'LICENSE', ...JSON.parse(read('package.json')).files];

test.each([
  ['$ a\nNo findings in 1 file\n', 0],
  ['$ a\na.json:1:1: warning: x [assert]\n', 0],
  ['$ a\na.json:1:1: error: x [assert]\n', 1],
  ['$ a\n✗ 1 of 2 fixtures failed\n', 1],
  ['$ a\ncontract.yaml:1:1: error: x\n$ echo $?\n2\n', 2],
])('the transcript %j has the exit code %i', (transcript, status) =>
  expect(commandsIn(transcript)).toMatchObject([{ command: 'a', status }]),
);

test('links and anchors lead somewhere, also in the installed package', () => {
  const project = new Project({
    'contract.json': JSON.stringify(Object.fromEntries(PAGES.map((page) => [`/${page}`, { links: 'strict' }]))),
  });
  for (const name of PACKED) cpSync(join(REPOSITORY, name), project.path(name), { recursive: true });
  const { stdout } = project.run(['check', '--contract', 'contract.json']);
  expect(stdout).toBe(`No findings in ${PAGES.length} files\n`);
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
  const directives = read('docs/reference/directives.md') + read('docs/reference/changes.md');
  const expressions = read('docs/reference/expressions.md');
  expect(allDirectives().filter(({ key }) => !directives.includes(`### \`${key}\``))).toEqual([]);
  expect([...BUILTINS.keys()].filter((name) => !expressions.includes(`| \`${name}(`))).toEqual([]);
});
