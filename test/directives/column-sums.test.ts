// Which rows of a table each total adds up.
import { expect, test } from 'vitest';
import { amountsOf } from '../../src/directives/grounding/amounts.js';
import { sumsOf } from '../../src/directives/grounding/column-sums.js';
import { findingsOf } from '../support/memory.js';

const rowsOf = (text) => text.split('; ').map((row) => row.split('='));
const cellOf = (text) => ({ text, locate: () => ({ start: 0, end: 0 }) });
const amountsIn = (rows) =>
  amountsOf(
    rows.map((cells) => ({ line: 1, cells: cells.map(cellOf) })),
    1,
    { lines: { text: '' } },
    '.',
  );
const amountIn = (cells) => amountsIn([cells])[0];

test.each([
  ...['Total', 'Totals', 'Sum', 'Sum total', 'Total:', 'Total (net)', 'Total(net)'].map((label) => [label, 'total']),
  ...['Grand total', 'Overall total due'].map((label) => [label, 'grand total']),
  ...['Total cost', 'Totals for May', 'Sum of parts', 'Yearly total', 'Yearly total:', 'The grand total'].map(
    (label) => [label, 'labelled'],
  ),
  ...['Sub-total', 'Parts subtotal'].map((label) => [label, 'subtotal']),
  ...['Summer', 'Total-care plan', 'A total loss', 'Lump sum paid'].map((label) => [label, 'item']),
])('a row labelled %s is %s', (label, role) => expect(amountIn([label, '1']).role).toBe(role));

test('the label is the first other cell with a letter', () => {
  expect([amountIn(['3', '5k', 'Total']).label, amountIn(['3', '5k']).label]).toEqual(['Total', '']);
});

// Each sum is its value, with ! if the table says otherwise.
test.each([
  ['A=1; B=2; Total=3', '3'],
  ['A=1; B=2; Total=4', '3!'],
  ['Total=9; A=1; Total=10', '10'],
  ['A=1; B= n/a ; Total cost=1', '1'],
  ['A=1; Total cost=1; B=2', '1'],
  ['A=1; Subtotal=1; B=2; Subtotal=2; Total=3', '1 2 3'],
  ['A=1; Subtotal=1; B=2; Subtotal=3', '1 2!'],
  ['A=1; Subtotal=1; B=2; Subtotal=7', '1 2!'],
  ['A=1; Subtotal=1; Subtotal=1; Total=1', '1 1'],
  ['A=5; Total=5; B=1; Subtotal=1; C=2; Subtotal=3', '5 1 2!'],
  ['A=1; Subtotal=1; B=0; C=2; Subtotal=2', '1 2'],
  ['A=0; Subtotal=0; B=2; Subtotal=2', '0 2'],
  ['A=1; Subtotal=1; B=2; Total=2', '1 3!'],
  ['A=1; Subtotal=1; B=2; Total cost=2', '1 3!'],
  ['A=1; Subtotal=1; B=2; Total cost=2; C=4; Grand total=7', '1 2 7'],
  ['A=1; Total=1; B=2; Total=2', '1 2'],
  ['A=1; Total=1; B=2; Total=3', '1 3'],
  ['A=1; Total=1; B=2; Grand total=3', '1 3'],
  ['A=1; Total=1; B=2; Grand total=2', '1 3!'],
  ['A=1; Total=1; B=2; Total=2; Grand total=3', '1 2 3'],
  ['A=1; Total A=1; B=2; Total B=2; Grand total=3', '1 2 3'],
  ['Total=1; A=1; Total=2; Grand total=2', '2 2'],
  ['A=1; Total=1; Total (EUR)=9; Total per year=12', '1'],
  ['A=1; Total=1; Grand total (all)=1', '1 1'],
  ['A=1; Total=1; Total=1', '1 1'],
  ['A=1; Total Recall=5; Total=6', '6'],
  ['A=1; Subtotal=2; Total=3', '1! 1!'],
  ['A=9; Discount=2; Total=7', '7'],
  ['A=9; Discount=2; Total=8', '11!'],
  ['A=9; Paid to date=2; Total=7', '7'],
  ['A=9; Deposit (May)=2; Total=7', '7'],
  ['A=9; Paid upfront=2; Total=7', '7'],
  ['A=9; Refund of fees=2; Total=7', '7'],
  ['A=9; Paid ads=2; Total=7', '11!'],
  ['A=9; Credit card fees=2; Total=7', '11!'],
  ['A=9; Discount=-2; Total=11', '7!'],
  ['A=9; Discount=0; Total=8', '9!'],
  ['A=9; Discount=; Total paid=8', '9!'],
  ['A=33%; B=33%; Total=67%', '66'],
  ['A=~10; B=5; Total=15.4', '15'],
  ['A=$1; B=€2; Total=$4', '3!'],
])('%s gives %s', (rows, expected) => {
  const sums = sumsOf(amountsIn(rowsOf(rows)), 0);
  expect(sums.map(({ value, holds }) => `${value}${holds ? '' : '!'}`).join(' ')).toBe(expected);
});

