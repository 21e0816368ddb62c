import { describe, expect, test } from 'vitest';
import { BUILTINS } from '../../src/expressions/functions/index.js';
import { expectFails, expectHolds } from '../support/expressions.js';

const FILES = {
  'd/a.md': `---
n: [3, 1, 2]
none: []
t: Hello 😀 world
o: { a: 1, b: 2 }
l: [{ k: b }, { k: a }]
day: 2024-01-31
---
## One

a b c

### Inner

d

## Two

### Inner

e
`,
  'd/b.json': { x: 1 },
  'd/c.csv': 'a,b\r\n',
  'd/sub/e.json': { x: 2 },
};

// For each function: what is true of it, a call that has no answer, and the finding for that.
const TABLE = {
  length: {
    holds: 'length(n) == 3 && t.length() == 13 && none.length == 0',
    fails: 'length(o)',
    finding: { path: 'o', says: 'not a list or text' },
  },
  sum: {
    holds: 'sum(n) == 6 && sum(none) == 0 && sum(0.1, 0.2) == 0.3',
    fails: 'sum(l)',
    finding: { path: 'l[0]', says: 'not a number' },
  },
  product: {
    holds: 'product(n) == 6 && product(none) == 1',
    fails: 'product(t)',
    finding: { path: 't', says: 'not a list' },
  },
  avg: { holds: 'avg(n) == 2 && avg(1, 2) == 1.5', fails: 'avg(none)', finding: { path: 'none', says: 'is empty' } },
  min: {
    holds: "min(n) == 1 && min(2, -1) == -1 && min('b', 'a') == 'a'",
    fails: 'min(none)',
    finding: { path: 'none', says: 'is empty' },
  },
  max: {
    holds: 'max(n) == 3 && max(1 / 3, 0.33) == 1 / 3',
    fails: 'max(1, t)',
    finding: { path: 't', says: 'cannot be compared' },
  },
  map: {
    holds: 'n.map((x, i) => x * i) == [0, 1, 4]',
    fails: 'o.map(x => x)',
    finding: { path: 'o', says: 'not a list' },
  },
  filter: {
    holds: 'n.filter(x => x > 1) == [3, 2]',
    fails: 'n.filter(x => x)',
    finding: { path: 'n[0]', says: 'not true or false' },
  },
  find: {
    holds: 'n.find(x => x < 3) == 1 && n.find(x => x > 3) == null',
    fails: 'l.find(x => x.z == 1)',
    finding: { path: 'l[0].z', says: 'is missing' },
  },
  every: {
    holds: 'n.every(x => x > 0) && !n.every(x => x > 1) && none.every(x => false)',
    fails: 't.every(x => true)',
    finding: { path: 't', says: 'not a list' },
  },
  some: {
    holds: 'n.some(x => x == 2) && !none.some(x => true)',
    fails: 'l.some(x => x.k)',
    finding: { path: 'l[0].k', says: 'not true or false' },
  },
  includes: {
    holds: "n.includes(1) && !n.includes('1') && t.includes('wor') && l.includes({k: 'a'})",
    fails: 't.includes(n)',
    finding: { path: 'n', says: 'not text' },
  },
  indexOf: {
    holds: "n.indexOf(2) == 2 && n.indexOf(9) == -1 && t.indexOf('w') == 8 && t.indexOf('z') == -1",
    fails: 'o.indexOf(1)',
    finding: { path: 'o', says: 'not a list or text' },
  },
  slice: {
    holds: "n.slice(1) == [1, 2] && n.slice(0, -1) == [3, 1] && t.slice(6, 7) == '😀'",
    fails: 'n.slice(o.a / 2)',
    finding: { path: 'o.a', says: 'not a whole number' },
  },
  flat: {
    holds: '[[1], 2, [[3]]].flat() == [1, 2, [3]]',
    fails: 'flat(o)',
    finding: { path: 'o', says: 'not a list' },
  },
  sort: {
    holds:
      "sort([10, 9]) == [9, 10] && l.sort(x => x.k)[0].k == 'a' && sort(['b', 'B']) == ['B', 'b'] && n == [3, 1, 2]",
    fails: 'sort(l)',
    finding: { path: 'l[1]', says: 'not a number or text' },
  },
  distinct: {
    holds: "distinct([1, 1.0, '1', 2 / 2]) == [1, '1']",
    fails: 'distinct(t)',
    finding: { path: 't', says: 'not a list' },
  },
  join: {
    holds: "join(n) == '3,1,2' && ['a', true].join(' ') == 'a true'",
    fails: 'join(l)',
    finding: { path: 'l[0]', says: 'not text or a number' },
  },
  range: {
    holds: 'range(-1, 1) == [-1, 0, 1] && range(2, 1) == []',
    fails: 'range(1, t)',
    finding: { path: 't', says: 'not a number' },
  },
  keys: { holds: "keys(o) == ['a', 'b']", fails: 'keys(n)', finding: { path: 'n', says: 'not an object' } },
  values: { holds: 'values(o) == [1, 2]', fails: 'values(t)', finding: { path: 't', says: 'not an object' } },
  has: {
    holds: 'has(o.a) && !has(o.z.y) && has(l[].k) && !has(l[].z) && !has(n[3])',
    fails: 'has(t.a)',
    finding: { path: 't', says: 'not an object' },
  },
  type: {
    holds:
      "[n, t, o, 1 / 3, true, null].map(x => type(x)) == ['array', 'string', 'object', 'number', 'boolean', 'null']",
    fails: 'type(z)',
    finding: { path: 'z', says: 'is missing' },
  },
  abs: {
    holds: 'abs(-1.5) == 1.5 && abs(2) == 2 && abs(-1 / 3) == 1 / 3',
    fails: 'abs(t)',
    finding: { path: 't', says: 'not a number' },
  },
  floor: {
    holds: 'floor(1.9) == 1 && floor(-1.1) == -2 && floor(3) == 3',
    fails: 'floor(t)',
    finding: { path: 't', says: 'not a number' },
  },
  ceil: { holds: 'ceil(1.1) == 2 && ceil(-1.9) == -1', fails: 'ceil(t)', finding: { path: 't', says: 'not a number' } },
  round: {
    holds:
      'round(2.675, 2) == 2.68 && round(-0.5) == -1 && round(1250, -2) == 1300 && round(0.125, 2, ' +
      "'half-even') == 0.12 && round(-1.5, 0, 'half-even') == -2",
    fails: 'round(1, 0, t)',
    finding: { path: 't', says: "not 'half-up'" },
  },
  clamp: {
    holds: '[-1, 5, 11].map(x => clamp(x, 0, 10)) == [0, 5, 10]',
    fails: 'clamp(1, o.b, o.a)',
    finding: { path: 'o.b', says: 'above the high end' },
  },
  band: {
    holds: "[0, 49.9, 50].map(x => band(x, {pass: 50, fail: 0})) == ['fail', 'fail', 'pass']",
    fails: 'band(o.a, {x: 2})',
    finding: { path: 'o.a', says: 'below every band' },
  },
  number: {
    holds: "['-$1,200.50', '€-3', ' 20 % ', '−1e3', '.5', 7].map(x => number(x)) == [-1200.5, -3, 20, -1000, 0.5, 7]",
    fails: "number(text(o.a) + ',5')",
    finding: { path: 'o.a', says: 'not a number written like' },
  },
  lower: { holds: "lower('ÄB') == 'äb'", fails: 'lower(n)', finding: { path: 'n', says: 'not text' } },
  upper: { holds: "upper('äi') == 'ÄI'", fails: 'upper(n)', finding: { path: 'n', says: 'not text' } },
  trim: { holds: "trim(' a b\\n') == 'a b'", fails: 'trim(n)', finding: { path: 'n', says: 'not text' } },
  startsWith: {
    holds: "t.startsWith('He') && !t.startsWith('he')",
    fails: 't.startsWith(n)',
    finding: { path: 'n', says: 'not text' },
  },
  endsWith: {
    holds: "t.endsWith('ld') && !t.endsWith('He')",
    fails: "n.endsWith('2')",
    finding: { path: 'n', says: 'not text' },
  },
  split: {
    holds:
      "'a.b.'.split('.') == ['a', 'b', ''] && 'a, b'.split(/,\\s*/) == ['a', 'b'] && 'a😀'.split('') == ['a', '😀']",
    fails: "n.split(',')",
    finding: { path: 'n', says: 'not text' },
  },
  replace: {
    holds: "'a.a'.replace('a', '$&') == '$&.$&' && 'a1b2'.replace(/(\\d)/, '<$1>') == 'a<1>b<2>'",
    fails: "t.replace('a', n)",
    finding: { path: 'n', says: 'not text' },
  },
  saysPassed: {
    holds: "'All tests pass.'.saysPassed() && saysPassed('Lint is clean.', /lint/) && !t.saysPassed()",
    fails: "'a'.saysPassed(t + '(')",
    finding: { path: 't', says: 'not a valid regex' },
  },
  matches: {
    holds: "t.matches(/^hello/i) && t.matches('\\w+$') && !t.matches(/^hello/) && [1, 2].every(x => t.matches(/H/g))",
    fails: "'a'.matches(t + '(')",
    finding: { path: 't', says: 'not a valid regex' },
  },
  captures: {
    holds:
      "'a1 b2'.captures(/\\d/) == ['1', '2'] && 'a1 b'.captures(/[a-z](\\d)?/) == ['1', null] && " +
      "'a1'.captures(/(?<x>.)(?<y>.)/) == [{x: 'a', y: '1'}]",
    fails: 'n.captures(/x/)',
    finding: { path: 'n', says: 'not text' },
  },
  text: {
    holds:
      "[1.50, 1e21, 'a', null, o, n].map(x => text(x)) == ['1.5', '1000000000000000000000', 'a', 'null', " +
      '\'{"a":1,"b":2}\', \'[3,1,2]\']',
    fails: 'text(z)',
    finding: { path: 'z', says: 'is missing' },
  },
  addDays: {
    holds: "addDays(day, 29) == '2024-02-29' && addDays('0099-01-01', -1) == '0098-12-31'",
    fails: 'addDays(t, 1)',
    finding: { path: 't', says: 'not a date' },
  },
  addMonths: {
    holds:
      "addMonths(day, 1) == '2024-02-29' && addMonths(day, -11) == '2023-02-28' && addMonths(day, 2) == '2024-03-31'",
    fails: 'addMonths(day, o.a * 1e6)',
    finding: { path: 'o.a', says: 'outside the years' },
  },
  date: {
    holds: "date('31 January 2024') == day",
    fails: 'date(day.split("-"))',
    finding: { path: 'day', says: 'not text' },
  },
  secondsBetween: {
    holds: "secondsBetween(day + 'T10:00Z', day + 'T10:01Z') == 60",
    fails: 'secondsBetween(day, day)',
    finding: { path: 'day', says: 'not a timestamp' },
  },
  daysBetween: {
    holds: "daysBetween(day, '2024-04-01') == 61 && daysBetween($today, '2026-03-14') == -1",
    fails: "daysBetween(day.replace('01', '02'), day)",
    finding: { path: 'day', says: 'not a date' },
  },
  section: {
    holds:
      "section('Inner').text == 'd' && section('Two').section('Inner').text == 'e' && " +
      "!has(section('No').section('Inner'))",
    fails: "section('No')",
    finding: { says: 'section "No" is missing' },
  },
  sections: {
    holds: "sections('Inner').length == 2 && section('One').sections(/./).length == 1 && sections('No') == []",
    fails: "n.sections('x')",
    finding: { path: 'n', says: 'not a section or text' },
  },
  json: { holds: `json('{"a": [1.10]}').a == [1.1]`, fails: 'json(n)', finding: { path: 'n', says: 'not text' } },
  raw: {
    holds: "raw('*a*') == '*a*' && raw(section('One')) == section('One').raw",
    fails: 'raw(n)',
    finding: { path: 'n', says: 'not a cell' },
  },
  links: {
    holds: "links('[a](b)')[].url == ['b']",
    fails: 'links(n)',
    finding: { path: 'n', says: 'not a section or text' },
  },
  words: {
    holds: "words(t) == 2 && words(section('One')) == 5 && words('**a** b') == 2",
    fails: 'words(n)',
    finding: { path: 'n', says: 'not a section or text' },
  },
  read: {
    holds:
      "read('b.json').x == 1 && read('/d/sub/../sub/e.json').$file.stem == 'e' && " +
      "read('a.md').$body.children.length == 2 && (read('no.json').x ?? 0) == 0",
    fails: "read('no.json')",
    finding: { says: 'no.json is missing' },
  },
  source: {
    holds: "source('c.csv') == 'a,b\\n' && !has(source('no'))",
    fails: "source('sub')",
    finding: { says: 'is a folder' },
  },
  exists: {
    holds: "exists('sub') && exists('../d/b.json') && !exists('B.json') && !exists('b.json/x')",
    fails: "exists('../../x')",
    finding: { says: 'out of the root' },
  },
  files: {
    holds: "files('**/*.json')[].x == [1, 2] && files('/*.json') == [] && files('../*/b.json').length == 1",
    fails: "files('../../*')",
    finding: { says: 'out of the root' },
  },
  folders: {
    holds: "folders('*')[].$file.path == ['d/sub'] && folders('/*')[0].$file.name == 'd'",
    fails: 'folders(n)',
    finding: { path: 'n', says: 'not text' },
  },
};

test('the table covers every function', () => {
  expect(Object.keys(TABLE).sort()).toEqual([...BUILTINS.keys(), 'has'].sort());
});

describe.each(Object.entries(TABLE))('%s', (_, { holds, fails, finding }) => {
  test('gives the right value', () => expectHolds(holds, FILES));
  test('blames what it cannot use', () => expectFails(fails, FILES, finding));
});
