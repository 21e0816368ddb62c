// What a change is blamed for. Every rule here fails, so the findings show exactly what was checked and kept.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Contracts } from '../../src/contract/discover.js';
import { check } from '../../src/engine/check.js';
import { planChanges } from '../../src/engine/plan-changes.js';
import { ROOT, sourceOf, TODAY } from '../support/memory.js';

function run(files, changed, extent, fixed) {
  const source = sourceOf(files);
  const contracts = new Contracts(source, ROOT);
  const given = fixed && { contract: contracts.named(join(ROOT, fixed.contract)), root: join(ROOT, fixed.root) };
  const plan = planChanges({ source, contracts, extent, paths: changed.map((path) => join(ROOT, path)), fixed: given });
  const { findings } = check(plan, { cwd: ROOT, stage: 'finish', today: TODAY }).report;
  return {
    found: findings.map(({ file, rule, code }) => `${file} ${rule ?? code}`),
    checked: plan.jobs.flatMap(({ targets }) => [...targets.keys()]).sort(),
  };
}

const fails = (id, reading = 'true') => ({ id, assert: `${reading} && false` });
const empty = (...names) => Object.fromEntries(names.map((name) => [name, {}]));
const CONTRACT = {
  contract: 1,
  files: {
    'a.json': fails('own'),
    'b.json': { rules: [fails('reads-a', "exists('a.json')"), fails('old')] },
    'c.json': fails('reads-z', "!exists('z.json')"),
    'far.json': { rules: [fails('reads-far', "exists('/x/a.json')"), fails('old')] },
  },
  folders: { '{x,y}': { rules: [fails('folder')], only: ['*.json'] } },
};
const PROJECT = {
  'contract.json': CONTRACT,
  ...empty('x/a.json', 'x/b.json', 'x/c.json', 'x/stray', 'y/a.json', 'y/b.json', 'y/far.json'),
};
const ALL_OF_X = ['x folder', 'x/a.json own', 'x/b.json reads-a', 'x/b.json old', 'x/c.json reads-z', 'x/stray only'];

// biome-ignore format: one case a line
test.each([
  ['own', ['x/a.json'], ['x/a.json own'], ['x', 'x/a.json']],
  ['write', ['x/a.json'], ['x/a.json own', 'x/b.json reads-a'], ['x', 'x/a.json', 'x/b.json']],
  ['write', ['x/stray'], ['x/stray only'], ['x']],
  ['write', ['x/z.json'], ['x/c.json reads-z'], ['x', 'x/c.json']],
  ['turn', ['x/a.json'], ['x folder', 'x/a.json own', 'x/b.json reads-a', 'y/far.json reads-far'], ['x', 'x/a.json', 'x/b.json', 'y/far.json']],
  ['commit', ['x/a.json'], ['x folder', 'x/a.json own', 'x/b.json reads-a', 'y/far.json reads-far'], ['x', 'x/a.json', 'x/b.json', 'y/far.json']],
  ['turn', ['x/c.json', 'y/b.json'], ['x folder', 'x/c.json reads-z', 'y folder', 'y/b.json reads-a', 'y/b.json old'], ['x', 'x/c.json', 'y', 'y/b.json', 'y/far.json']],
  ['turn', ['contract.json'], [], ['y/far.json']],
  ['turn', ['fixtures/f/a.json', 'node_modules/a.json'], [], ['y/far.json']],
])('%s of %j', (extent, changed, found, checked) => expect(run(PROJECT, changed, extent)).toEqual({ found, checked }));

test('with the scope of a folder, a write answers for all of that folder', () => {
  const files = { ...PROJECT, 'contract.json': { ...CONTRACT, hooks: { scope: 'folder' } }, 'x/sub/a.json': {} };
  expect(run(files, ['x/c.json'], 'write').found).toEqual([...ALL_OF_X, 'x/sub only']);
  const simple = { ...empty('x/a.json', 'x/b.json', 'ignored/a.json'), 'contract.json': { 'a.json': fails('own') } };
  expect(run(simple, ['x/b.json'], 'write').found).toEqual(['x/a.json own']);
});

describe('new rules', () => {
  const plain = { contract: 1, files: { 'a.json': { schema: 's.json' } } };
  const files = { 'contract.json': plain, 's.json': { required: ['x'] }, ...empty('a.json', 'p/a.json', 'pp/a.json') };
  const everything = ['a.json schema', 'p/a.json schema', 'pp/a.json schema'];
  test.each([
    [['contract.json', 'other'], everything],
    [['s.json'], everything],
    [['p/contract.yaml'], ['p/a.json schema']],
    [['p/contract.yaml', 'q/contract.yml'], ['p/a.json schema']],
    [['p/gone.json'], []],
  ])('a commit of %j', (changed, found) => expect(run(files, changed, 'commit').found).toEqual(found));

  test("another tool's contract.json is no new rule", () => {
    expect(run({ ...files, 'p/contract.json': { abi: [] } }, ['p/contract.json'], 'commit').found).toEqual([]);
  });
});