const table = (rows, header = 'Item=Cost') =>
  rowsOf(`${header}; ${header.replace(/[^=]+/g, '---')}; ${rows}`)
    .map((cells) => `| ${cells.join(' | ')} |\n`)
    .join('');
const findingsOn = (totals, text) =>
  findingsOf({ files: { 'a.md': { totals } } }, { 'a.md': text }, { findsFixes: true });

test.each([
  ['A=1; Total=2', 'is 2, but its 1 row adds up to 1', '1'],
  ['A=$1.50; B=$2; Total=', 'is empty, but its 2 rows add up to $3.50'],
  ['A=; Total=', undefined],
  ['A=1,240; B=1,000; Total=9k', 'up to 2k', '2k'],
  ['A=10.26%; B=1%; Total=50%', 'up to 11%', undefined],
  ['A=10.26; B=1; Total=~50', 'up to 11', '11'],
  ['A=10.26; B=1; Total=50', 'up to 11.26', '11.26'],
  ['A=10; B=1; Total=over 50', 'up to 11'],
  ['A=10; B=1; Total=under 5', 'up to 11'],
  ['A=1; Subtotal=; Total=1', undefined],
  ['A=1; Subtotal=1', 'end it with a row labelled Total'],
])('the finding on %s', (rows, ending, fix) => {
  const found = findingsOn(['Cost'], table(rows)).map(({ message, fix }) => [
    message.slice(-ending?.length),
    fix?.text,
  ]);
  expect(found).toEqual(ending ? [[ending, fix]] : []);
});

test.each([
  { totals: { Cost: { tolerance: 0.5 } }, text: table('A=1; Total=2'), says: ['up to 1 (±0.5)'] },
  { totals: { Cost: { tolerance: 1 } }, text: table('A=1=1; Total=2=9', 'Item=Cost=Days'), says: [] },
  { totals: ['Cost'], text: table('A=1=1; Total=1=9', 'Item=Cost=Cost (EUR)'), says: [] },
  { totals: ['/^Cost/'], text: table('A=1=1; Total=1=9', 'Item=Cost=Cost (EUR)'), says: ['adds up to 1'] },
  { totals: ['Price'], text: table('A=1; Total=1'), says: ['column "Price"; add one, with a row labelled Total'] },
  { totals: true, text: table('A=-; Total=5'), says: [] },
])('$totals on $text', ({ totals, text, says }) => {
  expect(findingsOn(totals, text).map(({ message }, index) => message.slice(-says[index]?.length))).toEqual(says);
});

test('each faulty table and cell has a finding of its own', () => {
  const text = `${table('A=x; B=x')}\n${table('A=1')}\n${table('A=1; Total=20')}`;
  expect(findingsOn(['Cost'], text).map(({ line, column, endColumn }) => `${line}:${column}-${endColumn}`)).toEqual([
    '1:1-16',
    '3:7-8',
    '4:7-8',
    '6:1-16',
    '13:11-13',
  ]);
});
