import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { allDirectives, CODES, DIRECTIVE_KEYS } from '../src/directives/index.js';
import { cyclicComponents } from '../src/directives/logic/graph.js';
import { JUNK } from '../src/directives/mutants/stored.js';
import { REPOSITORY } from './support/project.js';

/** A folder may import only from those before it. */
const LAYERS = [
  'api.d.ts',
  'util',
  'numbers',
  'model',
  'files',
  'cache',
  'prose',
  'formats',
  'documents',
  'settings',
  'expressions',
  'directives',
  'contract',
  'engine',
  'report',
  'describe',
  'agent',
  'fixtures',
  'library',
  'launch',
  'commands',
  'index.ts',
  'matchers-api.d.ts',
  'matchers.ts',
  'bin.ts',
];

const SOURCE = join(REPOSITORY, 'src');
const layerOf = (file) => LAYERS.indexOf(file.split('/')[0].replace('api.js', 'api.d.ts'));

test('every folder of src/ has its place in the order', () => {
  expect(readdirSync(SOURCE).sort()).toEqual(LAYERS.toSorted());
});

const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith('.ts'));
const imports = files.flatMap((file) =>
  Array.from(
    readFileSync(join(SOURCE, file), 'utf8').matchAll(/(?:from |import\(|require\()'(\.[^']+)'/g),
    ([, target]) => [file, posix.join(file, '..', target)],
  ),
);

test('imports go one way', () => {
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(([file, target]) => layerOf(target) > layerOf(file))).toEqual([]);
});

test('no imports form a cycle, not even those of types', () => {
  const indexOf = (target) => files.indexOf(target.replace(/\.js$/, '.ts'));
  const graph = files.map((file) =>
    imports.flatMap(([from, target]) => (from === file && indexOf(target) >= 0 ? indexOf(target) : [])),
  );
  expect(cyclicComponents(graph).map((cycle) => cycle.map((index) => files[index]))).toEqual([]);
});

const filesMatching = (pattern, isExempt) =>
  files.filter((file) => !isExempt(file) && pattern.test(readFileSync(join(SOURCE, file), 'utf8')));

test('the engine names no directive', () => {
  const names = new RegExp(
    `[=:] '(?:${allDirectives()
      .map(({ key }) => key)
      .join('|')})'`,
  );
  expect(filesMatching(names, (file) => !file.startsWith('engine/'))).toEqual([]);
});

test('no rule or command branches on a file format', () => {
  const comparison = /[=!]== \w+Format\b|format\??\.name [=!]==/;
  expect(filesMatching(comparison, (file) => /^(?:formats|documents|settings)\//.test(file))).toEqual([]);
});

test('the code that makes mutants is not in the hook’s bundle', () => {
  const holdsMutants = (chunk) => readFileSync(join(REPOSITORY, 'dist', chunk), 'utf8').includes(`"${JUNK}"`);
  expect(['cli.cjs', 'engine.cjs', 'hook.cjs'].filter(holdsMutants)).toEqual(['cli.cjs']);
});

test('the engine is entered only by its Project', () => {
  const runsEngine = /^import (?!type )[^;]*\/engine\/(?!project\.js)/m;
  expect(filesMatching(runsEngine, (file) => file.startsWith('engine/'))).toEqual([]);
});

test('the index has the key and the code of each directive', () => {
  const codes = [...new Set(allDirectives().map(({ key, code = key }) => code))];
  expect(CODES.slice(0, CODES.indexOf('count'))).toEqual(codes);
  expect(allDirectives().map(({ key }) => key)).toEqual(DIRECTIVE_KEYS);
});

test('every directive has a test file', () => {
  const expected = allDirectives().map(({ key }) => `${key.replace('_', '-')}.test.ts`);
  expect(readdirSync(join(REPOSITORY, 'test/directives'))).toEqual(expect.arrayContaining(expected));
});

test('the lock file names no registry', () => {
  expect(readFileSync(join(REPOSITORY, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
