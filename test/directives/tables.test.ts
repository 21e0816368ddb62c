import { directiveCases } from '../support/memory.js';
import { provenRules } from '../support/mutation.js';

const HEAD = '| A | N |\n|---|---|\n';
const total = { each: '$body', types: { 'rows[].N': 'number' }, assert: 'sum(rows[].N) == 3' };

directiveCases('tables', 'a.md', [
  {
    name: 'passes whole tables',
    block: { tables: true },
    input: `${HEAD}| a \\| b | 1 | |\n| c | |\n\n${HEAD}\nUse a | b.`,
    findings: [],
  },
  {
    name: 'reports a wide row',
    block: { tables: true },
    input: `${HEAD}| \`a | b\` | 1 |`,
    findings: [{ line: 3, code: 'tables', says: '3 cells, and its header has 2' }],
  },
  {
    name: 'reports each gap once',
    block: { tables: true },
    input: `${HEAD}| a | 1 |\n\n| b | 1 |\n| c | 1 |\n<!-- x -->\n| d | 1 |`,
    findings: [
      { line: 5, code: 'tables', says: 'cut off' },
      { line: 8, code: 'tables', says: 'cut off' },
    ],
  },
  {
    name: 'reports a delimiter row',
    block: { tables: true },
    input: 'So:\n| A | B |\n|---|\n| 1 | 2 |',
    findings: [{ line: 3, code: 'tables', says: '1 cell and its header has 2' }],
  },
  {
    name: 'reports no delimiter row',
    block: { tables: true },
    input: '| A | B |\n| 1 | 2 |',
    findings: [{ line: 1, code: 'tables', says: 'no delimiter row' }],
  },
  {
    name: 'is the only finding on a sum',
    block: total,
    input: `${HEAD}| a | 1 |\n\n| b | 2 |`,
    findings: [{ line: 5, code: 'tables' }],
  },
  {
    name: 'is the only finding on a count',
    block: { each: '$body.rows', count: { min: 1 } },
    input: '| A | B |\n|---|\n| 1 | 2 |',
    findings: [{ line: 2, code: 'tables' }],
  },
  {
    name: 'hides no other row, and comes once',
    block: { tables: true, rules: [{ each: '$body.rows', enums: { A: ['a'] } }] },
    input: `${HEAD}| x | 1 | 2 |\n| y | 1 |`,
    findings: [
      { line: 3, code: 'tables' },
      { line: 4, code: 'enums', path: 'rows[1].A' },
    ],
  },
  {
    name: 'comes only from the section that is read, with the labels of its rule',
    block: { severity: 'warning', assert: "section('B').rows.length > 0" },
    input: `# A\n${HEAD}| 1 | 2 | 3 |\n# B\n${HEAD}| 1 | 2 | 3 |`,
    findings: [{ severity: 'warning', line: 8, code: 'tables' }],
  },
]);

provenRules([[{ tables: true }, 'a.md', '| a |\n|-|\n| 1 |\n', ['tables whole tables'], []]]);
