import { expect, test } from 'vitest';
import { Contracts } from '../../src/contract/discover.js';
import { DIRECTIVES } from '../../src/directives/index.js';
import { formatBrief } from '../../src/report/brief.js';
import { ROOT, sourceOf } from '../support/memory.js';

const briefOf = (contract, options) =>
  formatBrief(new Contracts(sourceOf({ 'contract.json': { contract: 1, ...contract } }), ROOT).nearest(ROOT), options);

const TABLE = [
  {
    block: { tables: true },
    text:
      'In a table, give every row as many cells as the header, leave no blank line, ' +
      'and write a `|` in a cell as `\\|`.',
  },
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
    expect.arrayContaining(DIRECTIVES.map(({ key }) => key)),
  );
});

test('cut to fit, it names what it left out', () => {
  const files = Object.fromEntries(
    Array.from({ length: 300 }, (_, n) => [`語${n}.json`, { required: ['語'.repeat(30)] }]),
  );
  const brief = briefOf({ files }, { room: 7800 });
  expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(7800);
  expect(brief).toMatch(/### `語0\.json`.*There are also rules for .* more; read them in `contract\.json`\.\n$/s);
});
