import { describe, expect, test } from 'vitest';
import { readFigure } from '../../src/numbers/figure.js';
import { fileCases } from '../support/memory.js';

const ORDER = { types: { qty: 'integer', price: 'number', sum: 'number' }, computed: { sum: 'qty * price' } };
const rowsAre = (name, input, rows, more) => ({
  name,
  block: { ...more, assert: `$root == ${JSON.stringify(rows)}`, count: { min: 1 } },
  input,
  findings: [],
});
const parse = (line, says, path = '') => ({ line, code: 'parse', says, path });
const AB = [{ a: '1', b: '2' }];

describe('as it is saved', () =>
  fileCases('a.csv', [
    rowsAre('with a BOM, CRLF, semicolons and blank rows', '\ufeff a ;b\r\n;\r\n\r\n1;2\r\n', AB),
    rowsAre('with a space after each comma', 'a, b\n1, "2, 3"\n', [{ a: '1', b: '2, 3' }]),
    rowsAre('with lines of code in a cell', 'a,b\n1,"x;\ny;\nz;\nw;"\n', [{ a: '1', b: 'x;\ny;\nz;\nw;' }]),
    rowsAre('with tabs', 'a\tb\n1\t2', AB),
    rowsAre('with a line that names the delimiter', 'sep=|\na|b\n1|2\n', AB),
    rowsAre('with empty columns at the end', 'a,b,,\n1,2,,\n', AB),
    rowsAre('with quotes', 'a,b\n"x, ""y""\nz", \n', [{ a: 'x, "y"\nz', b: null }]),
    rowsAre('with decimal commas', 'a;b\n1,5;2,5\n3,5;4\n', [
      { a: '1,5', b: '2,5' },
      { a: '3,5', b: '4' },
    ]),
    rowsAre('with one column', 'a\nx;y\n007\n', [{ a: 'x;y' }, { a: '007' }]),
    rowsAre('with lines to skip', 'Report\n\na|b\n1|2\n', AB, { csv: { skip: 2, delimiter: '|' } }),
    rowsAre('with no header', '1,2\n', AB, { csv: { columns: ['a', 'b'] } }),
  ]));

describe('when it is broken', () =>
  fileCases('a.csv', [
    {
      name: 'a bad row hides no other',
      block: { enums: { b: ['x'] } },
      input: 'a,b\n1\n"2,x\n3,y\na,b\n4,x,5\n',
      findings: [
        parse(2, '1 cell', '[0]'),
        parse(3, 'quote', '[1]'),
        { line: 4, code: 'enums', path: '[2].b' },
        parse(5, 'repeats the header', '[3]'),
        parse(6, '3 cells', '[4]'),
      ],
    },
    { name: 'a repeated name', block: ORDER, input: 'a,b,a\n1,2,3\n', findings: [parse(1, 'repeats "a"')] },
    { name: 'a title', block: ORDER, input: 'May;;\nDraft\n\nqty;price;sum\n1;2;2\n', findings: [parse(1, 'skip: 3')] },
    {
      name: 'a title with a comma',
      block: ORDER,
      input: 'Orders, May\nqty,price,sum\n1,2,2\n',
      findings: [parse(1, 'skip: 1')],
    },
    { name: 'nothing', block: ORDER, input: '\n', findings: [parse(1, 'empty')] },
    {
      name: 'a missing column is one finding, and so is a stray one',
      block: { required: ['c'], allowed: ['a'], assert: "c != ''" },
      input: '\na,z\n1,2\n3,4\n',
      findings: [
        { line: 2, column: 1, code: 'required', path: 'c', says: 'as a column' },
        { line: 2, column: 3, code: 'allowed', path: 'z' },
      ],
    },
    {
      name: 'a cell has its range',
      block: { enums: { b: ['x'] } },
      input: 'a,b\n"1\n""","y"\n',
      findings: [{ line: 3, column: 5, endColumn: 8, code: 'enums', path: '[0].b' }],
    },
  ]));

