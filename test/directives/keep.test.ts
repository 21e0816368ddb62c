import { describe, expect, test } from 'vitest';
import { A, B, C, item, jsonLines, keyed, reportOn } from '../support/changes.js';
import { directiveCases, fileCases, projectCases } from '../support/memory.js';

const KEEP = keyed({ keep: true });

directiveCases('keep', 'a.json', [
  {
    name: 'order, edits and additions are free',
    block: KEEP,
    was: [A, B],
    input: [C, item('b', 'done'), A],
    findings: [],
  },
  {
    name: 'names what is gone',
    block: KEEP,
    was: [A, B],
    input: [A],
    findings: [{ code: 'keep', message: '1 record is gone: id "b"; restore it' }],
  },
  {
    name: 'many losses are one finding',
    block: KEEP,
    was: Array.from({ length: 40 }, (_, id) => item(id)),
    input: [],
    findings: [{ code: 'keep', says: '40 records are gone: id 0, id 1, id 2, id 3, id 4 and 35 more' }],
  },
  {
    name: 'where is asked of the earlier record',
    block: { ...KEEP, where: "status != 'done'" },
    was: [A, item('b', 'done'), C],
    input: [item('a', 'done')],
    findings: [{ code: 'keep', says: '1 record is gone: id "c"' }],
  },
  {
    name: "read gives today's files",
    block: { ...KEEP, where: "!(id in read('done.json')[].id)" },
    was: [A, B],
    input: [A],
    files: { 'done.json': [B] },
    findings: [],
  },
  {
    name: 'with no key, a record is its value',
    block: { each: '[]', keep: true },
    was: [1, 2],
    input: [3, 1],
    findings: [{ code: 'keep', says: 'gone or changed: 2' }],
  },
  {
    name: 'a repeated key may be changed',
    block: KEEP,
    was: [A, item('a', 'done')],
    input: [A, item('b', 'done')],
    findings: [],
  },
  { name: 'an exact copy may go', block: KEEP, was: [A, A], input: [A], findings: [] },
  {
    name: 'another record with its key may not',
    block: KEEP,
    was: [A, item('a', 'done')],
    input: [A],
    findings: [{ code: 'keep' }],
  },
  {
    name: 'the elements of a record that is gone are lost too',
    block: keyed({ rules: [{ each: 'steps', keep: true }] }),
    was: [{ id: 1, steps: ['x'] }],
    input: [],
    findings: [{ code: 'keep', says: '"x"' }],
  },
]);

describe('items', () =>
  fileCases(
    'a.md',
    [
      ['* [x] Follows the\n  [spec](a.md)', []],
      ['- [x] ~~Follows the [spec](a.md)~~', [{ code: 'keep', path: 'items' }]],
      ['- [ ] Follows the [spec](b.md)', [{ code: 'keep', path: 'items' }]],
    ].map(([input, findings]) => ({
      name: JSON.stringify(input),
      block: { each: '$body.items', key: 'text', keep: true },
      was: '- [ ] Follows the [spec](a.md)',
      input,
      findings,
    })),
  ));

describe('rows', () =>
  fileCases('a.jsonl', [
    {
      name: 'a lost row',
      block: { key: 'id', keep: true },
      was: jsonLines([A, B, C]),
      input: jsonLines([C, A]),
      findings: [{ code: 'keep', says: '"b"' }],
    },
    {
      name: 'a row that no longer parses is not also lost',
      block: { key: 'id', keep: true },
      was: jsonLines([A, B, C]),
      input: `${jsonLines([A, B])}{"id": \n`,
      findings: [{ code: 'parse', path: expect.any(String) }],
    },
  ]));

describe('whole files', () => {
  const task = (id) => `---\nid: ${id}\n---\nText.\n`;
  const before = { 'tasks/a.md': task(1) };
  const under = (block) => ({ files: { 'tasks/**/*.md': block, 'other.md': { forbid: ['x'] } } });
  const gone = [{ file: 'tasks/a.md', code: 'keep', says: 'the file is gone' }];
  projectCases([
    { name: 'a deleted file', contract: under({ keep: true }), before, files: {}, findings: gone },
    {
      name: 'a move, with no key',
      contract: under({ keep: true }),
      before,
      files: { 'tasks/b.md': task(1) },
      findings: gone,
    },
    {
      name: 'a move, with a key',
      contract: under({ key: 'id', keep: true }),
      before,
      files: { 'tasks/done/b.md': task(1) },
      findings: [],
    },
    {
      name: 'a move out of the entry',
      contract: under({ key: 'id', keep: true }),
      before,
      files: { 'b.md': task(1) },
      findings: gone,
    },
    {
      name: 'a deleted list has lost its records',
      contract: { files: { 'a.json': KEEP } },
      before: { 'a.json': [A] },
      files: {},
      findings: [{ file: 'a.json', code: 'keep', says: 'the file is gone, and with it 1 record: id "a"' }],
    },
  ]);
});

test.each([
  [undefined, 'there is no earlier version to compare with'],
  ['[{"id": ', 'the earlier version does not parse'],
])('with the earlier version %j, it is skipped', (was, reason) => {
  expect(reportOn('a.json', KEEP, was, [A])).toMatchObject({ findings: [], skipped: [{ code: 'keep', reason }] });
});
