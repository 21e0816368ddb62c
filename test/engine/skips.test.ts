// A rule runs, or the run says that it did not.

import { describe, expect, test } from 'vitest';
import { check } from '../../src/engine/check.js';
import { loadContract } from '../../src/index.js';
import { FORMATTERS } from '../../src/report/index.js';
import { brief, outcomeOf, planOf, RUN, reportOn } from '../support/memory.js';
import { Project } from '../support/project.js';

const BINARY = Buffer.from([0x25, 0x50, 0, 0xff, 0xfe]);
const lineOf = ({ file, code, rule, reason }) => `${file} ${code}${rule ? `/${rule}` : ''}: ${reason}`;
const on = (name, block) => ({ files: { [name]: block } });

test.each([
  {
    name: 'a file that does not parse',
    contract: on('a.json', { required: ['a', 'b'], nullable: ['a'], rules: [{ id: 'sum', computed: { t: '1' } }] }),
    files: { 'a.json': '{' },
    skipped: ['a.json computed/sum: a.json does not parse', 'a.json required: a.json does not parse'],
  },
  {
    name: 'a broken row',
    contract: on('a.csv', { required: ['a'], count: { min: 2 } }),
    files: { 'a.csv': 'a,b\n1,2\n3\n' },
    skipped: ['a.csv count: a row of a.csv does not parse', 'a.csv required: a row of a.csv does not parse'],
  },
  {
    name: 'a sum over rows of which one is broken',
    contract: on('a.jsonl', { rules: [{ when: '$index == 0', computed: { t: 'sum($root[].n)' } }] }),
    files: { 'a.jsonl': '{"n": 1, "t": 3}\n{"n": 2,\n' },
    skipped: ['a.jsonl computed: a row of a.jsonl does not parse'],
    codes: ['parse'],
  },
  {
    name: 'a condition that reads a broken file',
    contract: on('a.json', { required: ['a'], rules: [{ when: "read('b.json').on", absent: ['a'] }] }),
    files: { 'a.json': { a: 1 }, 'b.json': '{' },
    skipped: ['a.json absent: b.json does not parse'],
  },
  {
    name: 'a list that is none',
    contract: on('a.json', { ranges: { 'rows[].n': { min: 0 } }, rules: [{ each: 'rows[]', required: ['n'] }] }),
    files: { 'a.json': { rows: {} } },
    skipped: ['a.json ranges: rows is not a list', 'a.json required: `rows[]` cannot be evaluated'],
  },
  {
    name: 'a limit',
    contract: { ...on('a.json', { assert: 'range(1, n).length > 0' }) },
    files: { 'a.json': { n: 1e9 } },
    skipped: ['a.json assert: checking it exceeds a limit'],
  },
  {
    name: 'a broken file under a folder’s rule',
    contract: { folders: { '.': { each: "files('?.json')", required: ['a'] } } },
    files: { 'a.json': { a: 1 }, 'b.json': '{' },
    skipped: ['b.json required: b.json does not parse'],
  },
  {
    name: 'a look at a whole list that holds a broken file',
    contract: on('a.json', { assert: "distinct(files('*.yaml')).length == 2" }),
    files: { 'a.json': {}, 'b.yaml': '@', 'c.yaml': '@' },
    skipped: ['a.json assert: b.yaml does not parse'],
  },
  {
    name: 'an anchor in a page that does not parse',
    contract: on('a.md', { links: 'strict' }),
    files: { 'a.md': '[b](b.md#part)', 'b.md': '---\n' },
    skipped: ['a.md links: b.md does not parse'],
  },
  {
    name: 'a total that cannot be added up',
    contract: on('a.md', { totals: true }),
    files: { 'a.md': '| A | Cost | Note |\n|-|-|-|\n| x | ask | y |\n| z | 2 | y |\n| Total | 9 | y |\n' },
    skipped: ['a.md totals: the column "Cost" has a cell that is not a figure'],
  },
  {
    name: 'the write stage',
    contract: on('a.json', { computed: { n: "read('b.json').n" }, rules: [{ stage: 'finish', required: ['z'] }] }),
    files: { 'a.json': { n: 1 } },
    stage: 'write',
    skipped: ['a.json computed: b.json is still to be written', 'a.json required: it waits for the finish stage'],
  },
])('$name is listed', ({ contract, files, stage, skipped, codes }) => {
  const report = reportOn(contract, files, { stage });
  expect([report.skipped.map(lineOf), report.summary.skipped]).toEqual([skipped, skipped.length]);
  if (codes) expect(report.findings.map(({ code }) => code)).toEqual(codes);
});

