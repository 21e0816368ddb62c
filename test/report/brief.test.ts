import { expect, test } from 'vitest';
import { Contracts } from '../../src/contract/discover.js';
import { DIRECTIVES } from '../../src/directives/index.js';
import { formatBrief } from '../../src/report/brief.js';
import { ROOT, sourceOf } from '../support/memory.js';

const briefOf = (contract, options) =>
  formatBrief(new Contracts(sourceOf({ 'contract.json': { contract: 1, ...contract } }), ROOT).nearest(ROOT), options);

// biome-ignore format: one case a line
const TABLE = [
  [{ required: ['a', 'b.c'] }, 'Include `a` and `b.c`.'],
  [{ nested_required: { 'l[]': ['x'] } }, 'In `l[]`, include `x`.'],
  [{ nullable: ['a'], absent: ['b'] }, '`a` may be null.\n- Leave out `b`.'],
  [{ one_of: [['a', 'b'], ['c']] }, 'Include `a` and `b`; or `c`.'],
  [{ allowed: ['a'], types: { b: ['url', 'integer'] } }, 'Use no keys but `a` and `b`.\n- `b` is an http or https URL or a whole number.'],
  [{ enums: { a: ['x', 1] } }, '`a` is `"x"` or `1`.'],
  [{ ranges: { a: { min: 1 } }, lengths: { b: { max: 2 } } }, '`a` is a number, at least 1.\n- The length of `b` is at most 2.'],
  [{ patterns: { a: '`' } }, '`a` matches `` /`/ ``.'],
  [{ schema: { type: 'object' } }, 'Follow the JSON Schema `{"type":"object"}`.'],
  [{ let: { s: 'a + 1' }, computed: { t: { equals: 's', tolerance: 0.5 } } }, 'Let `s` be `a + 1`.\n- `t` equals `s`, within 0.5.'],
  [{ each: 'l[]', where: 'on', count: { min: 1 }, assert: 'n > 0' }, 'For each of `l[]`, where `on`:\n  - There must be at least 1 of them.\n  - `n > 0` must be true.'],
  [{ stage: 'finish', unique: ['l'] }, 'By the time you finish: `l` must not repeat.'],
  [{ references: [{ from: 'a', to: 'b' }] }, 'Each of `a` is among `b`.'],
  [{ acyclic: { nodes: 'l', id: 'id', edges: 'to' } }, 'Among `l`, `to` forms no cycle.'],
  [{ severity: 'warning', words: { max: 9 } }, 'Preferably: write at most 9 words.'],
  [{ urls: { hosts: 2 } }, 'Cite URLs, from at least 2 hosts.'],
  [{ sections: { required: ['A'], optional: ['B'], closed: true } }, 'Write the sections "A".\n- You may add the sections "B".\n- Add no other section at their level.'],
  [{ forbid: ['x'], mention: ['y'], links: true }, 'Never write "x".\n- Mention "y".\n- Relative links and images must name files that exist.'],
  [{ allowed: [], types: { $: 'object' }, only: [] }, 'Use no keys but none.\n- `$` is an object.\n- Put nothing in it but dot-files.'],
  [{ schema: true, computed: { a: '1' } }, 'Follow the JSON Schema `true`.\n- `a` equals `1`.'],
  [{ words: { min: 1, max: 2, except: ['A'] }, urls: { min: 2, hosts: 1 }, forbid: ['x', 'y'] }, 'Write 1 to 2 words, not counting "A".\n- Cite at least 2 distinct URLs.\n- Never write "x" or "y".'],
  [{ sections: { optional: ['A', 'B'], ordered: true } }, 'You may add the sections "A" and "B", in this order.'],
  [{ urls: { max: 2 }, sections: ['A'] }, 'Cite at most 2 distinct URLs.\n- Write the sections "A".'],
  [{ contains: ['a'], only: ['b'] }, 'By the time you finish, it must hold `a`.\n- Put nothing in it but `a` and `b`.'],
];

test.each(TABLE)('%j', (block, text) => {
  expect(briefOf({ folders: { x: block } }).split('`x`\n\n')[1]).toBe(`- ${text}\n`);
});

test('the table covers every directive', () => {
  expect(TABLE.flatMap(([block]) => Object.keys(block))).toEqual(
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
