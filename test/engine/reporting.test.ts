// Where a finding lands, how often it is reported, and at which stage.
import { describe, expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { runJob } from '../../src/engine/run/job.js';
import { brief, findingsOf, outcomeOf, planOf, RUN, shell } from '../support/memory.js';

/** Each row is a block, the file's content, and the findings in brief. */
function cases(file, table, others) {
  test.each(table)('%j on %j', (block, input, expected, options) => {
    expect(findingsOf({ files: { [file]: block } }, { [file]: input, ...others }, options).map(brief)).toEqual(
      expected,
    );
  });
}

const HAS_A = { required: ['a'] };
const WARNING = { severity: 'warning' };

describe('a text file under rules on fields alone', () => {
  const PARSE = ['a.txt:1 parse'];
  cases('a.txt', [
    [HAS_A, '', PARSE],
    [{ rules: [HAS_A] }, '', PARSE],
    [{ ...HAS_A, rules: [HAS_A] }, '', PARSE],
    [{ ...HAS_A, forbid: ['x'] }, '', ['a.txt:1 required a']],
    [{ rules: [HAS_A, { forbid: ['x'] }] }, '', ['a.txt:1 required a']],
    [{ each: '$file', required: ['name'] }, '', []],
    [{ format: 'text' }, '', []],
  ]);

  test('is told which formats have fields', () => {
    expect(findingsOf({ files: { 'a.txt': HAS_A } }, { 'a.txt': '' })[0].message).toMatch(
      /^this file is read as text, which has no fields; set "format" in its entry to json, (?!.*text).* or \w+$/,
    );
  });
});

describe('what steers a block is never skipped', () =>
  cases('a.json', [
    [{ when: 'gone', ...HAS_A }, { a: 1 }, ['a.json:1 unevaluable gone']],
    [{ each: 'l', ...HAS_A }, { a: 1, l: [{}] }, ['a.json:4 required l[0].a']],
    [{ rules: [HAS_A, { required: ['b'] }] }, { a: 1 }, ['a.json:1 required b']],
    [{ format: 'yaml', where: 'gone', ...HAS_A }, { a: 1 }, ['a.json:1 unevaluable gone']],
    [{ format: 'yaml', count: { min: 2 } }, { a: 1 }, ['a.json:1 count']],
    [{ format: 'yaml', unique: ['a'] }, { a: 1 }, []],
  ]));

describe('nulls', () =>
  cases('a.json', [
    [{ nullable: ['a'], rules: [HAS_A] }, { a: null }, []],
    [{ ...HAS_A, rules: [{ nullable: ['a'] }] }, { a: null }, []],
    [{ required: ['a', 'b'], rules: [{ nullable: ['a'] }] }, { a: null, b: null }, ['a.json:3 nullable b']],
    [{ nullable: ['a'], absent: ['a'] }, { a: null }, ['a.json:2 absent a']],
  ]));

describe('at the write stage', () => {
  const finish = (block) => ({ rules: [{ stage: 'finish', ...block, rules: [{ stage: 'write', required: ['w'] }] }] });
  const ONLY_W = ['a.json:1 required w'];
  const WRITE = { stage: 'write' };
  cases('a.json', [
    [finish(HAS_A), {}, ONLY_W, WRITE],
    [finish(HAS_A), {}, ['a.json:1 required a', ...ONLY_W]],
    [finish({ nullable: ['n.x'] }), { n: 1 }, ONLY_W, WRITE],
    [finish({ when: 'gone' }), {}, [], WRITE],
    [finish({ each: 'json(s)' }), { s: '{' }, [], WRITE],
    [{ stage: 'finish', ...HAS_A }, {}, ['a.json:1 required a']],
  ]);
});

describe('a fault in the header is reported once', () => {
  const CSV = 'x,y\n1,2\n3,4\n';
  cases('a.csv', [
    [HAS_A, CSV, ['a.csv:1 required a']],
    [{ required: ['a', 'b'] }, CSV, ['a.csv:1 required a', 'a.csv:1 required b']],
    [{ assert: 'gone' }, CSV, ['a.csv:1 unevaluable gone']],
    [{ enums: { x: ['9'] } }, 'x\n1\n1\n', ['a.csv:2 enums [0].x', 'a.csv:3 enums [1].x']],
    [{ count: { min: 3 } }, `${CSV}5\n`, ['a.csv:4 parse [2]']],
  ]);

  test('and is not even gathered for each row', () => {
    const block = {
      required: ['a'],
      assert: 'gone',
      rules: [
        { id: 'again', ...HAS_A },
        { ...WARNING, ...HAS_A },
      ],
    };
    const { unmerged } = runJob(planOf({ 'contract.json': { 'a.csv': block }, 'a.csv': CSV }).jobs[0], RUN);
    expect(unmerged.map(({ finding }) => brief(finding))).toEqual([
      'a.csv:1 required a',
      'a.csv:1 unevaluable gone',
      'a.csv:1 required a',
      'warning a.csv:1 required a',
    ]);
  });
});

test('the failures of a remembered list are gathered once, however many records use it', () => {
  const block = { each: 'l[]', assert: '$index < sum($root.l[].n)' };
  const plan = planOf({ 'contract.json': { 'a.json': block }, 'a.json': { l: Array(10).fill({}) } });
  expect(runJob(plan.jobs[0], RUN).unmerged).toHaveLength(10 + 9);
});

test('a file that several rules read is reported once, however many rows are broken', () => {
  const files = {
    'contract.json': { '*.json': { assert: "read('b.jsonl').length > 0" } },
    'a.json': {},
    'c.json': {},
    'b.jsonl': '{\n'.repeat(5002),
  };
  expect(runJob(planOf(files).jobs[0], RUN).unmerged).toHaveLength(5002);
});

describe('a fault in another file', () => {
  const OTHERS = { 'b.json': { l: [{}] }, 'c.json': {}, 'd.json': {}, 'e.json': '{' };
  cases(
    'a.json',
    [
      [{ each: 'o', rules: [{ each: "read('b.json').l", ...HAS_A }] }, { n: 1, o: {} }, ['a.json:3 required o']],
      [{ each: "read('b.json')", count: { min: 2 } }, { n: 1 }, ['a.json:1 count']],
      [{ each: 'o', rules: [{ each: "read('b.json')", count: { min: 2 } }] }, { n: 1, o: {} }, ['a.json:3 count o']],
      [{ each: 'o', rules: [{ each: '$root', count: { min: 2 } }] }, { n: 1, o: {} }, ['a.json:1 count']],
      [{ each: "files('{c,d}.json')", ...HAS_A }, {}, ['a.json:1 required', 'a.json:1 required']],
      [{ each: "files('e.json')", ...HAS_A, count: { min: 1 } }, {}, ['e.json:1 parse']],
    ],
    OTHERS,
  );

  test('has a fingerprint for each file', () => {
    const found = findingsOf(
      { files: { 'a.json': { each: "files('{c,d}.json')", ...HAS_A } } },
      { 'a.json': {}, ...OTHERS },
    );
    expect(new Set(found.map(({ fingerprint }) => fingerprint)).size).toBe(2);
  });
});

describe('one fault, one finding', () => {
  cases('a.md', [
    [{ states: ['Score: {n}'], grounded: { figures: 'n' } }, '---\nn: 69\n---\nScore: 72', ['a.md:4 states']],
    [{ states: ['Score: {n}'], grounded: { figures: 'n' } }, '---\nn: 69\n---\nScore: 69 or 72', ['a.md:4 grounded']],
    [
      {
        rules: [
          { id: 'x', ...WARNING, forbid: ['a'] },
          { id: 'x', forbid: ['a'] },
          { id: 'x', ...WARNING, forbid: ['a'] },
        ],
      },
      'a',
      ['a.md:1 forbid'],
    ],
  ]);
  cases('a.json', [
    [{ assert: 'n == 1', computed: { n: '1' } }, { n: 2 }, ['a.json:2 assert n', 'a.json:2 computed n']],
  ]);

  test.each([
    { folder: '.', contains: 'd/b.json', codes: ['contains'] },
    { folder: '.', contains: 'b.json', codes: ['contains', 'unevaluable'] },
  ])('$contains is missing from $folder', ({ folder, contains, codes }) => {
    const contract = {
      files: { 'a.json': { assert: "read('b.json').n == 1" } },
      folders: { [folder]: { contains: [contains] } },
    };
    expect(findingsOf(contract, { 'd/a.json': {} }).map(({ code }) => code)).toEqual(codes);
  });
});

describe('declared cells', () => {
  const CSV = { 'b.csv': 'n\n1\n2\n' };
  const TYPES = { types: { n: 'number' } };

  test.each([
    { entry: TYPES, type: 'number' },
    { entry: { when: 'true', ...TYPES }, type: 'string' },
    { entry: { each: '$', ...TYPES }, type: 'string' },
  ])('reach a reader of the file under $entry', ({ entry, type }) => {
    const files = { 'b.csv': entry, 'a.json': { assert: `type(read('b.csv')[0].n) == '${type}'` } };
    expect(findingsOf({ files }, { 'a.json': {}, ...CSV })).toEqual([]);
  });

  cases('a.csv', [[{ each: '$', ...TYPES, assert: "type($root[0].n) == 'string' && n == 1" }, 'n\n1\n', []]]);
  cases('a.md', [
    [{ each: '[{n: 1}, $body.fields]', ...TYPES, assert: 'n == 1' }, '**n:** 1', []],
    [{ each: '$body', rules: [{ types: { 'fields.n': 'number' }, assert: 'fields.n == 1' }] }, '**n:** 1', []],
  ]);

  test("one entry's layout is not another file's", () => {
    const files = {
      'a.csv': { csv: { columns: ['x'] }, required: ['x'] },
      'b.csv': { required: ['n'] },
      '*.xml': { absent: ['x'] },
    };
    expect(findingsOf({ files }, { 'a.csv': '1\n', ...CSV, 'c.xml': '' }).map(brief)).toEqual(['c.xml:1 parse']);
  });
});

describe('the summary', () => {
  const summaryOf = (files, options) => outcomeOf(files, options).report.summary;
  const NEEDS_CALLS = {
    'a.md': { ran: ['a', 'b'], rules: [{ when: '$calls == []', forbid: ['x'] }, { assert: "read('broken.json')" }] },
  };
  const FILES = { 'contract.json': NEEDS_CALLS, 'a.md': '', 'd/a.md': '', 'broken.json': '{' };

  test('counts each rule that lacked the calls once for each file', () => {
    expect(summaryOf(FILES).skipped).toBe(6);
    expect(summaryOf({ ...FILES, 'p/contract.json': NEEDS_CALLS, 'p/a.md': '' }).skipped).toBe(9);
    expect(summaryOf(FILES, { steps: [shell('a | tail'), shell('b')] })).toMatchObject({ warnings: 2 });
  });

  test('counts folders apart from files', () => {
    const contract = { contract: 1, files: { '*.md': { forbid: ['x'] } }, folders: { d: { contains: ['a.md'] } } };
    expect(outcomeOf({ ...FILES, 'contract.json': contract }).folders).toBe(1);
  });

  test('counts findings that were not listed, even as many errors as warnings', () => {
    const runner = (job, options) => ({ ...runJob(job, options), unlisted: { errors: 1, warnings: 1 } });
    const plan = planOf({
      'contract.json': { 'a.md': { forbid: ['x'] } },
      'a.md': '',
      'contract-baseline.json': { version: 1, findings: {} },
    });
    expect(check(plan, { ...RUN, runner, usesBaseline: true }).report.summary).toEqual({
      files: 1,
      errors: 1,
      warnings: 1,
      unlisted: 2,
      known: 0,
    });
  });
});

test.each([
  { paths: [], files: {}, expected: true },
  { paths: ['b.md'], files: {}, expected: false },
  { paths: [], files: { 'p/contract.json': { 'a.json': HAS_A }, 'p/a.json': {} }, expected: false },
])('a run on $paths with $files is empty: $expected', ({ paths, files, expected }) => {
  expect(planOf({ 'contract.json': { 'a.json': HAS_A }, 'b.md': '', ...files }, { paths }).isEmpty).toBe(expected);
});

test.each([
  { top: { gitignore: true }, checked: ['a.json'] },
  { top: {}, checked: ['a.json', 'b.json'] },
])('under $top, $checked are checked', ({ top, checked }) => {
  const files = { '.gitignore': 'b.json', 'a.json': {}, 'b.json': {} };
  expect(findingsOf({ ...top, files: { '*.json': HAS_A } }, files).map(({ file }) => file)).toEqual(checked);
});

test('files() and folders() leave out what another contract or repository governs', () => {
  const assert = "files('**/b.json')[].$file.path == ['d/b.json'] && folders('*')[].$file.path == ['d']";
  const files = {
    'a.json': {},
    'd/b.json': {},
    'p/b.json': {},
    'p/contract.json': { 'x.md': { forbid: ['x'] } },
    'r/.git': '',
    'r/d/b.json': {},
  };
  expect(findingsOf({ files: { 'a.json': { assert } } }, files)).toEqual([]);
});

test.each([
  [new RangeError('Maximum call stack size exceeded'), 'nested too deeply to check'],
  [new RangeError('Invalid array length'), 'too large to hold'],
  [new RangeError('other'), undefined],
  [new TypeError('too big'), undefined],
])('a rule that throws %s', (error, says) => {
  const reached = () => {
    throw error;
  };
  const run = () =>
    check(planOf({ 'contract.json': { 'a.json': HAS_A }, 'a.json': {} }), { ...RUN, observer: { reached } });
  if (says) expect(run().report.findings).toMatchObject([{ code: 'limit', message: expect.stringContaining(says) }]);
  else expect(run).toThrow(error);
});
