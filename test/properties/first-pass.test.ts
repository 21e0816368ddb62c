import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileOption } from '../../src/commands/expression-option.js';
import { check } from '../../src/engine/check.js';
import { Evaluator } from '../../src/engine/evaluation.js';
import { plainForm } from '../../src/expressions/plain.js';
import { identityOf } from '../../src/model/data.js';
import { planOn, ROOT, sourceOf, TODAY } from '../support/memory.js';
import { forAll, forMany } from '../support/property.js';

const key = fc.constantFrom('a', 'a', 'b', 'b', 'length', 'constructor', '7');
const scalar = fc.constantFrom(null, true, false, 0, 1, 2, 2.5, -0.1, 0.1 + 0.2, '', 'x', '9', '10', '2026-01-31');
const { value, record } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthSize: 'xsmall' },
    scalar,
    scalar,
    fc.array(tie('value'), { maxLength: 3 }),
    tie('record'),
  ),
  record: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
}));
const path = fc.constantFrom(
  'a',
  'a',
  'b',
  'b',
  'a.b',
  'a[]',
  'a[].b',
  'a[][]',
  'b.*',
  'a[0]',
  'a.length',
  'constructor',
  '$',
);

const OPERATORS = '+ - * / % ** == != < <= > >= in && || ??'.split(' ');
const FUNCTIONS = 'abs floor round sum avg min max keys values length lower trim type'.split(' ');
const list = fc.constantFrom('a', 'b', 'keys($)', 'values($)', "[1, 2.5, 'x']", '[0, 2]');
const element = fc.constantFrom('x', 'x', 'i', 'x.a', '$[x]', 'has(x.b)');
const { expression } = fc.letrec((tie) => {
  const inner = tie('expression');
  return {
    expression: fc.oneof(
      { maxDepth: 2, depthSize: 'large' },
      fc.oneof(
        path,
        path,
        fc.constantFrom('0', '2', '0.1', "'x'", 'null', 'true', "[1, 'x']", 'a?.b', 'a[b]', 'has(a[b])'),
      ),
      {
        weight: 4,
        arbitrary: fc.tuple(inner, fc.constantFrom(...OPERATORS), inner).map((parts) => `(${parts.join(' ')})`),
      },
      fc.tuple(fc.constantFrom(...FUNCTIONS, '!', '-'), inner).map(([name, operand]) => `(${name}(${operand}))`),
      path.map((operand) => `has(${operand})`),
      fc
        .tuple(fc.constantFrom('min', 'indexOf', 'includes', 'band'), inner, inner)
        .map(([name, ...args]) => `${name}(${args})`),
      fc
        .tuple(
          list,
          fc.constantFrom('map', 'filter', 'find', 'every', 'some'),
          element,
          fc.constantFrom(...OPERATORS),
          inner,
        )
        .map(([from, name, left, operator, right]) => `${from}.${name}((x, i) => ${left} ${operator} ${right})`),
      fc.tuple(inner, inner, inner).map(([first, second, third]) => `(${first} ? ${second} : ${third})`),
    ),
  };
});

const toLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const cell = fc.constantFrom('', '9', '10', '2.5', 'x', 'true', '-');
const file = fc.oneof(
  {
    weight: 3,
    arbitrary: fc
      .array(fc.oneof(record, record, value), { minLength: 8, maxLength: 12 })
      .map((rows) => ['a.jsonl', toLines(rows)]),
  },
  fc.array(fc.tuple(cell, cell), { minLength: 8, maxLength: 12 }).map((rows) => ['a.csv', `a,b\n${rows.join('\n')}`]),
);

const planOf = (block, [name, text]) =>
  planOn({ source: sourceOf({ 'contract.json': { [name]: block }, [name]: text }), cwd: ROOT, paths: [] });

test('where an expression has a plain result, that is its result', () => {
  let decided = 0;
  forAll(fc.array(expression, { minLength: 10, maxLength: 10 }), file, (texts, input) => {
    const [{ contractRoot }] = planOf({ required: ['a'] }, input).jobs;
    const evaluator = new Evaluator(contractRoot, { today: TODAY });
    const document = evaluator.open(contractRoot.tree.find(input[0]));
    for (const text of texts) {
      const compiled = compileOption('test', text, contractRoot.contract);
      for (const row of document.rows ?? []) {
        const scope = { ...evaluator.scopeOf(document), record: row, place: row.place };
        const plain = plainForm(compiled)(scope);
        if (plain === undefined) continue;
        const result = evaluator.evaluate(compiled, scope);
        expect('reason' in result ? result : identityOf(result.data), text).toBe(identityOf(plain));
        decided++;
      }
    }
  });
  expect(decided).toBeGreaterThan(1000);
});

const paths = fc.uniqueArray(path, { minLength: 1, maxLength: 2 });
const byPath = (...choices) => fc.dictionary(path, fc.constantFrom(...choices), { minKeys: 1, maxKeys: 2 });
const directives = {
  required: paths,
  nested_required: byPath(['b'], ['a.b']),
  absent: paths,
  one_of: fc.array(paths, { minLength: 1, maxLength: 2 }),
  allowed: fc.constant(['a', 'b']),
  types: byPath('number', 'integer', 'string', 'array', ['date', 'boolean']),
  enums: byPath([1, 'x'], [null, []]),
  ranges: byPath({ min: 0, max: 2 }),
  lengths: byPath({ min: 1 }),
  patterns: byPath('^\\d'),
  assert: expression,
  unique: paths,
  computed: fc.dictionary(
    path,
    fc.oneof(
      expression,
      expression.map((equals) => ({ equals, tolerance: 0.5 })),
    ),
    { minKeys: 1, maxKeys: 2 },
  ),
};

test.each(Object.keys(directives))('%s finds the same with and without the first pass', (name) => {
  forMany(directives[name], fc.subarray(['a', 'b', 'a.b', 'a[]', 'b.*', '$']), file, (setting, nullable, input) => {
    const plan = planOf({ [name]: setting, nullable }, input);
    const findings = (observer) => check(plan, { cwd: ROOT, inputs: { today: TODAY }, observer }).report.findings;
    // A run that is being watched has no first pass.
    expect(findings()).toEqual(findings({ fired() {} }));
  });
});

const withName = fc
  .tuple(fc.constantFrom('v', 'v.a', 'has(v)', 'w'), fc.constantFrom(...OPERATORS), expression)
  .map((parts) => parts.join(' '));
const condition = fc.oneof(
  expression,
  path.map((operand) => `has(${operand})`),
  byPath(1, 'x', [null, true]),
);
const innerBlock = fc.oneof(
  fc.record({ when: condition, assert: withName }),
  fc.record({ each: list, assert: withName }),
  fc.record({ computed: fc.record({ a: withName, b: withName }) }),
  fc.record({ when: byPath(9), types: byPath('number'), required: paths }),
);
const single = record.map((data) => ['a.json', JSON.stringify(data)]);

test('`let` and `when` find the same with and without the first pass', () => {
  forMany(fc.oneof(path, expression), innerBlock, fc.oneof(file, single), (v, block, input) => {
    const plan = planOf({ let: { v, w: 'v ?? 0' }, rules: [block] }, input);
    const report = (observer) => check(plan, { cwd: ROOT, inputs: { today: TODAY }, observer }).report;
    expect(report()).toEqual(report({ fired() {} }));
  });
});
