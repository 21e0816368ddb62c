import { expect, test } from 'vitest';
import { directiveCases, reportOn } from '../support/memory.js';
import { provenRules } from '../support/mutation.js';

const table = (...rows) => `| Item | Cost (USD) |\n|---|---|\n${rows.map((row) => `| ${row} |\n`).join('')}`;
const NAMED = { totals: ['cost'] };
const wrong = (line, says) => ({ line, code: 'totals', says });

directiveCases('totals', 'a.md', [
  {
    name: 'adds exactly',
    block: NAMED,
    input: table('a | 0.1', 'b | 0.2', 'c | Free', 'd |', 'Sum | 0.3'),
    findings: [],
  },
  {
    name: 'gives the sum in the style of the column',
    block: NAMED,
    input: table('a | $1,000.50', 'b | ($20)', 'c | $30', '**Total cost** | **$990.00**'),
    findings: [{ ...wrong(6, 'is $990.00, but its 3 rows add up to $1,010.50'), column: 22 }],
  },
  {
    name: 'holds a subtotal to the rows since the last',
    block: NAMED,
    input: table('a | 1', 'Subtotal | 1', 'b | 2', 'c | 3', 'Sub-total | 6', 'Total | 6'),
    findings: [wrong(7, 'add up to 5')],
  },
  {
    name: 'takes a total for each group, and one for all',
    block: NAMED,
    input: table('a | 1', 'Total A | 1', 'b | 2', 'Total B | 2', 'Grand total | 3', 'Total per year | 36'),
    findings: [],
  },
  {
    name: 'takes a first row for no total',
    block: NAMED,
    input: table('Total market | 9', 'b | 1', 'Total | 10'),
    findings: [],
  },
  {
    name: 'takes a name for an item',
    block: NAMED,
    input: table('Up | 4', 'Total Recall | 9', 'Total | 13'),
    findings: [],
  },
  {
    name: 'allows for rounding',
    block: NAMED,
    input: table('a | $1.2M', 'b | about 300k', 'Total | $1.6M'),
    findings: [],
  },
  { name: 'allows for no more', block: NAMED, input: table('a | 33%', 'b | 33%', 'Total | 68%'), findings: [wrong(5)] },
  {
    name: 'takes a tolerance',
    block: { totals: { Cost: { tolerance: 1 } } },
    input: table('a | 1', 'Total | 2'),
    findings: [],
  },
  {
    name: 'needs the column',
    block: { totals: ['Costs (USD)'] },
    input: table('a | 1'),
    findings: [wrong(1, 'there is "Cost (USD)"')],
  },
  { name: 'needs a total', block: NAMED, input: `Text\n\n${table('a | 1')}`, findings: [wrong(3, 'has no total')] },
  { name: 'needs the total filled', block: NAMED, input: table('a | 1', 'Total |'), findings: [wrong(4, 'is empty')] },
  {
    name: 'needs figures',
    block: NAMED,
    input: table('a | 12,5', 'Total | 9'),
    findings: [wrong(3, 'set decimal: ","')],
  },
  {
    name: 'reads a decimal comma',
    block: { ...NAMED, decimal: ',' },
    input: table('a | 12,5', 'Total | 12,50'),
    findings: [],
  },
  {
    name: 'reports a broken row, and no sum',
    block: NAMED,
    input: table('a | 1', 'b | c | 2', 'Total | 3'),
    findings: [{ line: 4, code: 'tables' }],
  },
  {
    name: 'under true, takes only the columns of figures',
    block: { totals: true },
    input: '| Item | Year | Note | n |\n|-|-|-|-|\n| a | 2025 | x | 1 |\n| b | 2026 | 2 | 2 |\n| Total | | 9 | 4 |',
    findings: [wrong(5, 'the column "n"')],
  },
]);

provenRules([[{ totals: true }, 'a.md', '| a | b |\n|-|-|\n| x | 1 |\n| Total | 1 |\n', ['totals every column'], []]]);

test('amounts in several currencies do not pass for their sum', () => {
  const { skipped } = reportOn(
    { files: { 'a.md': NAMED } },
    { 'a.md': table('a | 500 EUR', 'b | $100', 'Total | $600') },
  );
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('several currencies') }]);
});
