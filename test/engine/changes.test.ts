// What a change is blamed for. Every rule here fails, so the findings show exactly what was checked and kept.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectOf, ROOT, sourceOf } from '../support/memory.js';

function run(files, changed, extent, fixed) {
  const project = projectOf(files, fixed);
  const plan = project.planChanges(
    changed.map((path) => join(ROOT, path)),
    extent,
  );
  const { findings } = project.check(plan).report;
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

test.each([
  { extent: 'own', changed: ['x/a.json'], found: ['x/a.json own'], checked: ['x', 'x/a.json'] },
  {
    extent: 'write',
    changed: ['x/a.json'],
    found: ['x/a.json own', 'x/b.json reads-a'],
    checked: ['x', 'x/a.json', 'x/b.json'],
  },
  { extent: 'write', changed: ['x/stray'], found: ['x/stray only'], checked: ['x'] },
  { extent: 'write', changed: ['x/z.json'], found: ['x/c.json reads-z'], checked: ['x', 'x/c.json'] },
  {
    extent: 'turn',
    changed: ['x/a.json'],
    found: ['x folder', 'x/a.json own', 'x/b.json reads-a', 'y/far.json reads-far'],
    checked: ['x', 'x/a.json', 'x/b.json', 'y/far.json'],
  },
  {
    extent: 'commit',
    changed: ['x/a.json'],
    found: ['x folder', 'x/a.json own', 'x/b.json reads-a', 'y/far.json reads-far'],
    checked: ['x', 'x/a.json', 'x/b.json', 'y/far.json'],
  },
  {
    extent: 'turn',
    changed: ['x/c.json', 'y/b.json'],
    found: ['x folder', 'x/c.json reads-z', 'y folder', 'y/b.json reads-a', 'y/b.json old'],
    checked: ['x', 'x/c.json', 'y', 'y/b.json'],
  },
  { extent: 'turn', changed: ['contract.json'], found: [], checked: [] },
  { extent: 'turn', changed: ['fixtures/f/a.json', 'node_modules/a.json'], found: [], checked: [] },
])('$extent of $changed', ({ extent, changed, found, checked }) =>
  expect(run(PROJECT, changed, extent)).toEqual({ found, checked }),
);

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
    { changed: ['contract.json', 'other'], found: everything },
    { changed: ['s.json'], found: everything },
    { changed: ['p/contract.yaml'], found: ['p/a.json schema'] },
    { changed: ['p/contract.yaml', 'q/contract.yml'], found: ['p/a.json schema'] },
    { changed: ['p/gone.json'], found: [] },
  ])('a commit of $changed', ({ changed, found }) => expect(run(files, changed, 'commit').found).toEqual(found));

  test("another tool's contract.json is no new rule", () => {
    expect(run({ ...files, 'p/contract.json': { abi: [] } }, ['p/contract.json'], 'commit').found).toEqual([]);
  });
});

