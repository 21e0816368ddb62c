import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { runWithTimeLimit } from '../../src/util/time-limit.js';
import { brief, outcomeOf, planOn, ROOT, RUN, sourceOf } from '../support/memory.js';

const NEEDS_A = { required: ['a'] };
const FILES = {
  'contract.json': {
    contract: 1,
    files: { 'a.json': { ...NEEDS_A, rules: [{ severity: 'warning', absent: ['x', 'y'] }] }, 'never.json': NEEDS_A },
    folders: {
      d: { each: "files('*.yaml')", ...NEEDS_A },
      '.': { each: "folders('*')", assert: 'true' },
      nowhere: NEEDS_A,
    },
  },
  'a.json': { x: 1, y: 1 },
  'd/b.yaml': 'a: 1',
  'd/c.yaml': 'a: 1',
  'p/contract.json': { 'a.json': { each: "read('b.json')", ...NEEDS_A }, 'none.json': NEEDS_A },
  'p/a.json': {},
  'p/b.json': { a: 1 },
};

test('the outcome counts files, folders and findings, and names idle entries', () => {
  const outcome = outcomeOf(FILES);
  expect(outcome.report.summary).toEqual({ files: 4, errors: 1, warnings: 2 });
  expect(outcome.checkedFiles().sort()).toEqual(['a.json', 'd/b.yaml', 'd/c.yaml', 'p/a.json']);
  expect(outcome).toMatchObject({ folders: 2, unmatched: ['never.json (in .)', 'nowhere (in .)', 'none.json (in p)'] });
  expect([...outcome.sourceLines.values()].sort()).toEqual(['  "x": 1,', '  "y": 1', '{']);
  expect([['p', 'p/a.json'], ['d']].map((paths) => outcomeOf(FILES, { paths }).unmatched)).toEqual([['none.json'], []]);
});

test('progress counts across contracts, and source lines are kept only if asked for', () => {
  const steps = [];
  const outcome = check(planOn({ source: sourceOf(FILES), cwd: ROOT, paths: [] }), {
    ...RUN,
    progress: (...step) => steps.push(step.join('/')),
  });
  expect([steps.at(-1), steps.includes('3/4'), outcome.sourceLines.size]).toEqual(['4/4', true, 0]);
});

describe('planning', () => {
  const planOf = (request, source = sourceOf({ ...FILES, '../orphan/a.json': {} })) =>
    planOn({ source, cwd: ROOT, paths: [], ...request });

  test.each([
    { request: { root: 'a.json' }, message: 'the root a.json is not a folder' },
    { request: { paths: ['gone'] }, message: /^gone does not exist$/ },
    { request: { paths: ['*.json'] }, message: '*.json does not exist; paths are not globs' },
    { request: { paths: ['a.json'], root: 'd' }, message: 'a.json lies outside the root' },
    { request: { paths: ['../orphan/a.json'] }, message: 'no contract.json' },
    { request: { paths: ['a.json', '../orphan'] }, message: 'no contract.json' },
  ])('refuses $request', ({ request, message }) => expect(() => planOf(request)).toThrow(message));

  test.each([
    { request: { paths: ['../orphan/a.json', 'a.json'] }, roots: [''] },
    { request: { paths: ['d', 'a.json'] }, roots: [''] },
    { request: { root: '../orphan' }, roots: ['../orphan'] },
    { request: { root: '.' }, roots: [''] },
    { request: { root: 'p' }, roots: ['p'] },
  ])('$request', ({ request, roots }) => {
    const plan = planOf(request);
    expect(plan.jobs.map(({ contractRoot }) => relative(ROOT, contractRoot.tree.root))).toEqual(roots);
  });

  test('--root inside a fixture stays the root, and one above it does not', () => {
    const source = sourceOf({ ...FILES, 'fixtures/f/g/a.json': {} });
    const rootFor = (root) =>
      relative(
        ROOT,
        planOf({ root, contract: 'contract.json', paths: ['fixtures/f/g'] }, source).jobs[0].contractRoot.tree.root,
      );
    expect(['fixtures/f/g', '.'].map(rootFor)).toEqual(['fixtures/f/g', 'fixtures/f']);
  });
});

