import { describe, expect, test } from 'vitest';
import { transcriptOf } from '../../src/agent/transcript/transcript.js';
import { evaluateExpression } from '../../src/expressions/evaluate.js';
import { agreesAsDouble } from '../../src/expressions/float-error.js';
import { Trace } from '../../src/expressions/trace.js';
import { parseDecimal } from '../../src/numbers/decimal.js';
import { add } from '../../src/numbers/exact.js';
import { utcToday } from '../../src/util/clock.js';
import { compiled, expectFails, expectHolds, scopeOn } from '../support/expressions.js';
import { findingsOf, ROOT, shell } from '../support/memory.js';

const FILES = {
  'a.json': { n: 2, s: 'ab', none: null, l: [1, 2], o: { k: { l: null } }, rows: [{ l: [1] }, { l: null }] },
  'b.json': '{',
  'c.md': '# A\n',
};

test.each([
  '!(1 >= 2)',
  '1_000 == 1000',
  'none?.a[] == null',
  'gone[] ?? true',
  'rows[]?.l[] == [1]',
  'o?.k.keys().length == 1 && gone?.k.keys().length == null',
  "'ab'.indexOf('a') == 0",
  "'a,,b'.split(',') == ['a', '', 'b'] && ',a,'.split(',').length == 3",
  'band(80, {poor: 0, good: 75, fair: 50}) == "good"',
  'has($) && has($.o) && l.every(x => has(x))',
  '!has(rows[].l) && has(rows)',
  's.matches(none ?? /a/)',
  "read('c.md').section('A').level == 1",
  'length(range(1, 1000000)) == 1000000',
])('%s', (expression) => expectHolds(expression, FILES));

test.each([
  ['join([null])', 'an element of [null] is'],
  ['sum([null])', 'an element of [null] is'],
  ["band(1, {low: 'x'})", 'the floor of "low" is'],
  ['number(s)', 'a number written like 1234.5, $1,234.50 or 20%'],
  ['s + n', 'number'],
  ['l[-1]', '(from the end, write .slice(-1)[0])'],
  ["exists('../x')", 'root'],
  ["addDays(['2026-01-01'], 1)", 'date'],
  ['gone.lower() ?? 1', 'gone is missing'],
  ["gone.startsWith('a') ?? 1", 'gone is missing'],
  ['s?.startsWith(gone)', 'gone is missing'],
  ['none.a?.b.c + none.x', 'none is null'],
])('%s has no answer', (expression, says) => {
  const findings = findingsOf({ files: { 'a.json': { assert: `[${expression}] == []` } } }, FILES);
  expect(findings).toMatchObject([{ code: 'unevaluable', message: expect.stringContaining(says) }]);
});

test('an index past the end gets no advice on counting from it', () => {
  expectFails('l[5]', FILES, { path: 'l[5]', message: expect.not.stringContaining('from the end') });
});

test.each([
  "read('b.json').$body.words == 1",
  "files('b.json')[0] == 1",
  "1 == files('b.json')[0]",
  "words(files('b.json')[0]) == 1",
])('%s is skipped, since the file does not parse', (assert) => {
  expect(findingsOf({ files: { 'a.json': { assert } } }, FILES).map(({ code }) => code)).toEqual(['parse']);
});

test.each([
  ['a.', 'the name of a field'],
  [`${'('.repeat(20_000)}1`, '100 levels deep'],
  [`1${' + 1'.repeat(50_000)}`, 'too long'],
  ['foo(1) + bar(2)', /"foo".*; unknown function "bar"/],
])('a mistake is named (%#)', (source, says) => {
  expect(() => compiled(source)).toThrow(says);
});

test('an expression over several lines is shown on one', () => {
  expect(compiled('a  \n   +\nb').text).toBe('a + b');
});