test.each([
  { extent: 'turn', changed: ['b.json'], found: [] },
  { extent: 'commit', changed: ['b.json'], found: ['a.json parse'] },
  { extent: 'commit', changed: ['c.json'], found: [] },
  { extent: 'commit', changed: ['contract.json'], found: ['a.json parse'] },
  { extent: 'turn', changed: ['a.json'], found: ['a.json parse'] },
])('a broken file that a rule reads: $extent of $changed', ({ extent, changed, found }) => {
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
  test.each([
    { block: { when: `${list}.on`, assert: 'false' }, guilty: 'd/list.json', innocent: 'd/other.json' },
    { block: { each: '[1]', where: `${list}.on`, assert: 'false' }, guilty: 'd/list.json', innocent: 'd/other.json' },
    {
      block: { each: `${list}.l.length + 0`, rules: [{ each: '1', assert: 'false' }] },
      guilty: 'd/list.json',
      innocent: 'd/other.json',
    },
    { block: { each: `${list}.l`, types: { $: 'string' } }, guilty: 'd/list.json', innocent: 'd/other.json' },
    {
      block: { let: { on: `${list}.on` }, rules: [{ assert: 'on' }, { assert: '!on' }] },
      guilty: 'd/list.json',
      innocent: 'd/other.json',
    },
    {
      block: { rules: [{ unique: [`${list}.l.slice(1)`, '[1, 1]'], assert: "!exists('p')" }] },
      guilty: 'd/p/9.json',
      innocent: 'd/list.json',
    },
    { block: { each: "files('p/*')", count: { max: 1 } }, guilty: 'd/p/4.json', innocent: 'd/other.json' },
    { block: { when: `${list}.on`, each: '[1]', count: { max: 0 } }, guilty: 'd/list.json', innocent: 'd/other.json' },
    { block: { each: "files('p/*')", assert: 'id == 1' }, guilty: 'd/p/2.json', innocent: 'd/p/1.json' },
    { block: { each: "files('p/*')", unique: ['id'] }, guilty: 'd/p/1.json', innocent: 'd/p/2.json' },
    {
      block: { acyclic: { nodes: "files('p/*')", id: 'id', edges: 'to ?? []' } },
      guilty: 'd/p/2.json',
      innocent: 'd/p/3.json',
    },
    { block: { links: true }, guilty: 'd/gone.md', innocent: 'd/other.json' },
    {
      block: { each: "read('p/1.json')", assert: "read('../list.json').on == false" },
      guilty: 'd/list.json',
      innocent: 'd/other.json',
    },
    {
      block: { each: "files('p/1.*')", assert: "read('2.json').id == 9" },
      guilty: 'd/p/2.json',
      innocent: 'd/p/3.json',
    },
    { block: { assert: "!exists(['list.json'][0])" }, guilty: 'd/list.json', innocent: 'd/other.json' },
    { block: { assert: "folders('*') == []" }, guilty: 'd/q/x', innocent: 'elsewhere' },
  ])('$block', ({ block, guilty, innocent }) => {
    const blamed = (path) => run({ ...files, 'contract.json': { 'm.md': block } }, [path], 'turn').found.length > 0;
    expect([blamed(guilty), blamed(innocent)]).toEqual([true, false]);
  });
});

test.each([
  { assert: "read('./' + ref).v == 1", changed: 'x.json' },
  { assert: "read('/n/x.json').v == 1", changed: 'n/x.json' },
  { assert: "read('/fixtures/x.json').v == 1", changed: 'fixtures/x.json' },
  { assert: "files('../{d,e}/*.json') == []", changed: 'e/x.json' },
  { assert: "files('/**/x.json') == []", changed: 'n/x.json', found: [] },
  { assert: "read('/x.json').v == 1", changed: 'n/x.json', found: [] },
])('a change to $changed under $assert', ({ assert, changed, found = ['r/a.json assert'] }) => {
  const files = {
    'contract.json': { 'r/a.json': { assert } },
    'n/contract.json': { 'x.json': { required: ['v'] } },
    'r/a.json': { ref: '../x.json' },
    ...Object.fromEntries(['', 'n/', 'e/', 'fixtures/'].map((folder) => [`${folder}x.json`, { v: 2 }])),
  };
  for (const extent of ['turn', 'commit']) expect(run(files, [changed], extent).found).toEqual(found);
});

describe('which contract answers for a change', () => {
  const inner = { 'a.json': fails('inner') };
  const outer = (more) => ({ contract: 1, files: { 'a.json': fails('outer') }, ...more });
  const under = (folder, top) => ({
    'contract.json': top,
    [`${folder}/contract.json`]: inner,
    ...empty('a.json', `${folder}/a.json`, `${folder}/d/a.json`),
  });
  test.each([
    {
      files: under('p', outer()),
      changed: ['a.json', 'p/a.json', 'p/d/a.json'],
      found: ['a.json outer', 'p/a.json inner', 'p/d/a.json inner'],
    },
    { files: under('p', outer({ ignore: ['p'] })), changed: ['p/a.json', 'p/d/a.json'], found: [] },
    { files: under('fixtures/f', outer()), changed: ['fixtures/f/a.json'], found: [] },
    { files: under('p', outer({ typo: 1 })), changed: ['p/a.json'], found: ['p/a.json inner'] },
    { files: empty('a.json'), changed: ['a.json'], found: [] },
  ])('%#', ({ files, changed, found }) => expect(run(files, changed, 'turn').found).toEqual(found));

  test('one that is given outright, under its root alone', () => {
    const files = { ...under('p/q', outer()), 'p/a.json': {} };
    expect(
      run(files, ['a.json', 'p/a.json', 'p/q/a.json'], 'turn', { contract: 'contract.json', root: 'p' }).found,
    ).toEqual(['p/a.json outer', 'p/q/a.json outer']);
  });
});