fileCases('a.tsv', [
  { name: 'commas in TSV are named', block: ORDER, input: 'a,b\n1,2\n', findings: [parse(1, 'not by tabs')] },
  rowsAre('a quote in TSV may be just a quote', 'a\tb\n"x" y\t2\n', [{ a: '"x" y', b: '2' }]),
]);

describe('cells', () => {
  fileCases('a.csv', [
    {
      name: 'are read exactly',
      block: ORDER,
      input: 'qty,price,sum\n3,$0.10,0.30\n"1,000",(1.5),-1.5k\n',
      findings: [],
    },
    {
      name: 'that are no number get one finding',
      block: ORDER,
      input: 'qty,price,sum\nfew,1,1\n',
      findings: [{ line: 2, code: 'types', path: '[0].qty' }],
    },
    {
      name: 'may be empty',
      block: { types: { '*': 'number' }, nullable: ['*'], assert: 'values($).every(x => x == null)' },
      input: 'a,b,c,d\n-,—,N/A,\n',
      findings: [],
    },
    {
      name: 'may be flags',
      block: { types: { ok: 'boolean' }, assert: 'ok' },
      input: 'ok\nTRUE\nfalse\n',
      findings: [{ line: 3, code: 'assert', path: '[1].ok' }],
    },
    {
      name: 'name the decimal key',
      block: ORDER,
      input: 'qty;price;sum\n2;12,5;25\n',
      findings: [{ line: 2, code: 'types', path: '[0].price', says: 'decimal: ","' }],
    },
    {
      name: 'follow the decimal key',
      block: { ...ORDER, decimal: ',', assert: "number('1.000,5') == price" },
      input: 'qty;price;sum\n2;1 000,5;2.001\n',
      findings: [],
    },
    {
      name: 'are typed in a nested block, its when and its neighbours, and not beside it',
      block: {
        rules: [{ types: { n: 'number' }, when: 'n > 1', assert: 'n == $prev.n + 1' }, { patterns: { n: '^0' } }],
      },
      input: 'n\n01\n02\n',
      findings: [],
    },
    ...['a + b == 3', 'b < c', 'sum([a]) > 0', 'a == 1'].map((assert) => ({
      name: `that are undeclared say what to add: ${assert}`,
      block: { assert },
      input: 'a,b,c\n1,2,10\n',
      findings: [{ line: 2, code: 'unevaluable', path: expect.any(String), says: 'add types: {' }],
    })),
  ]);
  fileCases('a.md', [
    {
      name: 'in a table are corrected for later formulas, and keep their source',
      block: {
        each: '$body',
        types: { 'rows[].*': 'number', 'fields.Total': 'number' },
        computed: { 'rows[].B': 'A * 2', 'fields.Total': 'sum(rows[].B)' },
        assert: "raw(rows[0].A) == '**1**'",
      },
      input: '| A | B |\n|-|-|\n| **1** | 3 |\n\n**Total:** $2',
      findings: [{ line: 3, code: 'computed', path: 'rows[0].B' }],
    },
    {
      name: 'are not the fields of frontmatter',
      block: { types: { n: 'number' } },
      input: '---\nn: "1"\n---\n',
      findings: [{ line: 2, code: 'types', path: 'n' }],
    },
  ]);
});

test.each([
  { text: '($1,200.50)', number: -1200.5 },
  { text: '$(3)', number: -3 },
  { text: '~€30/user/mo', number: 30 },
  { text: 'USD 1.2M', number: 1_200_000 },
  { text: '6.4 Billion EUR', number: 6_400_000_000 },
  { text: 'US$5m per year', number: 5_000_000 },
  { text: '12,5 %', decimal: ',', number: 12.5 },
  { text: '1\u202f234,5 €', decimal: ',', number: 1234.5 },
  ...['5m', '5 valueOf', 'SKU 12', '72/100', '12,5', '1,23,456', '(-1)', '2026-01-02', '3 days', '1.2.3', ''].map(
    (text) => ({
      text,
    }),
  ),
  { text: '1.5', decimal: ',' },
])('$text reads as $number', ({ text, decimal, number }) => expect(readFigure(text, decimal)).toBe(number));
