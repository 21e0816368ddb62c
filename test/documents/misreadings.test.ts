// Files that must be read rightly, or refused with their cause.
import { describe, expect, test } from 'vitest';
import { PART_BYTES } from '../../src/documents/parts.js';
import { expectHolds } from '../support/expressions.js';
import { brief, findingsOf, mistakesOf } from '../support/memory.js';

const found = (entries, files) => findingsOf({ files: entries }, files);
const CONFLICT = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> other\n`;

test.each([
  ['a.md', `# T\n\n${CONFLICT('May', 'June')}`, 3, 'merge conflict'],
  ['a.md', `---\n${CONFLICT('a: 1', 'a: 2')}---\n`, 2, 'merge conflict'],
  ['a.md', '# T\n\nJune\n>>>>>>> other\n', 4, 'merge conflict'],
  ['a.txt', CONFLICT('May', 'June'), 1, 'merge conflict'],
  ['a.yaml', `a: 1\n${CONFLICT('b: 1', 'b: 2')}`, 2, 'merge conflict'],
  ['a.toml', `a = 1\n${CONFLICT('b = 1', 'b = 2')}`, 2, 'merge conflict'],
  ['a.csv', `a\n1\n${CONFLICT(2, 3)}`, 3, 'merge conflict'],
  ['a.jsonl', `${'{"a": 1}\n'.repeat(9000)}${CONFLICT('{}', '{}')}`, 9001, 'merge conflict'],
  ['a.md', '---\na: 1\n---\n````\ncode\n```\n\n## Next\n', 4, 'close it with a line of ````'],
  ['a.md', '- item\n  ```\n  code\n```\n\n## Next\n', 4, 'fence is never closed'],
  ['a.md', '<div>\n```\ncode\n\nmore\n```\n\n## Next\n', 6, 'fence is never closed'],
  ['a.md', '# T\n\n<!-- note\n\n## Next\n', 3, 'comment is never closed'],
  ['a.md', '<<<<<<<< HEAD:c.md\nMay\n========\nJune\n>>>>>>>> other:b.md\n', 1, 'merge conflict'],
  ['a.toml', `a = """\n${CONFLICT('May', 'June')}"""\n`, 2, 'merge conflict'],
  ['a.md', '```sh\nmake\n\nText.\n\n```js\nrun()\n```\n', 1, 'fence is never closed'],
  ['a.md', '<!-- begin\n- [ ] Text\n<!-- end -->\n\nMore.\n', 1, 'comment is never closed'],
  ['a.md', 'Text.\n\n<style>\n\n## Next\n', 3, 'close it with </style>'],
  ['a.md', '+++\na = 1\n\nText.\n', 1, 'a line of +++'],
  ['a.md', '+++\na = b\n+++\n', 2, 'not valid TOML'],
])('%s, case %#, is one parse finding', (name, text, line, says) => {
  expect(found({ [name]: { assert: 'true' } }, { [name]: text })).toMatchObject([
    { code: 'parse', line, message: expect.stringContaining(says) },
  ]);
});

test.each([
  ['a.md', `~~~\n${CONFLICT('a', 'b')}~~~\n`],
  ['a.md', 'Title\n=======\n\nWrite `<!--` to open a comment, and ``` for a fence.\n'],
  ['a.md', '```html\n<!-- open\n```\n'],
  ['a.md', '1. Run it:\n   ```sh\n   make\n   ```\n'],
  ['a.md', '````md\n```\n````'],
  ['a.csv', `id,diff\n1,"${CONFLICT('a', 'b')}"\n2,"x\n${CONFLICT('a', 'b')}"\n`],
  ['a.md', `<pre>\n${CONFLICT('a', 'b')}</pre>\n`],
  ['a.md', '<!--\n<!-- inner -->\n-->\n'],
  ['a.log', CONFLICT('a', 'b')],
])('%s with %j is sound', (name, text) => expect(found({ [name]: { assert: 'true' } }, { [name]: text })).toEqual([]));

test('TOML frontmatter is the record, and no prose', () => {
  const block = { enums: { state: ['final'] }, words: { max: 1 } };
  expect(
    found({ 'a.md': block }, { 'a.md': '+++\ntitle = "Pumps"\nstate = "maybe"\n+++\nText.\n' }).map(brief),
  ).toEqual(['a.md:3 enums state']);
});