test('a false condition, an absent path and a count of files skip nothing', () => {
  const block = {
    ranges: { z: { min: 1 } },
    assert: "files('*.yaml').length == 1",
    rules: [{ when: 'false', required: ['z'] }],
  };
  expect(reportOn(on('a.json', block), { 'a.json': {}, 'b.yaml': '@' })).not.toHaveProperty('skipped');
});

describe('a lookup runs on what can be read', () => {
  const IDS = { 't/1.yaml': 'id: T1\n', 't/2.yaml': 'id: T2\nowner: @x\n', 'ids.csv': 'id,n\nT1,1\nT2\n' };
  const own = ({ findings }) => findings.filter(({ code }) => code !== 'parse').map(brief);

  test.each([
    "files('t/*')[].id",
    "files('t/*').map(task => task.id)",
    "files('t/*').filter(task => task.id != '')[].id",
    "distinct(files('t/*')[].id)",
    "[read('t/1.yaml').id, read('t/2.yaml').id]",
    "flat([files('t/*')[].id, ['T7']])",
    "read('ids.csv')[].id",
    "flat(files('*.csv'))[].id",
    'known',
  ])('references to %s', (to) => {
    const block = { let: { known: "files('t/*')[].id" }, references: [{ from: 'needs', to }] };
    const report = reportOn(on('a.json', block), { ...IDS, 'a.json': '{"needs": ["T1", "T2", "T", "T9"]}' });
    expect(own(report)).toEqual(['a.json:1 references needs[2]', 'a.json:1 references needs[3]']);
    expect(report.skipped).toMatchObject([{ code: 'references' }]);
  });

  test.each([
    ['a.yaml', '[Bonn]', [], undefined],
    ['s.json', '["K\\u00f6ln", "a\\/b",]', ['Köln', 'a/b'], []],
    [
      's.csv',
      Buffer.from('a\nK\xf6ln\nUlm\n', 'latin1'),
      ['Ulm', 'Köln', 'Rom'],
      ['warning u.json:1 references c[2]', 'u.json:1 references c[3]'],
    ],
  ])('it is skipped only for a value that depends on a broken source: %s', (name, text, values, expected) => {
    const block = { references: [{ from: 'c', to: "flat(files('s/*'))" }] };
    const files = {
      'u.json': JSON.stringify({ c: ['Bonn', ...values] }),
      's/0.json': ['Bonn'],
      's/1.json': '{',
      [`s/${name}`]: text,
    };
    const report = reportOn(on('u.json', block), files);
    expect([own(report), report.skipped?.length]).toEqual([expected ?? [], expected && 1]);
  });

  test('references to the rows of its own file', () => {
    const text = '{"id": "a", "next": "b"}\n{"id": "b",\n{"id": "c", "next": "d"}\n';
    const report = reportOn(on('a.jsonl', { references: [{ from: 'next', to: '$root[].id' }] }), { 'a.jsonl': text });
    expect(own(report)).toEqual(['a.jsonl:3 references [2].next']);
  });

  test.each([
    ["files('s/*')", { 's/b.json': '{"fee": 355,}' }, ['a.md:3 grounded']],
    ["[read('s/a.json'), read('s/b.json').fee]", { 's/b.json': '{"fee": 355,}' }, ['a.md:3 grounded']],
    ["files('s/*')", { 's/b.csv': 'a,b\n355\n1,2\n' }, ['a.md:3 grounded']],
    ["files('s/*')", { 's/b.png': BINARY }, ['warning a.md:2 grounded', 'warning a.md:3 grounded']],
    [
      "[read('s/a.json'), read('s/b.json').fee * 2]",
      { 's/b.json': '{"fee": 355,}' },
      ['warning a.md:2 grounded', 'warning a.md:3 grounded'],
    ],
  ])('figures in %s, with %j', (figures, broken, expected) => {
    const report = reportOn(on('a.md', { grounded: { figures } }), {
      'a.md': '$120,\n$355,\n$4,711.',
      's/a.json': [120],
      ...broken,
    });
    expect(own(report)).toEqual(expected);
    for (const { message } of report.findings.filter(({ severity }) => severity === 'warning'))
      expect(message).toContain(`${Object.keys(broken)[0]} does not parse`);
  });

  test.each([
    [{ unique: ["files('t/*')[].id"] }, 'unique'],
    [{ acyclic: { nodes: "files('t/*')", id: 'id', edges: 'needs' } }, 'acyclic'],
  ])('%j finds a fault among the rest, and says what it left out', (block, code) => {
    const files = { 't/1.yaml': 'id: A\nneeds: A', 't/2.yaml': '@', 't/3.yaml': 'id: A\nneeds: B' };
    const report = reportOn({ folders: { '.': block } }, files);
    expect([report.findings.map((finding) => finding.code).sort(), report.skipped.map(lineOf)]).toEqual([
      [code, 'parse'].sort(),
      [`. ${code}: t/2.yaml does not parse`],
    ]);
  });
});

