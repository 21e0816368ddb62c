import { expect, test } from 'vitest';
import { committed, git, memo, SUMS, sum, sumsProject } from '../../support/hooks.js';

const staged = (project, args = [], options = {}) =>
  project.findings(['--staged', ...args], options).map(({ file, code }) => `${file} ${code}`);
const OLD = { 'out/old/sum.json': sum(7), 'out/a/memo.md': memo(42, 'TODO') };
const WRONG = 'sed -i s/42/43/';

test.each([
  { name: 'nothing staged', command: `${WRONG} out/a/sum.json`, expected: [] },
  {
    name: 'the index, not the disk',
    command: `${WRONG} out/a/memo.md && git add -A && git show HEAD:out/a/memo.md > out/a/memo.md`,
    expected: ['out/a/memo.md computed', 'out/a/memo.md forbid'],
  },
  {
    name: 'only the rules that read a staged file',
    command: `sed -i 's/20/21/; s/42/43/' out/a/sum.json && git add -A`,
    expected: ['out/a/memo.md computed'],
  },
  {
    name: 'a deletion, though the file is still on disk',
    command: 'git rm -q --cached out/a/sum.json',
    expected: ['out/a contains'],
  },
  { name: 'a folder that is deleted whole', command: 'git rm -rq out/a', expected: [] },
  {
    name: 'a rename',
    command: 'mkdir out/b && git mv out/a/sum.json out/b/',
    expected: ['out/a contains', 'out/b contains'],
  },
  {
    name: 'a file that is only meant to be added',
    command: 'echo >> out/old/sum.json && git add -A && touch out/old/memo.md && git add -N .',
    expected: ['out/old contains', 'out/old/sum.json computed'],
  },
  {
    name: 'a changed contract',
    command: 'echo >> contract.json && git add -A && echo { > contract.json',
    expected: ['out/a/memo.md forbid', 'out/old contains', 'out/old/sum.json computed'],
  },
  { name: 'a deleted contract', command: 'git rm -q contract.json', expected: [] },
  {
    name: 'a link',
    command: 'rm out/a/sum.json && ln -s ../old/sum.json out/a/sum.json && git add -A',
    expected: ['out/a/memo.md computed', 'out/a/sum.json computed'],
  },
  { name: 'a fixture', command: 'mkdir fixtures && cp -r out fixtures/ && git add -A', expected: [] },
  {
    name: 'an odd name',
    command: 'cp -r out/old "out/é \\"x\\"" && git add -A',
    expected: ['out/é "x" contains', 'out/é "x"/sum.json computed'],
  },
])('$name', ({ command, expected }) => expect(staged(git(committed(OLD), command))).toEqual(expected));

test('the first commit, with more files than one batch', () => {
  const files = Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`out/${n}/sum.json`, sum(n === 59 ? 7 : 42, { n })]),
  );
  expect(staged(git(sumsProject(files, { folders: {} }), 'git init -q . && git add -A'))).toEqual([
    'out/59/sum.json computed',
  ]);
});

test('a staged file is checked alone, though all the files of its entry read the same one', () => {
  const prices = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`prices/${n}.json`, { vat: 20 }]));
  const project = committed(
    { ...prices, 'rates.json': { vat: 20 } },
    { files: { 'prices/*.json': { computed: { vat: "read('/rates.json').vat" } } }, folders: {} },
  );
  const summaryOf = (...args) => JSON.parse(project.run(['check', '--format', 'json', ...args]).stdout).summary;
  git(project.write({ 'prices/7.json': { vat: 19 } }), 'git add -A');
  expect([summaryOf(), summaryOf('--staged')]).toMatchObject([
    { files: 30, errors: 1 },
    { files: 1, errors: 1 },
  ]);
});

test('a broken file that a staged one reads', () => {
  const project = git(committed({ 'out/a/sum.json': '{' }), 'echo >> out/a/memo.md && git add -A');
  expect(staged(project)).toEqual(['out/a/sum.json parse']);
});

test('a changed schema checks everything', () => {
  const project = committed({ 's.json': {} }, { files: { ...SUMS.files, 'sum.json': { schema: 's.json' } } });
  expect(staged(git(project.write({ 's.json': { required: ['x'] } }), 'git add -A'))).toEqual([
    'out/a/sum.json schema',
  ]);
});

test('from a subfolder it checks the whole index, unless paths are named', () => {
  const project = git(committed({ 'docs/x': '' }), `${WRONG} out/a/memo.md && git add -A`);
  expect([staged(project, [], { cwd: 'docs' }), staged(project, ['docs'])]).toEqual([
    ['../out/a/memo.md computed'],
    [],
  ]);
});

test('GIT_INDEX_FILE picks the index', () => {
  const project = committed();
  const env = { GIT_INDEX_FILE: project.path('../other-index') };
  git(project, `git read-tree HEAD && ${WRONG} out/a/memo.md && git add -A`, { env });
  expect([staged(project), staged(project, [], { env })]).toEqual([[], ['out/a/memo.md computed']]);
});

test.each([
  { command: 'true', reason: 'not a git repository' },
  { command: 'git init -q .', reason: "no contract in git's index" },
])('it cannot run after $command', ({ command, reason }) => {
  expect(git(sumsProject(), command).run(['check', '--staged'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
});
