import { describe, expect, test } from 'vitest';
import { fileCases, findingsOf } from '../support/memory.js';

const WRITE = { stage: 'write' };

describe('each, where and count', () =>
  fileCases('a.json', [
    {
      name: 'each skips null, and runs once on a single value',
      block: { rules: ['l', 'nil', 'o', 'gone ?? []'].map((each) => ({ each, required: ['x'] })) },
      input: { l: [null], nil: null, o: {} },
      findings: [{ line: 6, code: 'required', path: 'o.x' }],
    },
    {
      name: 'an absent list is not passed over',
      block: { rules: [{ each: 'gone[]', required: ['x'] }] },
      input: {},
      findings: [{ line: 1, code: 'unevaluable', path: 'gone' }],
    },
    {
      name: 'when is on the enclosing record',
      block: { rules: [{ when: 'on', each: 'l[]', required: ['x'] }] },
      input: { on: true, l: [{ on: false }] },
      findings: [{ line: 4, code: 'required', path: 'l[0].x' }],
    },
    {
      name: 'each goes on past an element that it cannot enter',
      block: { rules: [{ each: 'g[].l[]', required: ['x'], count: { min: 2 } }] },
      input: '{"g": [{}, {"l": [{}]}]}',
      findings: [
        { line: 1, code: 'unevaluable', path: 'g[0].l' },
        { line: 1, code: 'required', path: 'g[1].l[0].x' },
      ],
    },
    {
      name: 'each walks keys in the order written',
      block: { rules: [{ each: '*', assert: '$ > ($prev ?? 0)' }] },
      input: '{"2026": 1, "2025": 2, "a": 3, "1": 4}',
      findings: [],
    },
    {
      name: 'the same list is walked again for each $parent',
      block: { rules: [{ each: 'a', rules: [{ each: '$root.b', assert: '$ != $parent' }] }] },
      input: '{"a": [1, 2], "b": [2]}',
      findings: [{ line: 1, code: 'assert', path: 'b[0]' }],
    },
    {
      name: 'count is inclusive',
      block: { rules: [{ each: 'l', where: '$ > 1', count: { min: 2, max: 2 } }] },
      input: { l: [1, 2, 3] },
      findings: [],
    },
    {
      name: 'count sits at the list',
      block: { rules: [{ each: 'l[]', where: '$ > 2', count: { min: 3 } }] },
      input: { l: [1, 2, 3] },
      findings: [
        {
          line: 2,
          code: 'count',
          path: 'l',
          says: '`l[]` gives 1 element where `$ > 2`; it must have at least 3, so add 2',
        },
      ],
    },
    {
      name: 'count does not blame an element that could not be judged',
      block: { rules: [{ each: 'l', where: '$ > 0', count: { min: 2 } }] },
      input: { l: [1, '2'] },
      findings: [{ line: 4, code: 'unevaluable', path: 'l[1]' }],
    },
    {
      name: 'count is skipped with its block',
      block: { rules: [{ when: 'false', each: 'l', count: { min: 1 } }] },
      input: { l: [] },
      findings: [],
    },
  ]));

describe('stage and severity', () =>
  fileCases('a.json', [
    {
      name: 'finish rules wait',
      block: { required: ['a'], rules: [{ stage: 'finish', when: 'gone', rules: [{ required: ['b'] }] }] },
      input: {},
      findings: [{ line: 1, code: 'required', path: 'a' }],
      ...WRITE,
    },
    {
      name: 'a nested block can come back to write',
      block: { stage: 'finish', required: ['a'], rules: [{ stage: 'write', required: ['b'] }] },
      input: {},
      findings: [{ line: 1, code: 'required', path: 'b' }],
      ...WRITE,
    },
    {
      name: 'severity is inherited, and can be set again',
      block: {
        severity: 'warning',
        rules: [{ required: ['a'] }, { severity: 'error', required: ['b'] }, { assert: 'c' }],
      },
      input: {},
      findings: [
        { severity: 'warning', line: 1, code: 'required', path: 'a' },
        { line: 1, code: 'required', path: 'b' },
        { severity: 'warning', line: 1, code: 'unevaluable', path: 'c' },
      ],
    },
  ]));

describe('one fault, one finding', () =>
  fileCases('a.json', [
    {
      name: 'a field of the wrong type',
      block: {
        types: { a: 'number' },
        enums: { a: [1] },
        ranges: { a: { min: 1 } },
        computed: { a: '1', b: 'a * 2' },
        rules: [{ assert: 'a > 0' }],
      },
      input: { a: 'x', b: 2 },
      findings: [{ line: 2, code: 'types', path: 'a' }],
    },
    {
      name: 'a missing holder',
      block: { required: ['o'], computed: { 'o.n': '1' }, assert: 'o.a.b > 0' },
      input: {},
      findings: [{ line: 1, code: 'required', path: 'o' }],
    },
    {
      name: 'an unevaluable field, once',
      block: { rules: [{ severity: 'warning', assert: 'a > 0' }, { assert: 'a > 1' }, { assert: 'a > 2' }] },
      input: {},
      findings: [{ line: 1, code: 'unevaluable', path: 'a' }],
    },
    {
      name: 'either side of a comparison',
      block: { types: { b: 'string' }, assert: 'a == b' },
      input: { a: 'x', b: 1 },
      findings: [{ line: 3, code: 'types', path: 'b' }],
    },
    {
      name: 'identical findings',
      block: { enums: { a: [1] }, rules: [{ enums: { a: [1] } }] },
      input: { a: 2 },
      findings: [{ line: 2, code: 'enums', path: 'a' }],
    },
    {
      name: 'but two faults are two',
      block: { enums: { a: ['x'] }, lengths: { a: { max: 1 } } },
      input: { a: 'yy' },
      findings: [
        { line: 2, code: 'enums', path: 'a' },
        { line: 2, code: 'lengths', path: 'a' },
      ],
    },
    {
      name: 'an error hides a warning',
      block: { required: ['a'], rules: [{ severity: 'warning', required: ['a'] }] },
      input: {},
      findings: [{ line: 1, code: 'required', path: 'a' }],
    },
    {
      name: 'a warning never hides an error',
      block: { assert: 'a > 0', rules: [{ severity: 'warning', required: ['a'] }] },
      input: {},
      findings: [
        { severity: 'warning', line: 1, code: 'required', path: 'a' },
        { line: 1, code: 'unevaluable', path: 'a' },
      ],
    },
    {
      name: 'a complaint about the record hides no field',
      block: { lengths: { $: { min: 1 } }, assert: 'a > 0' },
      input: {},
      findings: [
        { line: 1, code: 'lengths' },
        { line: 1, code: 'unevaluable', path: 'a' },
      ],
    },
  ]));

test('a used block sees the let, id and hint of where it is used', () => {
  const contract = {
    blocks: { capped: { assert: 'n <= cap' } },
    files: {
      'a.json': { id: 'outer', hint: 'Lower\n  it.\n', rules: [{ id: 'inner', let: { cap: '1' }, use: ['capped'] }] },
    },
  };
  expect(findingsOf(contract, { 'a.json': { n: 2, cap: 9 } })).toMatchObject([
    {
      file: 'a.json',
      line: 2,
      column: 3,
      path: 'n',
      code: 'assert',
      rule: 'inner',
      severity: 'error',
      message: '`n <= cap` must be true, but n = 2, cap = 1',
      hint: 'Lower it.',
    },
  ]);
});