describe('reports', () => {
  const FILES = {
    'contract.json': { 'a.json': { computed: { n: "read('b%.json').n" } } },
    'a.json': { n: 1 },
    'b%.json': '{',
  };

  test.each(Object.keys(FORMATTERS))('%s shows a skip', (name) => {
    const text = FORMATTERS[name](outcomeOf(FILES), { colour: false, width: 100, quiet: false });
    expect(text).toMatch(/[Ss]kipped.*\n?.*b%(?:25)?\.json does not parse|"reason": "b%.json does not parse"/);
  });

  test('a skip whose cause is shown in the same file is only counted', () => {
    const outcome = outcomeOf({ 'contract.json': { 'a.json': { required: ['n'] } }, 'a.json': '{' });
    expect(FORMATTERS.plain(outcome, {}).split('\n').slice(1)).toEqual(['1 error in 1 file; 1 rule skipped', '']);
  });

  test('the baseline does not hide a skip, even from a quiet run, and --fail-on fails on it', () => {
    const project = new Project(FILES);
    const line = 'Skipped computed in a.json: b%.json does not parse\n';
    expect(project.run(['baseline']).stdout).toContain(line);
    expect(project.run(['check', '-q'])).toMatchObject({ status: 0, stdout: line });
    expect(project.run(['check', '--fail-on', 'skipped']).status).toBe(1);
    expect(project.write({ 'b%.json': { n: 1 } }).run(['check', '--fail-on', 'skipped']).status).toBe(0);
  });

  test('test names a rule that no fixture runs', () => {
    const project = new Project({ 'contract.json': { 'a.md': { ran: ['make'] } }, 'fixtures/good/a.md': 'Done.' });
    expect(project.run(['test']).stdout).toContain("\n    Skipped ran in a.md: the agent's calls are not on record\n");
  });

  test('the guard names a skip when it lets the model finish', async () => {
    const project = new Project(FILES);
    project.run(['baseline']);
    const guard = (await loadContract(project.path('contract.json'))).guard();
    guard.afterTool('Write', { file_path: project.path('a.json') }, 'ok');
    expect(guard.finish()).toEqual({ kind: 'allow', why: 'Skipped computed in a.json: b%.json does not parse' });
  });

  test('SARIF keeps the errors when there are too many results', () => {
    const finding = (severity, line) => ({ ...outcomeOf(FILES).report.findings[0], severity, line });
    const [warning, error] = [finding('warning', 1), finding('error', 2)];
    const findings = [...Array.from({ length: 25_001 }, () => ({ ...warning })), error];
    const [run] = JSON.parse(FORMATTERS.sarif({ report: { findings, summary: { unlisted: 3 } }, skips: [] })).runs;
    expect([run.results.length, run.results[0].level]).toEqual([25_000, 'error']);
    expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain('Left out 5 findings');
  });
});

test('a run whose deadline has passed skips its files', () => {
  const plan = planOf({ 'contract.json': { 'a.json': { required: ['n'] } }, 'a.json': {} });
  expect(check(plan, { ...RUN, deadline: 0 }).report.skipped.map(lineOf)).toEqual([
    'a.json required: the hook ran out of time',
  ]);
});
