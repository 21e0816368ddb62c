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
// biome-ignore format: one case a line
const TABLE = {
  length: ['length(n) == 3 && t.length() == 13 && none.length == 0', 'length(o)', 'o | not a list or text'],
  sum: ['sum(n) == 6 && sum(none) == 0 && sum(0.1, 0.2) == 0.3', 'sum(l)', 'l[0] | not a number'],
  product: ['product(n) == 6 && product(none) == 1', 'product(t)', 't | not a list'],
  avg: ['avg(n) == 2 && avg(1, 2) == 1.5', 'avg(none)', 'none | is empty'],
  min: ["min(n) == 1 && min(2, -1) == -1 && min('b', 'a') == 'a'", 'min(none)', 'none | is empty'],
  max: ['max(n) == 3 && max(1 / 3, 0.33) == 1 / 3', 'max(1, t)', 't | cannot be compared'],
  map: ['n.map((x, i) => x * i) == [0, 1, 4]', 'o.map(x => x)', 'o | not a list'],
  filter: ['n.filter(x => x > 1) == [3, 2]', 'n.filter(x => x)', 'n[0] | not true or false'],
  find: ['n.find(x => x < 3) == 1 && n.find(x => x > 3) == null', 'l.find(x => x.z == 1)', 'l[0].z | is missing'],
  every: ['n.every(x => x > 0) && !n.every(x => x > 1) && none.every(x => false)', 't.every(x => true)', 't | not a list'],
  some: ['n.some(x => x == 2) && !none.some(x => true)', 'l.some(x => x.k)', 'l[0].k | not true or false'],
  includes: ["n.includes(1) && !n.includes('1') && t.includes('wor') && l.includes({k: 'a'})", 't.includes(n)', 'n | not text'],
  indexOf: ["n.indexOf(2) == 2 && n.indexOf(9) == -1 && t.indexOf('w') == 8 && t.indexOf('z') == -1", 'o.indexOf(1)', 'o | not a list or text'],
  slice: ["n.slice(1) == [1, 2] && n.slice(0, -1) == [3, 1] && t.slice(6, 7) == '😀'", 'n.slice(o.a / 2)', 'o.a | not a whole number'],
  flat: ['[[1], 2, [[3]]].flat() == [1, 2, [3]]', 'flat(o)', 'o | not a list'],
  sort: ["sort([10, 9]) == [9, 10] && l.sort(x => x.k)[0].k == 'a' && sort(['b', 'B']) == ['B', 'b'] && n == [3, 1, 2]", 'sort(l)', 'l[1] | not a number or text'],
  distinct: ["distinct([1, 1.0, '1', 2 / 2]) == [1, '1']", 'distinct(t)', 't | not a list'],
  join: ["join(n) == '3,1,2' && ['a', true].join(' ') == 'a true'", 'join(l)', 'l[0] | not text or a number'],
  range: ['range(-1, 1) == [-1, 0, 1] && range(2, 1) == []', 'range(1, t)', 't | not a number'],
  keys: ["keys(o) == ['a', 'b']", 'keys(n)', 'n | not an object'],
  values: ['values(o) == [1, 2]', 'values(t)', 't | not an object'],
  has: ['has(o.a) && !has(o.z.y) && has(l[].k) && !has(l[].z) && !has(n[3])', 'has(t.a)', 't | not an object'],
  type: ["[n, t, o, 1 / 3, true, null].map(x => type(x)) == ['array', 'string', 'object', 'number', 'boolean', 'null']", 'type(z)', 'z | is missing'],
  abs: ['abs(-1.5) == 1.5 && abs(2) == 2 && abs(-1 / 3) == 1 / 3', 'abs(t)', 't | not a number'],
  floor: ['floor(1.9) == 1 && floor(-1.1) == -2 && floor(3) == 3', 'floor(t)', 't | not a number'],
  ceil: ['ceil(1.1) == 2 && ceil(-1.9) == -1', 'ceil(t)', 't | not a number'],
  round: ["round(2.675, 2) == 2.68 && round(-0.5) == -1 && round(1250, -2) == 1300 && round(0.125, 2, 'half-even') == 0.12 && round(-1.5, 0, 'half-even') == -2", 'round(1, 0, t)', "t | not 'half-up'"],
  clamp: ['[-1, 5, 11].map(x => clamp(x, 0, 10)) == [0, 5, 10]', 'clamp(1, o.b, o.a)', 'o.b | above the high end'],
  band: ["[0, 49.9, 50].map(x => band(x, {pass: 50, fail: 0})) == ['fail', 'fail', 'pass']", 'band(o.a, {x: 2})', 'o.a | below every band'],
  number: ["['-$1,200.50', '€-3', ' 20 % ', '−1e3', '.5', 7].map(x => number(x)) == [-1200.5, -3, 20, -1000, 0.5, 7]", "number(text(o.a) + ',5')", 'o.a | not a number written like'],
  lower: ["lower('ÄB') == 'äb'", 'lower(n)', 'n | not text'],
  upper: ["upper('äi') == 'ÄI'", 'upper(n)', 'n | not text'],
  trim: ["trim(' a b\\n') == 'a b'", 'trim(n)', 'n | not text'],
  startsWith: ["t.startsWith('He') && !t.startsWith('he')", 't.startsWith(n)', 'n | not text'],
  endsWith: ["t.endsWith('ld') && !t.endsWith('He')", "n.endsWith('2')", 'n | not text'],
  split: ["'a.b.'.split('.') == ['a', 'b', ''] && 'a, b'.split(/,\\s*/) == ['a', 'b'] && 'a😀'.split('') == ['a', '😀']", "n.split(',')", 'n | not text'],
  replace: ["'a.a'.replace('a', '$&') == '$&.$&' && 'a1b2'.replace(/(\\d)/, '<$1>') == 'a<1>b<2>'", "t.replace('a', n)", 'n | not text'],
  matches: ["t.matches(/^hello/i) && t.matches('\\w+$') && !t.matches(/^hello/) && [1, 2].every(x => t.matches(/H/g))", "'a'.matches(t + '(')", 't | not a valid regex'],
  captures: ["'a1 b2'.captures(/\\d/) == ['1', '2'] && 'a1 b'.captures(/[a-z](\\d)?/) == ['1', null] && 'a1'.captures(/(?<x>.)(?<y>.)/) == [{x: 'a', y: '1'}]", 'n.captures(/x/)', 'n | not text'],
  text: ["[1.50, 1e21, 'a', null, o, n].map(x => text(x)) == ['1.5', '1000000000000000000000', 'a', 'null', '{\"a\":1,\"b\":2}', '[3,1,2]']", 'text(z)', 'z | is missing'],
  addDays: ["addDays(day, 29) == '2024-02-29' && addDays('0099-01-01', -1) == '0098-12-31'", 'addDays(t, 1)', 't | not a date'],
  addMonths: ["addMonths(day, 1) == '2024-02-29' && addMonths(day, -11) == '2023-02-28' && addMonths(day, 2) == '2024-03-31'", 'addMonths(day, o.a * 1e6)', 'o.a | outside the years'],
  daysBetween: ["daysBetween(day, '2024-04-01') == 61 && daysBetween($today, '2026-03-14') == -1", "daysBetween(day.replace('01', '02'), day)", 'day | not a date'],
  section: ["section('Inner').text == 'd' && section('Two').section('Inner').text == 'e' && !has(section('No').section('Inner'))", "section('No')", '| section "No" is missing'],
  sections: ["sections('Inner').length == 2 && section('One').sections(/./).length == 1 && sections('No') == []", "n.sections('x')", 'n | not a section or text'],
  words: ["words(t) == 2 && words(section('One')) == 5 && words('**a** b') == 2", 'words(n)', 'n | not a section or text'],
  read: ["read('b.json').x == 1 && read('/d/sub/../sub/e.json').$file.stem == 'e' && read('a.md').$body.children.length == 2 && (read('no.json').x ?? 0) == 0", "read('no.json')", '| no.json is missing'],
  source: ["source('c.csv') == 'a,b\\n' && !has(source('no'))", "source('sub')", '| is a folder'],
  exists: ["exists('sub') && exists('../d/b.json') && !exists('B.json') && !exists('b.json/x')", "exists('../../x')", '| out of the root'],
  files: ["files('**/*.json')[].x == [1, 2] && files('/*.json') == [] && files('../*/b.json').length == 1", "files('../../*')", '| out of the root'],
  folders: ["folders('*')[].$file.path == ['d/sub'] && folders('/*')[0].$file.name == 'd'", 'folders(n)', 'n | not text'],
};

test('the table covers every function', () => {
  expect(Object.keys(TABLE).sort()).toEqual([...BUILTINS.keys(), 'has'].sort());
});

describe.each(Object.entries(TABLE))('%s', (_, [truth, unanswerable, finding]) => {
  test('gives the right value', () => expectHolds(truth, FILES));
  test('blames what it cannot use', () => expectFails(unanswerable, FILES, `unevaluable ${finding}`));
});
