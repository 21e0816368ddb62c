import { tests as examples } from 'commonmark-spec';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { parseDocument } from '../../src/documents/load.js';
import { csvFormat } from '../../src/formats/csv/index.js';
import { DEFAULT_LIMITS } from '../../src/model/limits.js';
import { tokenize } from '../../src/prose/markdown/tokenizer.js';
import { MemoryWatch } from '../../src/util/memory.js';
import { findingsOf } from '../support/memory.js';
import { forAll, textFrom } from '../support/property.js';

const ALL_FIELDS = { each: '*', absent: ['x'], assert: 'false' };
const ALL_PROSE = {
  links: 'strict',
  tables: true,
  forbid: ['<a b>', '/a-/'],
  rules: [
    {
      each: '[$body.items, values($body.fields), values($body.labels), $body.rows[].*].flat()',
      assert: 'raw($) == links($).join()',
    },
    { each: '[$body.citations, $body.code[].data, $body.tables, $body.spans, $body.urls].flat()', assert: 'false' },
  ],
};
const MARKDOWN = [
  ...[
    '\n',
    '\n\n',
    '    ',
    '> ',
    '- ',
    '[ ] ',
    '|',
    '| a | b |\n',
    '|-|-|\n',
    '\\',
    '**',
    '**a:**',
    '**b**: ',
    ' · ',
    ',',
    'A B: ',
    '$',
    '$$',
    '`',
  ],
  ...[
    '```json\n',
    '```',
    '{',
    '}',
    '{/*',
    '*/}',
    '<a b>',
    '<T>',
    '</T>',
    '<t>\n',
    '!!! a "b"\n',
    '[^1]',
    '[^1]: ',
    '[[a#b]]',
    '[a][b]',
    '[1-2]',
  ],
  ...['[a](#b)', '# ', '{#a}', '[!NOTE]', '~~', 'import ', 'www.a.b', 'ก', 'a'],
];

test.each([
  {
    file: 'a.csv',
    block: ALL_FIELDS,
    pieces: ['a', 'b', ',', ';', '\t', '"', '""', '\n', '\r\n', ' ', 'sep=', '__proto__'],
  },
  { file: 'a.tsv', block: { ...ALL_FIELDS, csv: { skip: 1 } }, pieces: ['a', '1', '\t', '"', '\n'] },
  {
    file: 'a.toml',
    block: ALL_FIELDS,
    pieces: [
      'a',
      'b',
      ' = ',
      '1',
      '.',
      '"',
      '[',
      ']',
      '[[a]]\n',
      '[a.b]\n',
      '{',
      '}',
      ',',
      '\n',
      '#',
      'e9999',
      '__proto__',
    ],
  },
  { file: 'a.jsonc', block: ALL_FIELDS, pieces: ['{', '}', '[', ']', '"a"', ':', ',', '1', '//', '/*', '*/', '\n'] },
  { file: 'a.md', block: ALL_PROSE, pieces: MARKDOWN },
  { file: 'a.mdx', block: ALL_PROSE, pieces: MARKDOWN },
])('no text makes the reader of $file throw, and every range runs forwards', ({ file, block, pieces }) => {
  forAll(textFrom(pieces), (text) => {
    for (const { line, column, endLine, endColumn } of findingsOf({ files: { [file]: block } }, { [file]: text }))
      expect(endLine - line || endColumn - column).toBeGreaterThanOrEqual(0);
  });
});

test('CSV gives back the cells that were written, each at its span', () => {
  const cell = textFrom(['a', '1', ',', ';', '"', '\n', ' '], 4).map((text) => `x${text.replace(/[\0\r\ufeff]/g, '')}`);
  forAll(
    fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 4 }),
    fc.constantFrom(',', ';'),
    (rows, delimiter) => {
      const write = (lines) => Papa.unparse(lines, { delimiter, newline: '\n' });
      const text = write([['a', 'b'], ...rows]);
      const document = parseDocument('a.csv', text, csvFormat, DEFAULT_LIMITS);
      expect(document.data).toEqual(rows.map(([a, b]) => ({ a, b })));
      const spans = rows.map((_, index) => document.spanOf([index, 'b']));
      expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(rows.map(([, b]) => write([[b]])));
    },
  );
});

test("CommonMark's examples give the tokens of plain markdown-it, but for Markdown under a tag", () => {
  const plain = new MarkdownIt('commonmark').enable('table').disable(['text_join', 'fragments_join', 'normalize']);
  Object.assign(plain, { normalizeLinkText: (text) => text, validateLink: () => true });
  const outline = (tokens) =>
    tokens.map(({ type, content, children }) => [type, content.trim(), children && outline(children)]);
  const differing = examples.filter(({ markdown }) => {
    const text = markdown.replaceAll('→', '\t');
    const ours = tokenize(text, 100, { memory: new MemoryWatch(), isMdx: false });
    return JSON.stringify(outline(ours)) !== JSON.stringify(outline(plain.parse(text, {})));
  });
  expect(examples.length).toBeGreaterThan(600);
  expect(differing.map(({ markdown }) => markdown).filter((text) => !/^<\/?(?:Warning|ins|del)>\n/.test(text))).toEqual(
    [],
  );
});
