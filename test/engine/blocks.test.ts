import { describe, expect, test } from 'vitest';
import { fileCases, findingsOf } from '../support/memory.js';

const WRITE = { stage: 'write' };

// biome-ignore format: one case a line
describe('each, where and count', () => fileCases('a.json', [
  ['each skips null, and runs once on a single value', { rules: ['l', 'nil', 'o', 'gone ?? []'].map((each) => ({ each, required: ['x'] })) }, { l: [null], nil: null, o: {} }, ['6 required o.x']],
  ['an absent list is not passed over', { rules: [{ each: 'gone[]', required: ['x'] }] }, {}, ['1 unevaluable gone']],
  ['when is on the enclosing record', { rules: [{ when: 'on', each: 'l[]', required: ['x'] }] }, { on: true, l: [{ on: false }] }, ['4 required l[0].x']],
  ['each goes on past an element that it cannot enter', { rules: [{ each: 'g[].l[]', required: ['x'], count: { min: 2 } }] }, '{"g": [{}, {"l": [{}]}]}', ['1 unevaluable g[0].l', '1 required g[1].l[0].x']],
  ['each walks keys in the order written', { rules: [{ each: '*', assert: '$ > ($prev ?? 0)' }] }, '{"2026": 1, "2025": 2, "a": 3, "1": 4}', []],
  ['the same list is walked again for each $parent', { rules: [{ each: 'a', rules: [{ each: '$root.b', assert: '$ != $parent' }] }] }, '{"a": [1, 2], "b": [2]}', ['1 assert b[0]']],
  ['count is inclusive', { rules: [{ each: 'l', where: '$ > 1', count: { min: 2, max: 2 } }] }, { l: [1, 2, 3] }, []],
  ['count sits at the list', { rules: [{ each: 'l[]', where: '$ > 2', count: { min: 3 } }] }, { l: [1, 2, 3] }, ['2 count l | `l[]` gives 1 element where `$ > 2`; it must have at least 3, so add 2']],
  ['count does not blame an element that could not be judged', { rules: [{ each: 'l', where: '$ > 0', count: { min: 2 } }] }, { l: [1, '2'] }, ['4 unevaluable l[1]']],
  ['count is skipped with its block', { rules: [{ when: 'false', each: 'l', count: { min: 1 } }] }, { l: [] }, []],
]));

// biome-ignore format: one case a line
describe('stage and severity', () => fileCases('a.json', [
  ['finish rules wait', { required: ['a'], rules: [{ stage: 'finish', when: 'gone', rules: [{ required: ['b'] }] }] }, {}, ['1 required a'], WRITE],
  ['a nested block can come back to write', { stage: 'finish', required: ['a'], rules: [{ stage: 'write', required: ['b'] }] }, {}, ['1 required b'], WRITE],
  ['severity is inherited, and can be set again', { severity: 'warning', rules: [{ required: ['a'] }, { severity: 'error', required: ['b'] }, { assert: 'c' }] }, {}, ['warning 1 required a', '1 required b', 'warning 1 unevaluable c']],
]));

// biome-ignore format: one case a line
describe('one fault, one finding', () => fileCases('a.json', [
  ['a field of the wrong type', { types: { a: 'number' }, enums: { a: [1] }, ranges: { a: { min: 1 } }, computed: { a: '1', b: 'a * 2' }, rules: [{ assert: 'a > 0' }] }, { a: 'x', b: 2 }, ['2 types a']],
  ['a missing holder', { required: ['o'], computed: { 'o.n': '1' }, assert: 'o.a.b > 0' }, {}, ['1 required o']],
  ['an unevaluable field, once', { rules: [{ severity: 'warning', assert: 'a > 0' }, { assert: 'a > 1' }, { assert: 'a > 2' }] }, {}, ['1 unevaluable a']],
  ['either side of a comparison', { types: { b: 'string' }, assert: 'a == b' }, { a: 'x', b: 1 }, ['3 types b']],
  ['identical findings', { enums: { a: [1] }, rules: [{ enums: { a: [1] } }] }, { a: 2 }, ['2 enums a']],
  ['but two faults are two', { enums: { a: ['x'] }, lengths: { a: { max: 1 } } }, { a: 'yy' }, ['2 enums a', '2 lengths a']],
  ['an error hides a warning', { required: ['a'], rules: [{ severity: 'warning', required: ['a'] }] }, {}, ['1 required a']],
  ['a warning never hides an error', { assert: 'a > 0', rules: [{ severity: 'warning', required: ['a'] }] }, {}, ['warning 1 required a', '1 unevaluable a']],
  ['a complaint about the record hides no field', { lengths: { $: { min: 1 } }, assert: 'a > 0' }, {}, ['1 lengths', '1 unevaluable a']],
]));

test('a used block sees the let, id and hint of where it is used', () => {
  const contract = {
    blocks: { capped: { assert: 'n <= cap' } },
    files: {
      'a.json': { id: 'outer', hint: 'Lower\n  it.\n', rules: [{ id: 'inner', let: { cap: '1' }, use: ['capped'] }] },
    },
  };
  expect(findingsOf(contract, { 'a.json': { n: 2, cap: 9 } })).toEqual([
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