test.each([
  { extent: 'commit', found: ['x/a.json own', 'x/sub/a.json own'] },
  { extent: 'turn', found: [] },
])('a folder that is named as one change brings its files into a $extent', ({ extent, found }) => {
  const files = {
    'contract.json': { 'a.json': fails('own') },
    ...empty('x/a.json', 'x/sub/a.json', 'x/node_modules/a.json'),
  };
  expect(run(files, ['x'], extent).found).toEqual(found);
});

test.each([
  {
    name: "a folder's rule reads its own files",
    contract: { folders: { x: fails('reads', "exists('a.json')"), '/y': fails('other', "exists('a.json')") } },
    extent: 'turn',
    found: ['x reads'],
  },
  {
    name: 'one of two entries reads the change',
    contract: { files: { 'b.json': fails('reads', "exists('a.json')"), 'b.*': fails('old') } },
    extent: 'write',
    found: ['x/b.json reads'],
  },
  {
    name: 'a rule on the folder reads the change',
    contract: { folders: { x: fails('reads', "exists('a.json')") } },
    extent: 'own',
    found: [],
  },
  {
    name: 'a subfolder is no sibling',
    contract: { hooks: { scope: 'folder' }, folders: { 'x/sub': fails('below') } },
    extent: 'write',
    found: [],
  },
  {
    name: 'a file past a limit is no fault of its reader',
    contract: { limits: { depth: 2 }, files: { 'a.json': fails('reads', "read('deep.json') == 1") } },
    extent: 'turn',
    found: [],
  },
  {
    name: 'a fixture changed, which no rule names',
    contract: { files: { 'b.json': fails('reads', "files('/**/a.json') != []") } },
    changed: 'fixtures/a.json',
    extent: 'turn',
    found: [],
  },
  {
    name: 'a nested contract has its own rules',
    contract: { files: { 'b.json': fails('reads', "exists('/x/a.json')") } },
    extent: 'turn',
    found: ['x/b.json reads'],
  },
])('$name', ({ contract, changed = 'x/a.json', extent, found }) => {
  const files = {
    'contract.json': { contract: 1, ...contract },
    'p/contract.json': { 'z.json': fails('nested') },
    'x/deep.json': [[[[1]]]],
    ...empty('x/a.json', 'x/b.json', 'x/sub/c.json', 'y/a.json', 'p/b.json', 'fixtures/a.json'),
  };
  expect(run(files, [changed], extent).found).toEqual(found);
});

test.each([
  { extent: 'turn', block: fails('own'), listed: ['', 'x'] },
  { extent: 'turn', block: fails('far', "exists('/z')"), listed: ['', 'x', 'y'] },
])('a $extent lists only the folders $listed', ({ extent, block, listed }) => {
  const whole = sourceOf({
    'contract.json': { '/{x,y}/a.json': block },
    ...empty('x/a.json', 'y/a.json', 'other/a.json'),
  });
  const folders = new Set();
  const source = { ...whole, list: (folder) => folders.add(folder) && whole.list(folder) };
  const plan = projectOf({}, { source }).planChanges([join(ROOT, 'x/a.json')], extent);
  expect([...folders].sort()).toEqual(listed.map((folder) => join(ROOT, folder)));
  // It covers no whole root.
  expect(plan).toMatchObject({ jobs: [{ coversRoot: false }] });
});