describe('encoding', () => {
  test.each([
    ['windows-1252', [0x80, 0xfc], '€ü'],
    ['Shift_JIS', [0x93, 0x8c, 0x8b, 0x9e], '東京'],
    ['utf-8', [0xf0, 0x9f, 0x98, 0x80], '😀'],
  ])('%s holds for every rule on the file, also across its parts', (encoding, bytes, text) => {
    const rows = Array(PART_BYTES).fill(Buffer.from([...bytes, 13, 10]));
    const entries = {
      '*.csv': { encoding },
      'a.csv': { enums: { city: [text] }, count: { min: PART_BYTES, max: PART_BYTES } },
    };
    expect(found(entries, { 'a.csv': Buffer.concat([Buffer.from('city\r\n'), ...rows]) })).toEqual([]);
  });

  test('the most specific entry wins', () => {
    const entries = { '*.txt': { encoding: 'latin1' }, 'a.txt': { encoding: 'utf-8', mention: ['Zürich'] } };
    expect(found(entries, { 'a.txt': 'Zürich' })).toEqual([]);
  });

  test('a byte order mark wins', () => {
    expect(found({ 'a.txt': { encoding: 'latin1', mention: ['Zürich'] } }, { 'a.txt': '\ufeffZürich' })).toEqual([]);
  });

  test('a bad byte far down a large file has its line', () => {
    const text = Buffer.concat([Buffer.from('{"a": "é"}\n'.repeat(9000)), Buffer.from('"\xe9"\n', 'latin1')]);
    expect(found({ 'a.jsonl': { required: ['a'] } }, { 'a.jsonl': text }).map(brief)).toEqual(['a.jsonl:9001 parse']);
  });

  test.each([
    [{ encoding: 'ansi' }, 'unknown encoding "ansi"'],
    [{ rules: [{ encoding: 'utf-8', required: ['a'] }] }, '"encoding" belongs at the top of an entry'],
    [{ decimal: ';' }, '"," or "."'],
  ])('%j is refused', (block, says) => {
    expect(mistakesOf({ 'contract.json': { 'a.csv': block } })).toEqual([expect.stringContaining(says)]);
  });
});

describe('the decimal mark', () => {
  const KG = { types: { kg: 'number' } };

  test.each([
    ['item;kg\nx;1,250\n', 1],
    ['item;kg\nx;1.250 €\n', 1],
    ['item;kg\nx;1.25\nx;0.250\nx;1,250,000\nx;1,250.5\n', 0],
    ['item,kg\nx,"1,250"\nx,1.250\n', 0],
  ])('in %j, %i cells are in doubt', (text, count) => {
    const messages = found({ 'a.csv': KG }, { 'a.csv': text }).map(({ message }) => message);
    expect(messages).toEqual(Array(count).fill(expect.stringContaining('set decimal: "," or decimal: "."')));
  });

  test('as a source, such a file gives both numbers', () => {
    const files = { 'a.md': 'It is 13.98, or 1,250, but not 14.5.', 's.csv': 'a;b\n-13,98;1.250\n' };
    expect(found({ 'a.md': { grounded: { figures: "read('s.csv')" } } }, files)).toMatchObject([
      { message: expect.stringContaining('figure 14.5') },
    ]);
  });

  test('number() is in the same doubt', () => {
    expect(found({ 'a.csv': { assert: 'number(kg) > 0' } }, { 'a.csv': 'item;kg\nx;1,250\n' })).toMatchObject([
      { code: 'unevaluable' },
    ]);
  });

  test('an entry that only gives it holds for the rules of others', () => {
    const entries = {
      '*.csv': { decimal: ',' },
      'de.md': { decimal: ',' },
      'a.csv': { ...KG, ranges: { kg: { max: 2 } } },
      'a.md': { assert: "number(read('b.csv')[0].kg) == 1.25", grounded: { figures: "read('b.csv')" } },
      '??.md': { states: ['Preis: {1.25}'] },
    };
    const table = 'item;kg\nx;1,250\n';
    expect(
      found(entries, { 'a.csv': table, 'b.csv': table, 'a.md': 'It weighs 1.25 kg.', 'de.md': 'Preis: 1,25' }),
    ).toEqual([]);
  });
});

test.each(['*.json', 'out/*.JSON', 'out/a.json', 'out/{a,b}.{json,yaml}', '**/*.@(json|md)'])(
  '%s matches an extension in any case',
  (glob) => {
    const findings = found({ [glob]: { required: ['id'] } }, { 'out/a.Json': { a: 1 }, 'out/c.jsonx': '' }).map(brief);
    expect(findings.filter((line) => line.startsWith('out/'))).toEqual(['out/a.Json:1 required id']);
  },
);

test('so does a plain name under contains', () => {
  expect(
    findingsOf({ folders: { '.': { contains: ['README.md', 'docs/a.md'] } } }, { 'README.MD': '', 'docs/a.Md': '' }),
  ).toEqual([]);
});

test('so does the glob of files(), but the rest of a name keeps its case', () => {
  expectHolds("files('s/*.csv').length + files('**/b.txt').length == 2", {
    'a.json': {},
    's/a.CSV': 'a\n1\n',
    's/b.TXT': '',
    's/B.txt': '',
  });
});

describe('a broken row of a table is one finding', () => {
  const HEAD = '| Part | Qty |\n|---|---|\n';
  const rows = (id) => ({ id, each: '$body.rows', types: { Qty: 'number' }, required: ['Qty'] });

  test.each([
    [{ tables: true, rules: [rows('a'), rows('b')] }, '| Nut |'],
    [{ tables: true, totals: true, rules: [rows('a'), rows('b')] }, '| Nut | 4 | spare |'],
    [{ links: 'strict' }, '| Nut | [[a|the guide]] |'],
    [{ links: 'strict', tables: true }, '| [[a|the guide]] |'],
  ])('%j on %s', (block, row) => {
    expect(found({ 'a.md': block }, { 'a.md': `${HEAD}${row}\n` }).map(brief)).toEqual(['a.md:3 tables']);
  });

  test('without tables: true, a short row has empty cells', () => {
    expect(found({ 'a.md': { each: '$body.rows', assert: "Qty == ''" } }, { 'a.md': `${HEAD}| Nut |\n` })).toEqual([]);
  });
});
