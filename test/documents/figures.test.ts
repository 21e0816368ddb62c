import { describe, expect, test } from 'vitest';
import { parseDocument } from '../../src/documents/load.js';
import { markdownFormat } from '../../src/formats/markdown/index.js';
import { DEFAULT_LIMITS } from '../../src/model/limits.js';
import { parseFigure } from '../../src/numbers/figure.js';
import { agrees } from '../../src/numbers/hedges.js';
import { restyle } from '../../src/numbers/restyle.js';
import { figuresIn } from '../../src/prose/figures.js';

const read = (text, decimal = '.') =>
  figuresIn(parseDocument('a.md', text, markdownFormat, DEFAULT_LIMITS).body, decimal);

describe('figures in prose', () => {
  test.each([
    { text: 'It costs $1,234.50, or €30/mo.', figures: ['$1,234.50', '€30'] },
    { text: 'A 16GB card, a 90-minute talk, 12x faster.', figures: ['16', '90', '12'] },
    { text: 'In 2019 it fell by -4.5% to US$3.2bn.', figures: ['2019', '-4.5%', 'US$3.2bn'] },
    { text: 'From $45-55, or 12–15 percent.', figures: ['$45', '55', '12', '15 percent'] },
    { text: 'Rated 72/100, and 44 out of 50.', figures: ['72', '44'] },
    { text: 'A **$6.4**\nbillion market of 40k users', figures: ['$6.4 billion', '40k'] },
    { text: 'It has 25 Members and 30 kg.', figures: ['25', '30'] },
    { text: 'Pay USD 40, or 35 EUR.', figures: ['USD 40', '35 EUR'] },
    { text: 'It rose 12. Then .5 more.', figures: ['12', '.5'] },
    { text: '## Revenue of 412\n\n| # | n |\n|--|--|\n| 11 | 12 |', figures: ['412', '12'] },
    { text: 'In March, 25 people came, and in May 450 did.', figures: ['25', '450'] },
    { text: 'Es sind 1.234,50 € und 12,5 %.', decimal: ',', figures: ['1.234,50 €', '12,5 %'] },
  ])('$text', ({ text, decimal, figures }) => {
    expect(read(text, decimal).map((figure) => figure.text)).toEqual(figures);
  });

  test.each([
    '`sleep 99`, $x^{22}$ and https://example.com/77?q=12',
    'On 2026-03-14, 2026-03-14T17:30:00Z, 3/14/2026, 14.03.2026 and 03/2026',
    'On March 14, 2026, 14 March 2026, Mar. 14, the 14th of March, March 2026 and June 11-13',
    'In Q3 2026, FY2026, 2023-24, the 1990s and 2026年3月14日',
    'At 17:30, 11 am, 11:15pm and 12 o’clock',
    '## 12. Plan\n\n### 12.3 Steps\n\n15. Ship\n16) Rest',
    'See [23], [11, 19], [12-14], #412, § 12, Table 11, section 3.2 and pp. 40-45',
    'The 21st and the 112th',
    'D30, v1.25.3, GPT-45, COVID-19, 3f9a12c, 6x2.0, 10.0.0.12 and 555-123-4567',
    'In report-2026.pdf, out/12/a.json, a.ts:42 and me12@example.com',
    'Open 24/7, counted per 100,000, on a scale of 1 to 100',
    'A decimal comma, 12,5, is not two figures',
  ])('there are none in: %s', (text) => expect(read(text)).toEqual([]));
});

describe('agreement', () => {
  test.each([
    { text: '$6.4 billion', yes: [6.41e9, 6.35e9], no: [6.46e9, 6.4] },
    { text: '1,200,000', yes: [1200000.4], no: [1183000] },
    { text: '72', yes: [71.5, 72.5], no: [72.51, -72] },
    { text: 'over 200', yes: [200, 299], no: [199, 300] },
    { text: '200+', yes: [250], no: [150] },
    { text: 'no more than 200', yes: [150], no: [250] },
    { text: 'nearly 200', yes: [101, 200], no: [100, 201] },
    { text: 'about 200', yes: [150, 250], no: [149, 251] },
    { text: '~1,183', yes: [1124, 1242], no: [1123, 1243] },
    { text: 'at least $1.50M', yes: [1.59e6], no: [1.6e6] },
    { text: '12m', yes: [12, 12.3e6], no: [12000] },
    { text: '1.2-1.5 million', yes: [1.2e6], no: [1.5e6] },
    { text: '500 to 2 million', yes: [500], no: [5e8] },
  ])('$text', ({ text, yes, no }) => {
    const [figure] = read(text);
    expect([...yes, ...no].filter((value) => agrees(figure, value))).toEqual(yes);
  });
});

test.each([
  { old: '$1,400.00', value: 1234567.5, text: '$1,234,567.50' },
  { old: '($100)', value: 40, text: '$40' },
  { old: '($100)', value: -40, text: '($40)' },
  { old: '~$5/mo', value: -2.25, text: '~-$2.25/mo' },
  { old: '+4%', value: -3, text: '-3%' },
  { old: '6.4bn', value: 7e9, text: '7.0bn' },
  { old: '1.234,5 €', decimal: ',', value: 2000, text: '2.000,0 €' },
  { old: '1e3', value: 5, text: undefined },
])('$value in the style of $old is $text', ({ old, value, decimal = '.', text }) => {
  expect(restyle(parseFigure(old, decimal), value, decimal)).toBe(text);
});
