import { expect, test } from 'vitest';
import { SHARED_CHUNKS } from '../../scripts/split.mjs';
import { WRITE_EVENTS } from '../support/hooks.js';
import { CLI, Project } from '../support/project.js';

const SPY = `const fs = require('node:fs');
const { openSync } = fs;
fs.openSync = (file, ...rest) => {
  const chunk = /dist\\W([\\w-]+)\\.cjs$/.exec(String(file))?.[1];
  if (chunk) fs.writeSync(2, chunk + ' ');
  return openSync(file, ...rest);
};`;

const librariesIn = (stderr) =>
  stderr.split(' ').filter((chunk) => !['', 'contract', 'cli', ...SHARED_CHUNKS].includes(chunk));

test.each([
  { title: 'clean JSON', name: 'a.json', block: { required: ['a'] }, content: '{"a": 1}', expected: [] },
  { title: 'JSON with a finding', name: 'a.json', block: { enums: { a: [2] } }, content: '{"a": 1}', expected: [] },
  {
    title: 'JSON that does not parse',
    name: 'a.json',
    block: { enums: { a: [2] } },
    content: '{"a": ',
    expected: ['jsonc'],
  },
  {
    title: 'a format',
    name: 'a.json',
    block: { types: { a: 'email' } },
    content: '{"a": "sales@example.com"}',
    expected: ['formats'],
  },
  { title: 'a schema', name: 'a.json', block: { schema: { type: 'object' } }, content: '{}', expected: ['ajv'] },
  {
    title: 'frontmatter alone',
    name: 'a.md',
    block: { required: ['a'] },
    content: '---\na: [1]\n---\n# Body',
    expected: [],
  },
  {
    title: 'nested frontmatter',
    name: 'a.md',
    block: { required: ['a'] },
    content: '---\na: {b: 1}\n---\n# Body',
    expected: ['yaml'],
  },
  { title: 'a body alone', name: 'a.md', block: { words: { min: 1 } }, content: '# Body', expected: ['markdown'] },
  {
    title: 'an entity',
    name: 'a.md',
    block: { mention: ['A & B'] },
    content: 'A &amp; B',
    expected: ['markdown', 'entities'],
  },
  {
    title: 'a glob in a rule',
    name: 'a.json',
    block: { assert: "files('*/*.txt') == []" },
    content: '{}',
    expected: ['picomatch', 'fast-glob'],
  },
  {
    title: 'a glob for one folder',
    name: 'a.json',
    block: { assert: "files('*.json') != []" },
    content: '{}',
    expected: ['picomatch'],
  },
])('$title loads only the libraries that it needs', ({ name, block, content, expected }) => {
  const project = new Project({ 'contract.json': { [name]: block }, [name]: content, '../spy.cjs': SPY });
  const { stderr } = project.exec(process.execPath, ['--require', '../spy.cjs', CLI, 'check']);
  expect(librariesIn(stderr)).toEqual(expected);
});

test('a schema that was compiled once needs no Ajv', () => {
  const project = new Project({
    'contract.json': { 'a.json': { schema: { type: 'object' } } },
    'a.json': '{}',
    '../spy.cjs': SPY,
  });
  project.spawn(['check']);
  expect(project.exec(process.execPath, ['--require', '../spy.cjs', CLI, 'check']).stderr).not.toContain('ajv');
});

test('a glob that was compiled once needs no library', () => {
  const project = new Project({
    'contract.json': { '{a,b}/*.json': { required: ['a'] } },
    'a/x.json': {},
    '../spy.cjs': SPY,
  });
  const run = () => project.exec(process.execPath, ['--require', '../spy.cjs', CLI, 'check']);
  const [first, second] = [run(), run()];
  expect([first.stderr, second.stderr].map(librariesIn)).toEqual([['braces', 'picomatch'], []]);
  expect(second.stdout).toBe(first.stdout);
});

test('a hook on JSON loads the engine alone, also under a YAML contract that it has read before', () => {
  const project = new Project({
    'contract.yaml': 'contract: 1\nfiles:\n  a.json: { enums: { a: [2] } }\n',
    'a.json': { a: 1 },
    '../spy.cjs': SPY,
  });
  const run = (session_id) =>
    project.exec(process.execPath, ['--require', '../spy.cjs', CLI, 'hook', '--agent', 'claude'], {
      input: JSON.stringify({ ...WRITE_EVENTS.claude(project.path('a.json')), session_id, cwd: project.root }),
    });
  run('first');
  expect(run('second')).toMatchObject({ stdout: expect.stringContaining('[enums]'), stderr: 'hook engine ' });
});
