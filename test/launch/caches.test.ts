// A cache may change how long a run takes, and nothing else.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, Project } from '../support/project.js';

const FILES = {
  'contract.json': { 'a.json': { schema: 'top.json' } },
  'top.json': { properties: { n: { $ref: 'part.json' }, s: { maxLength: 1, pattern: '^a', format: 'date' } } },
  'part.json': { maximum: 1 },
  'a.json': { n: 5, s: '😀😀' },
};

test.each([
  { name: 'whole', damage: (bytes) => bytes },
  { name: 'cut off', damage: (bytes) => bytes.subarray(0, bytes.length - 100) },
  { name: 'empty', damage: () => '' },
  { name: 'damaged near its end', damage: (bytes) => bytes.fill(255, bytes.length - 90, bytes.length - 10) },
  { name: 'damaged in the middle', damage: (bytes) => bytes.fill(7, bytes.length >> 1, (bytes.length >> 1) + 20) },
])('a cache that is $name gives the same', ({ damage }) => {
  const project = new Project(FILES).withOwnCache();
  const first = project.spawn(['check']);
  expect(first.stdout).toContain('4 errors');
  const names = readdirSync(project.codeCache);
  expect(names.join()).toMatch(/cli\.cjs.*schema-/);
  for (const file of names.map((name) => join(project.codeCache, name)))
    writeFileSync(file, damage(readFileSync(file)));
  expect([project.spawn(['check']), project.spawn(['check'])]).toEqual([first, first]);
});

test('so does one that cannot be written', () => {
  const project = new Project(FILES);
  expect(project.spawn(['check'], { env: { CONTRACT_CACHE_DIR: project.path('a.json/cache') } })).toEqual(
    project.spawn(['check']),
  );
});

test('a change of the same length is seen, in a schema and in the checker itself', () => {
  const project = new Project(FILES);
  cpSync(dirname(CLI), project.path('../copy'), { recursive: true });
  const run = () => project.exec(process.execPath, ['../copy/contract.cjs', 'check']).stdout;
  expect(run()).toContain('be at most 1');
  project.write({
    'part.json': { maximum: 2 },
    '../copy/engine.cjs': project.read('../copy/engine.cjs').replaceAll('it must', 'IT MUST'),
  });
  expect(run()).toContain('IT MUST be at most 2');
});
