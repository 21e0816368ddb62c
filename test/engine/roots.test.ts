// Which contracts a folder has, and which of them a change gives new rules.
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { Contracts } from '../../src/contract/discover.js';
import { rootsBelow } from '../../src/contract/governing.js';
import { contractsWithNewRules } from '../../src/engine/plan/commit.js';
import { outcomeOf, planOf, projectOf, ROOT, sourceOf } from '../support/memory.js';

const RULES = { contract: 1, files: { 'a.json': { required: ['n'] } } };
const FILES = {
  'p/contract.json': { ...RULES, ignore: ['old'], extends: ['../base.json'] },
  'p/fixtures/x/contract.json': RULES,
  'p/old/contract.json': RULES,
  'p/sub/contract.json': RULES,
  'q/contract.json': { contract: 1, extends: ['../wrong.json'] },
  'wrong.json': { contract: 1, filse: {} },
  'q/sub/contract.json': RULES,
  'base.json': RULES,
  'none/a.json': {},
};
const at = (...names) => names.map((name) => join(ROOT, name));
const named = (paths) => paths.map((path) => relative(ROOT, path)).sort();
const withContracts = (run, source = sourceOf(FILES)) => run(new Contracts(source, ROOT), source);

test('the roots below a folder leave out fixtures and ignored folders', () => {
  expect(named(withContracts((...rest) => rootsBelow(ROOT, ...rest)))).toEqual(['p', 'p/sub', 'q', 'q/sub']);
});

test('a folder has its nearest contract, or else those below it', () => {
  const project = projectOf({
    'p/contract.json': RULES,
    'p/d/a.json': {},
    'q/contract.json': RULES,
    'none/a.json': {},
  });
  const rootsAt = (folder) => named(project.contractsAt(join(ROOT, folder)).map(({ root }) => root));
  expect([rootsAt('p/d'), rootsAt('.')]).toEqual([['p'], ['p', 'q']]);
  expect(() => rootsAt('none')).toThrow(/no contract/);
});

test.each([
  { changed: ['base.json'], expected: ['p/contract.json'] },
  { changed: ['p/sub/contract.json', 'p/fixtures/x/contract.json', 'none/a.json'], expected: ['p/sub/contract.json'] },
  { changed: ['wrong.json'], throws: 'filse' },
])('a change to $changed', ({ changed, expected, throws }) => {
  const folders = at('p', 'p', 'p/sub', 'p/fixtures/x', 'q', 'none');
  const run = () => named(withContracts((...rest) => contractsWithNewRules(folders, at(...changed), ...rest)));
  if (throws) expect(run).toThrow(throws);
  else expect(run()).toEqual(expected);
});

test('a contract that is already loaded stands in for its root, but not for those below', () => {
  const contractOf = (key) => ({ 'a.json': { required: [key] } });
  const loaded = {
    contract: planOf({ 'contract.json': contractOf('loaded') }).jobs[0].contractRoot.contract,
    root: join(ROOT, 'p'),
  };
  const files = {
    'contract.json': contractOf('outer'),
    'p/d/a.json': {},
    'p/sub/contract.json': contractOf('inner'),
    'p/sub/a.json': {},
  };
  const missing = (paths) => outcomeOf(files, { loaded, paths }).report.findings.map(({ path }) => path);
  expect([missing(['p']), missing(['p/d/a.json']), missing(['p/sub/a.json'])]).toEqual([
    ['loaded', 'inner'],
    ['loaded'],
    ['inner'],
  ]);
  expect(() => missing(['contract.json'])).toThrow('lies outside the root');
});