describe('what cannot be read is named, and hides nothing else', () => {
  const files = {
    'contract.json': { 'out/**/a.json': NEEDS_A, 'link/a.json': NEEDS_A },
    'out/a.json': {},
    'out/shut/a.json': {},
    'src/shut/x': '',
  };
  const failing = (method, suffix, code) => {
    const source = sourceOf(files);
    const fail = (path, ...rest) => {
      if (path.endsWith(suffix)) throw Object.assign(new Error(code), { code });
      return source[method](path, ...rest);
    };
    return { ...source, [method]: fail };
  };
  const run = (source, paths = []) =>
    check(planOn({ source, cwd: ROOT, paths }), RUN).report.findings.map(
      (finding) => `${brief(finding)} | ${finding.message}`,
    );
  const other = 'out/a.json:1 required a | a is missing; add it';

  test.each([
    { source: failing('list', 'shut', 'EACCES'), finding: 'out/shut:1 parse | cannot be read: permission denied' },
    {
      source: failing('read', 'shut/a.json', 'EACCES'),
      finding: 'out/shut/a.json:1 parse | cannot be read: permission denied',
    },
    {
      source: failing('read', 'shut/a.json', 'ENOENT'),
      finding: expect.stringContaining('a.json:1 parse | cannot be read: it was removed during the run'),
    },
  ])('%#', ({ source, finding }) => expect(run(source)).toEqual([other, finding]));

  test.each(['a.json', '**/a.json'])('a folder that only %s reaches is passed over, and counted', (glob) => {
    const source = sourceOf({ ...files, 'contract.json': { [glob]: { required: ['a'] } } });
    const list = (folder) => (folder.endsWith('out/shut') ? failing('list', 'shut', 'EACCES') : source).list(folder);
    const plan = planOn({ source: { ...source, list }, cwd: ROOT, paths: [] });
    expect([...plan.unreadable]).toEqual([[`${ROOT}/out/shut`, 'permission denied']]);
    expect(check(plan, RUN).report.summary).toEqual({ files: 1, errors: 1, warnings: 0, unreadable: 1 });
  });

  test('a path that was named stops the run', () => {
    expect(() => run(failing('list', 'shut', 'EACCES'), ['out/shut'])).toThrow(
      'out/shut cannot be read: permission denied',
    );
    expect(() => run(failing('kindOf', 'shut', 'EACCES'), ['out/shut'])).toThrow(
      'out/shut cannot be read: permission denied',
    );
    expect(() => run({ ...sourceOf(files), list: () => [] }, ['out/a.json'])).toThrow(
      'out/a.json is spelt differently on disk',
    );
  });

  test('a dead link counts only where an entry leads through it', () => {
    const source = sourceOf({ ...files, 'out/shut/a.json': { a: 1 } });
    const links = ['link', 'unrelated', 'lin'].map((name) => ({ name, kind: 'link' }));
    const list = (folder) => [...source.list(folder), ...(folder === ROOT ? links : [])];
    expect(run({ ...source, list })).toEqual([
      'link:1 parse | cannot be read: it is a link that loops or leads nowhere',
      other,
    ]);
  });
});

describe('the disk is touched no more than need be', () => {
  function touched(method, files) {
    const [source, paths] = [sourceOf(files), []];
    const spy = (path, ...rest) => paths.push(relative(ROOT, path)) && source[method](path, ...rest);
    check(planOn({ source: { ...source, [method]: spy }, cwd: ROOT, paths: [] }), RUN);
    return paths.filter((path) => path !== 'contract.json');
  }
  const names = (count) => Array.from({ length: count }, (_, n) => `s${n}.json`);
  const reading = (list, content = {}) => ({
    'contract.json': { 'a.json': { assert: `${JSON.stringify(list)}.every(name => read(name) != null)` } },
    'a.json': {},
    ...Object.fromEntries(list.map((name) => [name, content])),
  });

  test.each([
    {
      name: 'a file under two entries',
      files: { 'contract.json': { 'a.json': NEEDS_A, '*.json': { assert: "read('a.json') == {}" } }, 'a.json': {} },
      count: 1,
    },
    { name: 'as many files as are kept', files: reading([...names(32), ...names(32)]), count: 33 },
    { name: 'more than that', files: reading([...names(33), 's0.json']), count: 35 },
    {
      name: 'the last used stays longest',
      files: reading([...names(32), 's0.json', 'new.json', 's0.json']),
      count: 34,
    },
    {
      name: 'large files, two at a time',
      files: reading(
        ['s0.json', 's1.json', 's0.json', 's2.json', 's0.json', 's1.json'],
        JSON.stringify('x'.repeat(9e6)),
      ),
      count: 5,
    },
  ])('reads: $name', ({ files, count }) => expect(touched('read', files)).toHaveLength(count));

  test('folders that are ignored or out of reach are not entered', () => {
    const contract = { contract: 1, ignore: ['big'], files: { '*.json': NEEDS_A } };
    expect(
      touched('list', {
        'contract.json': contract,
        'big/x/a.json': {},
        '.cache/x/a.json': {},
        'node_modules/a.json': {},
        'd/a.json': {},
      }),
    ).toEqual(['', '.cache', 'd']);
  });
});

test('a format set by one entry holds for every reader of the file', () => {
  const contract = {
    'x.dat': { format: 'text' },
    'a.dat': { ...NEEDS_A },
    '/a.dat': { format: 'json' },
    'b.json': { assert: "read('a.dat').a == 1 && source('a.dat') != ''" },
  };
  expect(outcomeOf({ 'contract.json': contract, 'a.dat': '{"a": 1}', 'b.json': {} }).report.findings).toEqual([]);
});

test('a run stops an item that takes too long, and only that', () => {
  const log = [];
  const run = (item) => {
    while (item === 'endless');
    log.push(item);
  };
  runWithTimeLimit(['a', 'endless', 'b'], 0.05, { run, timedOut: (item) => log.push(`${item} stopped`) });
  expect(log).toEqual(['a', 'endless stopped', 'b']);
  expect(() => runWithTimeLimit([1], 1, { run: () => JSON.parse('{') })).toThrow(SyntaxError);
});
