import { describe, expect, test } from 'vitest';
import { Contracts } from '../../src/contract/discover.js';
import { formatBrief } from '../../src/describe/brief.js';
import { allDirectives } from '../../src/directives/index.js';
import { ROOT, sourceOf } from '../support/memory.js';

const briefOf = (contract, room) =>
  formatBrief(
    [{ contract: new Contracts(sourceOf({ 'contract.json': { contract: 1, ...contract } }), ROOT).nearest(ROOT) }],
    room,
  );

const TABLE = [
  {
    block: { key: 'id', keep: true, frozen: ['title', 'made'] },
    text: '`id` identifies it, and must not repeat.\n- Never remove one that is there already.\n- Once set, `title` and `made` must stay the same.',
  },
  {
    block: { editable: ['status'], transitions: { status: { todo: ['doing'], doing: ['todo', 'done'] } } },
    text: 'In one that is there already, change nothing but `status`.\n- `status` may go only from `todo` to `doing`; from `doing` to `todo` or `done`.',
  },
  { block: { append_only: true }, text: 'Only add to it. Keep what is there word for word, and in order.' },
  {
    block: { assert: 'n > 0', description: 'Count at least one.', computed: { a: '1' } },
    text: 'Count at least one.\n- `a` equals `1`.',
  },
  { block: { assert: 'n > 0', message: '{n} is too few' }, text: 'Avoid this error: `n` is too few.' },
  {
    block: { tables: true },
    text:
      'In a table, give every row as many cells as the header, leave no blank line, ' +
      'and write a `|` in a cell as `\\|`.',
  },
  {
    block: { states: ['Score: {n}'] },
    text: 'State `Score: {n}` with the true values in place of the braces, and never with others.',
  },
  {
    block: { facts: [{ rows: 'towns', name: 'town', fields: ['crates'] }] },
    text: "Where you name a `town` from `towns`, give that row's own `crates`.",
  },
  { block: { totals: ['Cost'] }, text: 'Give the column "Cost" of a table a row labelled Total that holds its sum.' },
  { block: { grounded: { urls: '$seen' } }, text: 'Cite only URLs that occur in what you were shown or have fetched.' },
  { block: { ran: ['npm test'] }, text: 'Run `npm test` with no pipe. It must succeed.' },
  { block: { required: ['a', 'b.c'] }, text: 'Include `a` and `b.c`.' },
  { block: { nested_required: { 'l[]': ['x'] } }, text: 'In `l[]`, include `x`.' },
  { block: { nullable: ['a'], absent: ['b'] }, text: '`a` may be null.\n- Leave out `b`.' },
  { block: { one_of: [['a', 'b'], ['c']] }, text: 'Include `a` and `b`; or `c`.' },
  {
    block: { allowed: ['a'], types: { b: ['url', 'integer'] } },
    text: 'Use no keys but `a` and `b`.\n- `b` is an http or https URL or a whole number.',
  },
  { block: { enums: { a: ['x', 1] } }, text: '`a` is `"x"` or `1`.' },
  {
    block: { ranges: { a: { min: 1 } }, lengths: { b: { max: 2 } } },
    text: '`a` is a number, at least 1.\n- The length of `b` is at most 2.',
  },
  { block: { patterns: { a: '`' } }, text: '`a` matches `` /`/ ``.' },
  { block: { schema: { type: 'object' } }, text: 'Follow the JSON Schema `{"type":"object"}`.' },
  {
    block: { let: { s: 'a + 1' }, computed: { t: { equals: 's', tolerance: 0.5 } } },
    text: 'Let `s` be `a + 1`.\n- `t` equals `s`, within 0.5.',
  },
  {
    block: { each: 'l[]', where: 'on', count: { min: 1 }, assert: 'n > 0' },
    text: 'For each of `l[]`, where `on`:\n  - There must be at least 1 of them.\n  - `n > 0` must be true.',
  },
  { block: { stage: 'finish', unique: ['l'] }, text: 'By the time you finish: `l` must not repeat.' },
  { block: { references: [{ from: 'a', to: 'b' }] }, text: 'Each of `a` is among `b`.' },
  { block: { acyclic: { nodes: 'l', id: 'id', edges: 'to' } }, text: 'Among `l`, `to` forms no cycle.' },
  { block: { severity: 'warning', words: { max: 9 } }, text: 'Preferably: write at most 9 words.' },
  { block: { urls: { hosts: 2 } }, text: 'Cite URLs, from at least 2 hosts.' },
  {
    block: { sections: { required: ['A'], optional: ['B'], closed: true } },
    text: 'Write the sections "A".\n- You may add the sections "B".\n- Add no other section at their level.',
  },
  {
    block: { forbid: ['x'], mention: ['y'], links: true },
    text: 'Never write "x".\n- Mention "y".\n- Relative links and images must name files that exist.',
  },
  {
    block: { allowed: [], types: { $: 'object' }, only: [] },
    text: 'Use no keys but none.\n- `$` is an object.\n- Put nothing in it but dot-files.',
  },
  { block: { schema: true, computed: { a: '1' } }, text: 'Follow the JSON Schema `true`.\n- `a` equals `1`.' },
  {
    block: { words: { min: 1, max: 2, except: ['A'] }, urls: { min: 2, hosts: 1 }, forbid: ['x', 'y'] },
    text: 'Write 1 to 2 words, not counting "A".\n- Cite at least 2 distinct URLs.\n- Never write "x" or "y".',
  },
  {
    block: { sections: { optional: ['A', 'B'], ordered: true } },
    text: 'You may add the sections "A" and "B", in this order.',
  },
  { block: { urls: { max: 2 }, sections: ['A'] }, text: 'Cite at most 2 distinct URLs.\n- Write the sections "A".' },
  {
    block: { contains: ['a'], only: ['b'] },
    text: 'By the time you finish, it must hold `a`.\n- Put nothing in it but `a` and `b`.',
  },
];

