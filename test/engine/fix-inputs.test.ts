// A value is fixed only from inputs that have no finding of their own.
import { expect, test } from 'vitest';
import { planFixes } from '../../src/engine/fix/plan.js';
import { saveFixes } from '../../src/engine/fix/save.js';
import { findingsOf, planOf, RUN } from '../support/memory.js';
import { Project } from '../support/project.js';

const fixesOf = (entries, files, options) =>
  findingsOf({ files: entries }, files, { findsFixes: true, ...options }).flatMap(({ code, fix }) =>
    fix ? `${code} ${fix.text}` : [],
  );
const T = (formula, more) => ({ computed: { t: formula }, ...more });

test.each([
  { name: 'the record as a whole', block: T('n', { one_of: [['x'], ['y']] }), fixed: ['computed 2'] },
  { name: 'the object that holds the input', block: T('o.p.n', { lengths: { 'o.p': { min: 5 } } }), fixed: [] },
  { name: 'an element of a list of numbers', block: T('sum(l)', { ranges: { 'l[]': { max: 1 } } }), fixed: [] },
  {
    name: 'a field of an element that is only counted',
    block: T('length(mixed)', { enums: { 'mixed[1].id': [9] } }),
    fixed: ['computed 2'],
  },
  {
    name: 'a field that is not summed',
    block: T('sum(rows[].n)', { enums: { 'rows[].id': [9] } }),
    fixed: ['computed 3'],
  },
  { name: 'a repeat that the formula does not read', block: T('n', { unique: ['rows[].id'] }), fixed: ['computed 2'] },
  { name: 'a second formula that disagrees', block: T('n', { rules: [T('n + 1')] }), fixed: [] },
  { name: 'an assert on the value itself', block: T('n', { assert: 't > 0' }), fixed: ['computed 2'] },
])('beside a finding on $name', ({ block, fixed }) => {
  const data = {
    t: 0,
    n: 2,
    o: { p: { n: 2 } },
    l: [1, 2],
    mixed: [1, { id: 1 }],
    rows: [
      { id: 1, n: 1 },
      { id: 1, n: 2 },
    ],
  };
  expect(fixesOf({ 'a.json': block }, { 'a.json': data })).toEqual(fixed);
});

test.each([
  { name: 'sound', formula: "sum(read('b.json').l[])", fixed: ['computed 1001'] },
  { name: 'faulty anywhere', formula: "sum(read('b.json').l[])", rule: { required: ['other'] }, fixed: [] },
  { name: 'one of a list that may grow', formula: "sum(files('b*.json')[0].l[])", fixed: [] },
])('with too many inputs to follow, their file is $name', ({ formula, rule = { absent: ['x'] }, fixed }) => {
  const files = { 'a.json': { t: 0 }, 'b.json': { l: Array(1001).fill(1) } };
  for (const paths of [[], ['a.json']])
    expect(fixesOf({ 'a.json': T(formula), 'b.json': rule }, files, { paths })).toEqual(fixed);
});

test.each([
  { rule: { forbid: ['about'] }, fixed: [] },
  { rule: { forbid: ['later'] }, fixed: ['computed 5'] },
])('an input in prose, under $rule', ({ rule, fixed }) => {
  const files = { 'a.json': { t: 0 }, 'b.md': '**Size:** about 5\n\nlater' };
  const formula = "number(read('b.md').$body.fields.Size.slice(6))";
  expect(fixesOf({ 'a.json': T(formula), 'b.md': rule }, files)).toEqual(fixed);
});

test('each value is listed once, in order, from what it was to what it became', () => {
  const entries = {
    'a.yaml': { computed: { late: 'twice + 1' }, rules: [{ computed: { twice: 'n * 2' } }] },
    'a.md': { states: ["A: {read('a.yaml').n}", "B: {read('a.yaml').n + 1}"] },
  };
  const files = { 'contract.json': entries, 'a.yaml': 'late: 0\nn: 2\ntwice: 7\n', 'a.md': 'A: 8. B: 9' };
  const { outcome, files: fixed, hasCycle } = planFixes(planOf(files), RUN);
  expect([outcome.report.summary.errors, hasCycle]).toEqual([4, false]);
  expect(fixed.flatMap(({ values }) => values.map(({ was, text, line }) => `${was} ${text} | ${line}`))).toEqual([
    '8 2 | A: 2. B: 3',
    '9 3 | A: 2. B: 3',
    '0 5 | late: 5',
    '7 4 | twice: 4',
  ]);
});

test('values that chase each other are left alone, and the run says so', () => {
  const entries = { 'a.json': T("read('b.json').t + 1"), 'b.json': T("read('a.json').t + 1") };
  expect(planFixes(planOf({ 'contract.json': entries, 'a.json': { t: 0 }, 'b.json': { t: 0 } }), RUN)).toMatchObject({
    files: [],
    hasCycle: true,
  });
});

test('a plan with no contract has nothing to fix', () => {
  expect(planFixes({ jobs: [] }, RUN).files).toEqual([]);
});

test('a file is saved, unless it is gone', () => {
  const project = new Project({ 'a.json': '1' });
  const [there, gone] = ['a.json', 'b.json'].map((name) => ({
    file: project.path(name),
    name,
    before: Buffer.from('1'),
    after: Buffer.from('2'),
  }));
  expect(saveFixes([there, gone])).toEqual({
    saved: [there],
    failures: ['not fixed: b.json has changed since it was read'],
  });
  expect(project.read('a.json')).toBe('2');
});