test.each([
  ['$tool', 'Bash', null],
  ['$shell', 'ls', null],
  ['$vars', { topic: 'x' }, {}],
])('%s comes from the run', (source, given, otherwise) => {
  const expression = compiled(source, { hasTool: true, hasVars: true });
  const run = { call: { tool: 'Bash', shell: 'ls' }, task: { vars: { topic: 'x' } } };
  expect([run, {}].map((options) => evaluateExpression(expression, scopeOn(FILES, options)).data)).toEqual([
    given,
    otherwise,
  ]);
});

test('$calls has five fields for each call', () => {
  const scope = scopeOn(FILES, { transcript: transcriptOf([shell('ls', 'a')], ROOT) });
  expect(evaluateExpression(compiled('$calls'), scope).data).toEqual([
    { tool: 'Bash', kind: 'shell', input: { command: 'ls' }, output: 'a', ok: true },
  ]);
});

test('the root folder has a path, a name and a folder above it', () => {
  const assert = "$file == {path: '.', name: 'project', stem: 'project', dir: 'contract-in-memory'}";
  expect(findingsOf({ folders: { '.': { assert } } }, {})).toEqual([]);
});

test('today is the date in UTC', () => {
  const date = () => new Date().toISOString().slice(0, 10);
  const [before, today, after] = [date(), utcToday(), date()];
  expect([before, after]).toContain(today);
});

describe('a trace', () => {
  function traceOf(source, options, record = { n: 2, l: [5, 6] }) {
    const scope = scopeOn({ 'a.json': record }, options);
    const trace = new Trace(scope);
    evaluateExpression(compiled(source), scope, trace);
    return trace;
  }
  const dataOf = (values) => values?.map(({ data }) => data);

  test('keeps every value for an observer, also those of a remembered part', () => {
    const values = dataOf(traceOf('n + sum($root.l)', { observer: { reached() {} } }).values);
    expect(values).toEqual(expect.arrayContaining([2, [5, 6], 11]));
    expect(values).not.toContain(undefined);
    expect(traceOf('n').values).toEqual([]);
  });

  test('keeps what was read for a fix, unless that is too much to follow', () => {
    expect(dataOf(traceOf('n + sum($root.l[])', { findsFixes: true }).valuesRead)).toEqual([2, [5, 6], 5, 6]);
    expect(traceOf('n').valuesRead).toEqual([]);
    const long = { l: Array(1000).fill(1), half: Array(600).fill(1) };
    for (const source of ['sum(l[])', 'l.map(x => x)', '[half[], half[], half[]]'])
      expect(traceOf(source, { findsFixes: true }, long).valuesRead, source).toBeUndefined();
  });

  test('gives as inputs only plain values that do not change by themselves', () => {
    expect(traceOf('[n, l, $today]').inputs).toEqual([2]);
  });

  test('notes float noise and whole values only where they were met', () => {
    expect(traceOf("n == 2 && 'a' == $file.stem")).toMatchObject({ sawFloatNoise: false, sawWholeValue: false });
  });
});

// A stored number may be so many units of 1e-17 away. Near 0.3, doubles lie 5.55 of them apart, and near 4, 88.8.
test.each([
  ['a', 5],
  ['-a', 11],
  ['abs(a)', 11],
  ['clamp(a, 0, 1)', 11],
  ['a + a', 22],
  ['max(a + a, 0)', 22],
  ['sum(a, a, a)', 36],
  ['avg(a, a)', 58],
  ['a * 4', 124],
  ['product(a, 4)', 124],
  ['a / 4', 91],
  ['a ** 3', 45],
])('the error that doubles allow in %s is %i', (source, units) => {
  const value = evaluateExpression(compiled(source), scopeOn({ 'a.json': { a: 0.1 + 0.2 } }));
  const agrees = (off) => agreesAsDouble(add(value.data, parseDecimal(`${off}.001e-17`)), value.data, value);
  expect([agrees(units), agrees(units + 1)]).toEqual([true, false]);
});