test.each(TABLE)('$block', ({ block, text }) => {
  expect(briefOf({ folders: { x: block } }).split('`x`\n\n')[1]).toBe(`- ${text}\n`);
});

test('the table covers every directive', () => {
  expect(TABLE.flatMap(({ block }) => Object.keys(block))).toEqual(
    expect.arrayContaining(allDirectives().map(({ key }) => key)),
  );
});

describe('cut to fit', () => {
  const fields = (count, name) => Array.from({ length: count }, (_, index) => `${name}_${index}`);
  const block = {
    types: Object.fromEntries(fields(3, 'typed').map((name) => [name, 'string'])),
    required: fields(20, 'many'),
    absent: ['few'],
    rules: [{ when: 'has(parts)', computed: { total: 'sum(parts)' } }],
  };
  const files = Object.fromEntries(fields(10, 'file').map((name) => [`${name}.json`, block]));

  test.each([
    { room: 9000, kept: ['typed_0', 'many_0', 'few', 'sum(parts)'] },
    { room: 3800, kept: ['many_0', 'few', 'sum(parts)'] },
    { room: 1500, kept: ['few', 'sum(parts)'] },
    { room: 520, kept: [] },
  ])('in $room bytes, every entry is named and has $kept', ({ room, kept }) => {
    const brief = briefOf({ files }, room);
    expect(Buffer.byteLength(brief)).toBeLessThan(room);
    expect(['typed_0', 'many_0', 'few', 'sum(parts)'].filter((part) => brief.split(part).length > 10)).toEqual(kept);
    expect(Object.keys(files).filter((name) => !brief.includes(name))).toEqual([]);
    expect(brief.includes('`contract brief FILE`')).toBe(kept.length < 4);
  });

  test('even the names are cut, if they alone are too many', () => {
    const brief = briefOf(
      { files: Object.fromEntries(fields(900, '語語').map((name) => [`${name}.json`, block])) },
      7800,
    );
    expect(Buffer.byteLength(brief)).toBeLessThan(7800);
    expect(brief).toMatch(/語語_0\.json.*\.json` …\n\nSome rules are left out/s);
  });
});
