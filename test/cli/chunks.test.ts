import { expect, test } from 'vitest';
import { CLI, Project } from '../support/project.js';

const SPY = `const fs = require('node:fs');
const { readFileSync } = fs;
fs.readFileSync = (file, ...rest) => {
  const chunk = /dist\\W([\\w-]+)\\.cjs$/.exec(String(file))?.[1];
  if (chunk) fs.writeSync(2, chunk + ' ');
  return readFileSync(file, ...rest);
};`;

// biome-ignore format: one case a line
test.each([
  ['clean JSON', 'a.json', { required: ['a'] }, '{"a": 1}', []],
  ['JSON with a finding', 'a.json', { enums: { a: [2] } }, '{"a": 1}', []],
  ['JSON that does not parse', 'a.json', { enums: { a: [2] } }, '{"a": ', ['jsonc']],
  ['a format', 'a.json', { types: { a: 'email' } }, '{"a": "sales@example.com"}', ['formats']],
  ['a schema', 'a.json', { schema: { type: 'object' } }, '{}', ['ajv']],
  ['frontmatter alone', 'a.md', { required: ['a'] }, '---\na: [1]\n---\n# Body', []],
  ['nested frontmatter', 'a.md', { required: ['a'] }, '---\na: {b: 1}\n---\n# Body', ['yaml']],
  ['a body alone', 'a.md', { words: { min: 1 } }, '# Body', ['markdown']],
  ['an entity', 'a.md', { mention: ['A & B'] }, 'A &amp; B', ['markdown', 'entities']],
  ['a glob in a rule', 'a.json', { assert: "files('*.txt') == []" }, '{}', ['fast-glob']],
])('%s loads only the libraries that it needs', (_, name, block, content, expected) => {
  const project = new Project({ 'contract.json': { [name]: block }, [name]: content, '../spy.cjs': SPY });
  const { stderr } = project.exec(process.execPath, ['--require', '../spy.cjs', CLI, 'check']);
  expect(stderr.split(' ').filter((chunk) => !['', 'contract', 'cli'].includes(chunk))).toEqual(expected);
});

test('a schema that was compiled once needs no Ajv', () => {
  const project = new Project({
    'contract.json': { 'a.json': { schema: { type: 'object' } } },
    'a.json': '{}',
    '../spy.cjs': SPY,
  });
  project.run(['check']);
  expect(project.exec(process.execPath, ['--require', '../spy.cjs', CLI, 'check']).stderr).not.toContain('ajv');
});
