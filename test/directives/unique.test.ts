import { describe, expect, test } from 'vitest';
import { FirstOccurrences } from '../../src/directives/logic/first-occurrences.js';
import { scopeOn } from '../support/expressions.js';
import { endings, expectBlamed, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';
import { provenRules } from '../support/mutation.js';

directiveCases('unique', 'a.json', [
  { name: 'passes, skipping nulls', block: { unique: ['l'] }, input: { l: [1, '1', null, null] }, findings: [] },
  {
    name: 'reports each repeat, naming the first',
    block: { unique: ['l[].id'] },
    input: '{"l": [\n{"id": 1},\n{"id": 1.0},\n{"id": 1}]}',
    findings: [
      { line: 3, code: 'unique', path: 'l[1].id', says: 'repeats l[0].id on line 2' },
      { line: 4, code: 'unique', path: 'l[2].id', says: 'repeats l[0].id' },
    ],
  },
  {
    name: 'compares objects in any key order',
    block: { unique: ['[]'] },
    input: '[{"a": 1, "b": 2}, {"b": 2, "a": 1}]',
    findings: [{ line: 1, code: 'unique', path: '[1]' }],
  },
  {
    name: 'takes a compound key across each',
    block: { rules: [{ each: 'l[]', unique: ['{a, b}'] }] },
    input: '{"l": [{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": 1, "b": 1}]}',
    findings: [{ line: 1, code: 'unique', path: 'l[2].b' }],
  },
  {
    name: 'goes on past an element without the field',
    block: { required: ['l[].id'], unique: ['l[].id'] },
    input: '{"l": [{}, {"id": 1}, {"id": 1}]}',
    findings: [
      { line: 1, code: 'required', path: 'l[0].id' },
      { line: 1, code: 'unique', path: 'l[2].id' },
    ],
  },
  {
    name: 'takes a quoted key as a path',
    block: { each: '$', unique: ['["a b"]'] },
    input: '[{"a b": 1}, {"a b": 1}]',
    findings: [{ line: 1, code: 'unique', path: '[1].a b' }],
  },
  {
    name: 'starts anew for each outer element',
    block: { rules: [{ each: 'g[]', rules: [{ each: 'l[]', unique: ['$'] }] }] },
    input: { g: [{ l: [1, 2] }, { l: [2, 1] }] },
    findings: [],
  },
  {
    name: 'reaches the nearest each from a nested block',
    block: { rules: [{ each: 'l[]', rules: [{ when: '$ > 1', unique: ['$'] }] }] },
    input: { l: [1, 1, 2, 2] },
    findings: [{ line: 6, code: 'unique', path: 'l[3]' }],
  },
  {
    name: 'does not pass a lone value in silence',
    block: { unique: ['id'] },
    input: { id: 1 },
    findings: [{ line: 2, code: 'unevaluable', path: 'id', says: 'nothing to compare' }],
  },
]);

describe('messages', () => {
  messageCases('a.json', [
    {
      block: { unique: ['l', 'l.map(x => x * 0)', 'nil', 'n'] },
      input: { l: [1, 1], nil: null, n: 1 },
      findings: [
        {
          line: 4,
          code: 'unique',
          path: 'l[1]',
          message: 'l[1] is 1, which repeats l[0] on line 3; change it, or remove the repeat',
        },
        {
          line: 4,
          code: 'unique',
          path: 'l[1]',
          message: '`l.map(x => x * 0)` gives 0 at l[1], which repeats l[0] on line 3; change it, or remove the repeat',
        },
        {
          line: 7,
          code: 'unevaluable',
          path: 'n',
          message: '`n` is 1, not a list, and with no "each" there is nothing to compare it with',
        },
      ],
    },
    {
      block: { unique: ['[1, 1]'] },
      input: {},
      findings: [
        {
          line: 1,
          code: 'unique',
          message: '`[1, 1]` gives 1 at the file, which repeats the one on line 1; change it, or remove the repeat',
        },
      ],
    },
  ]);

  messageCases('a.md', [
    {
      block: { each: '$body.text.captures(/n(\\d)/)', unique: ['$'] },
      input: 'n1\n\nn1',
      findings: [
        {
          line: 3,
          code: 'unique',
          path: 'text',
          message: '`$` gives "1" at text, which repeats the one on line 1; change it, or remove the repeat',
        },
      ],
    },
  ]);
});

test('a repeat is blamed on the other file too', () =>
  expectBlamed({ each: "files('*.json')", unique: ['id'] }, 'a.json'));

describe('repeats among rows', () => {
  const rows = (...ids) => ids.map((id) => JSON.stringify({ o: { id } })).join('\n');
  const repeats = (row) => `repeats [${row}].o.id on line ${row + 1}; change it, or remove the repeat`;
  const long = (end) => 'x'.repeat(300) + end;
  endings(
    'a.jsonl',
    [
      [[1, 2, 3, 2], [1]],
      [
        [5, 1, 9, 1, 5, 9, 9],
        [1, 0, 2, 2],
      ],
      [['1', 1, '10', '01', ' 1', '1x', 'x1', 1.5, '1'], [0]],
      [['12345678901234567', '12345678901234568'], []],
      [[long('a'), long('b'), long('a')], [0]],
      [[null, null, [], true, true], [3]],
    ].map(([ids, firsts]) => [{ unique: ['o.id'] }, rows(...ids), firsts.map(repeats)]),
  );
});

test('of a row, only the numbers are kept; anything else is left to the caller', () => {
  const scope = scopeOn({ 'a.jsonl': '{"l": [1]}\n{"l": [2]}\n' });
  const [first, second] = scope.file.rows;
  const firsts = new FirstOccurrences();
  const add = (data, { place }) => firsts.addRow(data, { ...scope, place });
  expect([add(5, first), add(3, second), add('x', second), add(5, second), add('x', first)]).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
  expect([add(7, first.member('l').member(0)), add(7, scope.record)]).toEqual([false, false]);
});

provenRules([[{ unique: ['id'] }, 'a.jsonl', '{"id": 1}\n{"id": 2}\n', ['unique id'], []]]);
