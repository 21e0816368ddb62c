// True text must never be rewritten. Each of these has a reading under which it is right, or another fix is.
import { expect, test } from 'vitest';
import { planFixes } from '../../src/engine/fix/plan.js';
import { findingsOf, planOn, ROOT, sourceOf, TODAY } from '../support/memory.js';

const outcomeOn = (block, text) =>
  findingsOf({ files: { 'a.md': block } }, { 'a.md': text }, { findsFixes: true }).map(
    ({ fix }) => fix?.text ?? 'no fix',
  );

test.each([
  { rows: 'A:$900; B:$600; Total:$1,400', expected: ['$1,500'] },
  { rows: 'A:$9/mo; B:6; Total:$14 per month', expected: ['$15 per month'] },
  { rows: 'A:$900; B:$600; Total (monthly):$1,500; Total (annual):$18,000', expected: [] },
  { rows: 'A:$100; of which VAT:$20; B:$200; Total:$300', expected: [] },
  { rows: 'A:900; B:600; Total:1,500; Paid:500; Total due:1,000', expected: [] },
  { rows: 'A:10; B:20; C:30; Total:99', expected: ['60'] },
  { rows: '**A**:10; **B**:20; **Total**:**99**', expected: ['30'] },
  { rows: '**Hosting**:**30**; Web:10; Disk:20; **Tools**:**5**; Editor:5; Total:35', expected: [] },
  { rows: 'Hosting:30; Web:10; Disk:20; Tools:7; Total:37', expected: ['no fix'] },
  { rows: 'Tools:5; - Editor:4; Post:9; Total:14', expected: [] },
  { rows: 'A:10; B:20; Average:15; Total:30', expected: [] },
  { rows: 'A:10; B (optional):20; Total:10', expected: ['no fix'] },
  { rows: 'A:10; B:20; Total per year:360', expected: ['no fix'] },
  { rows: 'A:10; B:20; Total (with tax):36', expected: ['no fix'] },
  { rows: 'A:100; Discount:10; Total:95', expected: ['no fix'] },
  { rows: 'A:$100; Tax:10%; Total:$105', expected: ['no fix'] },
  { rows: 'A:$100/mo; B:$1,200/yr; Total:$200/mo', expected: ['no fix'] },
  { rows: 'A:$100; B:€200; Total:$320', expected: ['no fix'] },
  { rows: 'A:$900; B:~~$600~~; Total:$900', expected: ['no fix'] },
  { rows: 'A:900; B:600; Subtotal:1,500; Tax:150; Subtotal:1,650; Post:10; Total:1,660', expected: ['no fix'] },
  { rows: 'A:$64.77; B:$72.49; Total:$68.97', expected: ['no fix'] },
  { rows: 'A:84%; B:20%; C:40%; Total:90%', expected: ['no fix'] },
  { rows: 'Revenue:$500; Expenses:$300; Total:$200', expected: ['no fix'] },
  { rows: 'Hosting (monthly):$10; Domain (annual):$12; Total:$132', expected: ['no fix'] },
  { rows: 'A:33; B:33; C:33; Total:100', expected: ['no fix'] },
  { rows: 'A:$400; B:$300; C:$750; Total:$3K', expected: ['$1.5K'] },
])('totals: $rows', ({ rows, expected }) => {
  const lines = rows.split('; ').map((row) => `| ${row.replace(':', ' | ')} |`);
  expect(outcomeOn({ totals: ['Cost'] }, ['| Item | Cost |', '|---|---|', ...lines].join('\n'))).toEqual(expected);
});

const REVENUE = 'Revenue: {6410000}';

