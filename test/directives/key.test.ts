import { describe, expect, test } from 'vitest';
import { A, B, item, keyed } from '../support/changes.js';
import { directiveCases, fileCases, mistakesOf } from '../support/memory.js';

directiveCases('unique', 'a.json', [
  { name: 'distinct keys pass', block: keyed({}), input: [A, B], findings: [] },
  { name: 'a repeat', block: keyed({}), input: [A, B, A], findings: [{ line: 13, code: 'unique', path: '[2].id' }] },
  {
    name: 'a repeat is shown on the new record',
    block: keyed({}),
    was: [A],
    input: [item('a', 'done'), A],
    findings: [{ line: 3, code: 'unique', path: '[0].id' }],
  },
  {
    name: 'a record with no key',
    block: keyed({}),
    input: [{ title: 'x' }],
    findings: [{ code: 'unevaluable', path: '[0].id' }],
  },
  {
    name: 'a key of several parts',
    block: keyed({ key: '[id, status]', keep: true }),
    was: [A, item('a', 'done')],
    input: [A],
    findings: [{ code: 'keep', says: '"done"' }],
  },
]);

describe('$before', () => {
  fileCases('a.json', [
    {
      name: 'is the record with the same key, or null',
      block: keyed({ assert: '$before == null ? status == "todo" : title == $before.title' }),
      was: [A, B],
      input: [B, item('c', 'done'), A],
      findings: [{ code: 'assert', path: '[1].status' }],
    },
    {
      name: 'pairs the values of an object by their names',
      block: { each: '$.*', assert: 'n >= ($before?.n ?? 0)' },
      was: { x: { n: 1 }, y: { n: 5 } },
      input: { y: { n: 4 }, x: { n: 1 } },
      findings: [{ code: 'assert', path: 'y.n' }],
    },
    {
      name: 'is not read in a file that is only reformatted',
      block: { assert: 'n > $before.n' },
      was: '{"n":1}',
      input: { n: 1 },
      findings: [],
    },
    {
      name: 'needs a key in a list',
      block: { each: '[]', assert: '$before != null' },
      was: [A],
      input: [B],
      findings: [{ code: 'unevaluable', says: 'add a "key"' }],
    },
  ]);
  fileCases('a.csv', [
    {
      name: 'has typed cells',
      block: { key: 'id', types: { n: 'number' }, assert: 'n >= $before.n' },
      was: 'id,n\na,9\nb,9\n',
      input: 'id,n\na,10\nb,8\n',
      findings: [{ line: 3, code: 'assert', path: '[1].n' }],
    },
  ]);
  fileCases('a.md', [
    {
      name: 'has the prose of a file',
      block: { assert: '$body.words >= $before.$body.words' },
      was: 'One two three.\n',
      input: 'One.\n',
      findings: [{ code: 'assert', path: expect.any(String) }],
    },
  ]);
});

test.each([
  [{ files: { a: { key: '$before.id' } } }, 'cannot read $before'],
  [{ answer: { keep: true } }, 'has no earlier version'],
  [{ files: { a: { transitions: { s: {} } } } }, 'is empty'],
  [{ files: { a: { editable: ['$'] } } }, 'everything may change'],
])('%j is refused', (contract, cause) => {
  expect(mistakesOf({ 'contract.json': { contract: 1, ...contract } }).join()).toContain(cause);
});