test.each([
  ['turn', ['b.json'], []],
  ['commit', ['b.json'], ['a.json parse']],
  ['commit', ['c.json'], []],
  ['commit', ['contract.json'], ['a.json parse']],
  ['turn', ['a.json'], ['a.json parse']],
])('a broken file that a rule reads: %s of %j', (extent, changed, found) => {
  const contract = { 'b.json': { assert: "read('/c.json') != read('a.json')" } };
  expect(
    run({ 'contract.json': contract, 'a.json': '{', ...empty('b.json', 'c.json') }, changed, extent).found,
  ).toEqual(found);
});

describe('a rule is blamed on the files that it read', () => {
  const files = {
    'd/list.json': { l: [1, 1], on: true },
    'd/other.json': {},
    'd/p/1.json': { id: 1, to: 2 },
    'd/p/2.json': { id: 2, to: 1 },
    'd/p/3.json': { id: 1 },
    'd/m.md': '[x](gone.md)',
  };
  const list = "read('list.json')";
  // biome-ignore format: one case a line
  test.each([
    [{ when: `${list}.on`, assert: 'false' }, 'd/list.json', 'd/other.json'],
    [{ each: '[1]', where: `${list}.on`, assert: 'false' }, 'd/list.json', 'd/other.json'],
    [{ each: `${list}.l.length + 0`, rules: [{ each: '1', assert: 'false' }] }, 'd/list.json', 'd/other.json'],
    [{ each: `${list}.l`, types: { $: 'string' } }, 'd/list.json', 'd/other.json'],
    [{ let: { on: `${list}.on` }, rules: [{ assert: 'on' }, { assert: '!on' }] }, 'd/list.json', 'd/other.json'],
    [{ rules: [{ unique: [`${list}.l.slice(1)`, '[1, 1]'], assert: "!exists('p')" }] }, 'd/p/9.json', 'd/list.json'],
    [{ each: "files('p/*')", count: { max: 1 } }, 'd/p/4.json', 'd/other.json'],
    [{ when: `${list}.on`, each: '[1]', count: { max: 0 } }, 'd/list.json', 'd/other.json'],
    [{ each: "files('p/*')", assert: 'id == 1' }, 'd/p/2.json', 'd/p/1.json'],
    [{ each: "files('p/*')", unique: ['id'] }, 'd/p/1.json', 'd/p/2.json'],
    [{ acyclic: { nodes: "files('p/*')", id: 'id', edges: 'to ?? []' } }, 'd/p/2.json', 'd/p/3.json'],
    [{ links: true }, 'd/gone.md', 'd/other.json'],
    [{ each: "read('p/1.json')", assert: "read('../list.json').on == false" }, 'd/list.json', 'd/other.json'],
    [{ assert: "!exists(['list.json'][0])" }, 'd/list.json', 'd/other.json'],
    [{ assert: "folders('*') == []" }, 'd/q/x', 'elsewhere'],
  ])('%j', (block, guilty, innocent) => {
    const blamed = (path) => run({ ...files, 'contract.json': { 'm.md': block } }, [path], 'turn').found.length > 0;
    expect([blamed(guilty), blamed(innocent)]).toEqual([true, false]);
  });
});

// biome-ignore format: one case a line
test.each([
  ['true', 'own file', undefined],
  ["exists('a') && read('b').x && source('c') != ''", 'own folder', ['a', 'b', 'c']],
  ["exists('a') && exists('b/c')", 'own folder', undefined],
  ["files('a') == [] && exists('b')", 'own folder', undefined],
  ["folders('a') == []", 'own folder', undefined],
  ["exists('.')", 'own folder', undefined],
  ["exists('.a') && exists('a.')", 'own folder', ['.a', 'a.']],
  ["exists('/a') && exists('b')", 'anywhere', undefined],
  ["exists('a/../../b')", 'anywhere', undefined],
  ['exists(name)', 'anywhere', undefined],
])('the reach of %s', (assert, reach, siblings) => {
  expect(new Contracts(sourceOf({ 'contract.json': { 'a.json': { assert } } }), ROOT).nearest(ROOT).files[0]).toMatchObject({ reach, siblings });
});

describe('which contract answers for a change', () => {
  const inner = { 'a.json': fails('inner') };
  const outer = (more) => ({ contract: 1, files: { 'a.json': fails('outer') }, ...more });
  const under = (folder, top) => ({
    'contract.json': top,
    [`${folder}/contract.json`]: inner,
    ...empty('a.json', `${folder}/a.json`, `${folder}/d/a.json`),
  });
  // biome-ignore format: one case a line
  test.each([
    [under('p', outer()), ['a.json', 'p/a.json', 'p/d/a.json'], ['a.json outer', 'p/a.json inner', 'p/d/a.json inner']],
    [under('p', outer({ ignore: ['p'] })), ['p/a.json', 'p/d/a.json'], []],
    [under('fixtures/f', outer()), ['fixtures/f/a.json'], []],
    [under('p', outer({ typo: 1 })), ['p/a.json'], ['p/a.json inner']],
    [empty('a.json'), ['a.json'], []],
  ])('%#', (files, changed, found) => expect(run(files, changed, 'turn').found).toEqual(found));

  test('one that is given outright, under its root alone', () => {
    const files = { ...under('p/q', outer()), 'p/a.json': {} };
    expect(
      run(files, ['a.json', 'p/a.json', 'p/q/a.json'], 'turn', { contract: 'contract.json', root: 'p' }).found,
    ).toEqual(['p/a.json outer', 'p/q/a.json outer']);
  });
});