test.each([
  { phrase: REVENUE, text: 'Revenue: $5.0 million', expected: ['$6.4 million'] },
  { phrase: REVENUE, text: 'Revenue: $5.0 million in 2025', expected: ['no fix'] },
  ...[
    '## Score: 42',
    'Score: 42\n\n- 3 risks remain',
    '- Score: 42\n- Risk: low',
    '- ✅ **Score:** 42 ⭐',
    '**Owner:** Billing\n**Score:** 42\n**Due:** May',
    'It went well. Score: 42. We go on.',
    '| A | B |\n|-|-|\n| x | Score: 42 |',
    "The team's view. Score: 42",
    '**Score: 42** | Confidence: medium',
  ].map((text) => ({ phrase: 'Score: {69}', text, expected: ['69'] })),
  ...[
    'Demand score: 42',
    'Demand\nscore: 42',
    'Avg. Score: 42',
    'Score: 40 + 29 = 69',
    'Score: 40\n\\+ 29',
    'Score: 40\n+ 29',
    'Score: 96\r\n- 27 = 69',
    '- **Score: 23**\n  * 3',
    'Score: 42 (last year)',
    'Score: 42?',
    '> Score: 42',
    '> They wrote this.\nScore: 42',
    'They wrote: "Poor. Score: 42. Do not buy."',
    '“Score: 42”',
    '<blockquote>\n\nScore: 42\n\n</blockquote>',
  ].map((text) => ({ phrase: 'Score: {69}', text, expected: ['no fix'] })),
  { phrase: 'Time: {2.75} hours', text: 'Time: 2 hours 45 minutes', expected: ['no fix'] },
  { phrase: 'Time: {3.5} hours', text: 'Time: 2 hours\n90 minutes', expected: ['no fix'] },
  { phrase: REVENUE, text: "Revenue: CHF 6'410'000", expected: [] },
  { phrase: REVENUE, text: "Revenue: CHF 6'400'000", expected: ["CHF 6'410'000"] },
  { phrase: REVENUE, text: 'Revenue: 6\u202f410\u202f000 EUR', expected: [] },
  { phrase: REVENUE, text: 'Revenue: 6 410 000 EUR', expected: [] },
  { phrase: REVENUE, text: 'Revenue: $6.4 mil', expected: ['no fix'] },
  { phrase: REVENUE, text: 'Revenue: $5–7 million', expected: ['no fix'] },
  { phrase: 'Score: {69}', text: 'Score: ~~72~~ 69', expected: ['no fix'] },
  { phrase: 'Score: {69}', text: 'Score: 7/10', expected: ['no fix'] },
  { phrase: 'Score: {69}/100', text: 'Score: 72/100', expected: ['69'] },
  { phrase: 'Price: {19.99}', text: 'Price: 99¢', expected: ['no fix'] },
  { phrase: '{1250} users', text: 'For Windows 11 users', expected: ['no fix'] },
  { phrase: '{1250} users', text: 'It has 10 to 11 users', expected: ['no fix'] },
  { phrase: '{1250} users', text: 'It has 11 users', expected: ['no fix'] },
  { phrase: '{1250} users', text: '11 users', expected: ['1250'] },
  { phrase: 'Growth: {0.142}', text: 'Growth: 14.2%', expected: ['no fix'] },
  { phrase: 'Growth: {0.142}', text: 'Growth: 17.9%', expected: ['no fix'] },
  { phrase: 'Growth: {14.2}', text: 'Growth: 17.9%', expected: ['14.2%'] },
  { phrase: 'Revenue: {6.4}', text: 'Revenue: $6.4 million', expected: ['no fix'] },
  { phrase: 'Margin fell {-3.5}%', text: 'Margin fell 3.5%', expected: ['no fix'] },
  { phrase: 'Change: {-3.5}%', text: 'Change: –3.5%', expected: [] },
])('states: $text', ({ phrase, text, expected }) => expect(outcomeOn({ states: [phrase] }, text)).toEqual(expected));

test.each([
  ['a * b', '720,$0.0208,$14.98', undefined],
  ['a * b', '720,$0.0208,$14.99', '$14.976'],
  ['a * b', '30,19.99,600', undefined],
  ['a * b', '2,0.44,1', '0.88'],
  ['a / b', '1,4,25%', undefined],
  ['a / b', '641,2500,25.6', undefined],
  ['a + b', '60,9,1', '69'],
  ['a + b', '1000,500,1.5', undefined],
  ['a * b', '100,20%,20', undefined],
  ['a * (1 + b)', '100,20%,120', undefined],
  ['a * (1 + b / 100)', '100,20%,125', '120'],
  ['a + b', '10%,20%,40%', '30%'],
])('computed: %s on %s', (formula, row, expected) => {
  const block = { types: { '*': 'number' }, computed: { c: formula } };
  const findings = findingsOf({ files: { 'a.csv': block } }, { 'a.csv': `a,b,c\n${row}\n` }, { findsFixes: true });
  expect(findings.map(({ fix }) => fix?.text)).toEqual([expected]);
});

test('a last row with no label keeps the sum of the rows above', () => {
  const block = { types: { n: 'number', t: 'number' }, computed: { t: 'n * n' } };
  const findings = findingsOf(
    { files: { 'a.csv': block } },
    { 'a.csv': 'item,n,t\na,2,4\nb,3,9\n,5,13\n' },
    { findsFixes: true },
  );
  expect(findings.map(({ code, fix }) => [code, fix?.text])).toEqual([['computed', undefined]]);
});

test('a balance that compounds is rounded to its tolerance once its decimals grow long', () => {
  const block = { computed: { balance: { equals: '($prev?.balance ?? 1000) * 1.0001', tolerance: 0.01 } } };
  const findings = findingsOf(
    { files: { 'a.jsonl': block } },
    { 'a.jsonl': '{"balance": 0}\n'.repeat(1000) },
    { findsFixes: true },
  );
  expect(findings.filter(({ fix }) => fix.text.length < 24)).toHaveLength(1000);
});

test('a file that is too large to hold as text is named and left alone', () => {
  const source = sourceOf({
    'contract.json': { 'a.jsonl': { computed: { n: '2' } } },
    'a.jsonl': '{"n": 1}\n'.repeat(4000),
  });
  const read = (file, maxBytes) => (file.endsWith('a.jsonl') ? 2 ** 30 : source.read(file, maxBytes));
  const plan = planOn({ source: { ...source, read }, cwd: ROOT, paths: [] });
  expect(planFixes(plan, { cwd: ROOT, inputs: { today: TODAY } })).toMatchObject({
    files: [],
    tooLarge: ['a.jsonl'],
  });
});
