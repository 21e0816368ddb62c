// What `grounded` and `totals` accept besides a figure that was copied.
import { describe, expect, test } from 'vitest';
import { findingsOf, reportOn } from '../support/memory.js';

const reportFor = (key, data, text, decimal) =>
  reportOn(
    { files: { 'a.md': { decimal, grounded: { [key]: "read('d.json')" } } } },
    { 'a.md': text, 'd.json': JSON.stringify(data) },
  );
const flaggedBy = (key) => (data, text, decimal) =>
  reportFor(key, data, text, decimal).findings.map(({ column, endColumn }) => text.slice(column - 1, endColumn - 1));
const flagged = flaggedBy('figures');

const SALES = [
  { product: 'Oars (wooden)', spring: 320, autumn: 448 },
  { product: 'Sails', spring: 1210, autumn: 1089 },
];

test.each([
  ['Oars grew 40%.', []],
  ['Oars grew 45%.', ['45%']],
  ['Sails grew 40%.', ['40%']],
  ['Sales grew 40%.', ['40%']],
  ['We sold 128 more oars.', []],
  ['We sold 768 oars.', []],
  ['Oars averaged 384.', []],
  ['Oars averaged 768.', ['768']],
  ['Oars and sails made 1,530.', []],
  ['The ratio for oars is 1.4.', []],
  ['Oars weigh 1.4.', ['1.4']],
])('calculated: %s', (text, expected) => expect(flagged(SALES, text)).toEqual(expected));

test.each([
  ['Oars and sails made 1,530.', 0],
  ['Oars grew 40%.', 0],
  ['Oars: 768 in spring and autumn.', 0],
  ['Oars are offered at a 40% discount.', 1],
])('a calculation that the sentence does not suggest proves nothing: %s', (text, skips) => {
  const { findings, skipped = [] } = reportFor('figures', SALES, text);
  expect([findings.length, skipped.length]).toEqual([0, skips]);
});

test.each([
  [{ freight: 50, total: 1250 }, 'Freight is 4% of the total.', []],
  [{ freight: 50, total: 1250 }, 'Freight is 6% of the total.', ['6%']],
  [{ freight: 50, total: 1250 }, 'Freight rose 4%.', ['4%']],
  [
    [
      { name: 'Oak', recall: 0.81 },
      { name: 'Elm', recall: 0.799 },
    ],
    'Oak is 1.1 percentage points above Elm.',
    [],
  ],
  [{ recall: 0.8101 }, '| Recall (%) |\n|-|\n| 81.0 |', []],
  [{ tests: 240, passed: 204 }, '36 tests passed, so 15% of tests passed.', ['36', '15%']],
  [[{ name: 'Oak', now: 0.149, was: 0.121 }], 'Oak rose 23 percentage points, or 14.9 pp.', ['23', '14.9']],
  [{}, 'Python 3.11 got HTTP 404.', []],
])('%j bears out %j but for %j', (data, text, expected) => expect(flagged(data, text)).toEqual(expected));

test.each([
  ['Visits rose 50%, from 240 to 360.', []],
  ['Visits rose by 120, from 240 to 360.', []],
  ['Visits fell 33% to 240 from 360.', []],
  ['Visits rose 33%, from 240 to 360.', ['33%']],
  ['Visits fell from 240 to 360.', ['fell']],
  ['Visits did not fall from 240 to 360.', []],
  ['Visits fell from 2019 to 2024.', []],
  ['Costs fell as visits went from 240 to 360.', []],
  ['Visits rose 50%, from 240 to 999.', ['999']],
  ['The wait fell from 240s to 360ms.', []],
  ['The fee fell from $240 to 360 cents.', []],
  ['Speed drops 33% from 240 to 360 threads.', []],
])('a stated change: %s', (text, expected) => expect(flagged([240, 360, 33, 2019, 2024], text)).toEqual(expected));

test('a year is the label of its row', () => {
  const rows = [
    { year: 2026, sales: 320 },
    { year: 2027, sales: 448 },
  ];
  expect(flagged(rows, 'Sales grew 40% from 2026 to 2027, and not 45%.')).toEqual(['45%']);
});

test.each([
  'twelve months',
  'commit 835782a',
  'job 550e8400-e29b-41d4-a716-446655440000',
  '2.0.1 / 2015-05-28',
  '2<sup>3</sup>',
])('%s has no figure', (text) => expect(flagged([], `See ${text} and 999.`)).toEqual(['999']));

test.each([
  [{ note: 'in thousands', cash: 52_400 }, '$52.4 million', true],
  [{ 'Cash (EUR million)': 52.4 }, '€52.4 million', true],
  [{ "$'000": 52_400 }, '$52.4m', true],
  [{ note: 'in thousands', cash: 52_400 }, '$52.4 billion', false],
  [{ note: 'used in thousands of homes', cash: 52_400 }, '$52.4 million', false],
  [{ change: -14.5 }, '14.5%', true],
  [{ change: -14.5 }, '+14.5%', false],
  [{ change: 14.5 }, '-14.5%', false],
  ['It fell by 14.5% in all.', '-14.5%', true],
  [{ change: '(14.5)' }, '-14.5', true],
  ['2026-03-14T17:45:09Z', '45', false],
  ['2026-03-14T17:45:09Z', '2026', true],
  ['https://example.com/p/4471', '4,471', false],
  ['INV-4471', '4,471', false],
  ['/var/run/4471/out', '4,471', false],
  ['the 2027/28 season', '2028', true],
  [[36], 'thirty-six', true],
  [[36], 'thirty-seven', false],
  ['12 345', '345', true],
  ['12 345', '12,345', true],
])('in the source %j, %s is grounded: %s', (data, figure, isGrounded) => {
  expect(flagged(data, `We saw ${figure} there.`)).toEqual(isGrounded ? [] : [figure]);
});

describe('a crowded source', () => {
  const rows = Array.from({ length: 900 }, (_, index) => ({ shop: `Shop x${index}`, rate: index / 10 }));
  test.each([
    ['Churn was 41.3%.', 0, 1],
    ['Shop x413 had 41.3%.', 0, 0],
    ['Churn was 941.3%.', 1, 0],
  ])('%s', (text, errors, skipped) => {
    const { summary } = reportFor('figures', rows, text);
    expect([summary.errors, summary.skipped ?? 0]).toEqual([errors, skipped]);
  });
});

test.each([
  ['7,4 Milliarden Euro', 7.4e9],
  ['7,4 Mrd. €', 7.4e9],
  ['7,4 Billionen', 7.4e12],
  ['7,4 M€', 7.4e6],
  ['7,4 milliards', 7.4e9],
  ['7,4 mil millones', 7.4e9],
  ['7,4 milhões', 7.4e6],
  ['7,4 mi', 7.4e6],
  ['7,4 miliardi', 7.4e9],
  ['7,4 miljoen', 7.4e6],
  ['7 400 000', 7.4e6],
  ['7.400 TEUR', 7.4e6],
  ['rund 7.400', 7451],
  ['plus de 7.400', 7480],
])('with a decimal comma, %s agrees with %d, and not with a thousand times that', (text, value) => {
  expect([flagged([value], text, ',').length, flagged([value * 1000], text, ',').length]).toEqual([0, 1]);
});

test('the ends of a range share their scale', () => {
  expect(flagged([15e6, 20e6], 'de 15 a 20 milhões', ',')).toEqual([]);
});

test.each(['74 mi', '74 mil', 'fast 74'])('in English, %s is 74', (text) => expect(flagged([74], text)).toEqual([]));

test.each([
  ['on 9 June 2027', []],
  ['on June 9th', []],
  ['in June 2027', []],
  ['am 9. Juni 2027', []],
  ['on 6/9/2027', []],
  ['in July 2015', []],
  ['on 10 June 2027', ['10 June 2027']],
  ['on 9 June 2026', ['9 June 2026']],
  ['at 6:30 pm', []],
  ['at 6:30 am', ['6:30 am']],
  ['on Wednesday', []],
  ['at a 1:10 ratio', []],
  ['on Friday', ['Friday']],
  ['and will open on Friday', []],
])('dates: %s', (words, expected) => {
  expect(flaggedBy('dates')(['2027-06-09T18:30', '2015, July'], `It met ${words}.`)).toEqual(expected);
});

test.each([
  ['"the final office is fully staffed"', 'the ﬁnal of-\nfice is ful\u00adly\fstaffed', 0],
  ['"the margin was 2.5 percent then"', 'the margin was 25 percent then', 1],
  ['"the margin was -2 percent then"', 'the margin was 2 percent then', 1],
  ['»wir bleiben bei dem Plan«', 'wir bleiben bei dem Plan', 0],
  ['‚wir bleiben bei dem Plan‘', 'wir ändern alles', 1],
])('the quote %s', (quote, source, count) => {
  expect(reportFor('quotes', source, `She said ${quote} today.`).findings).toHaveLength(count);
});

test.each([
  ['?id=4&utm_source=feed', 0],
  ['?id=5&utm_source=feed', 1],
])('the URL with %s', (query, count) => {
  expect(reportFor('urls', 'https://example.com/a?id=4', `See https://example.com/a${query}`).findings).toHaveLength(
    count,
  );
});

// Each table is right with its first total, and wrong with its second.
test.each([
  ['A=$40 (est.); B=$25*', '$65', '$75'],
  ['A=3 days; B=4 days', '7 days', '8 days'],
  ['A=$10-20; B=$5-15', '$15-35', '$15-45'],
  ['A=10-20; B=5', '15-25', '10-25'],
  ['A=110; B=95', '200-250', '210-250'],
  ['A=110; B=95', 'about 200', 'about 300'],
  ['**Boat**=**30**; Hull=20; Mast=10; **Crew**=**5**; Cook=5', '35', '36'],
  ['Boat=30; - Hull=20; - Mast=10; Crew=5', '35', '36'],
  ['A=10; B=30; Average=20', '40', '41'],
])('totals: %s', (rows, right, wrong) => {
  const countFor = (total) => {
    const table = `Item=Cost; -=-; ${rows}; Total=${total}`
      .split('; ')
      .map((row) => `| ${row.replace('=', ' | ')} |\n`);
    return findingsOf({ files: { 'a.md': { totals: ['Cost'] } } }, { 'a.md': table.join('') }).length;
  };
  expect([countFor(right), countFor(wrong)]).toEqual([0, 1]);
});

test.each(['Gesamt', 'Summe', 'Totale', 'Totaal', 'Suma', 'Total général'])('a row labelled %s is a total', (label) => {
  const text = `| A | B |\n|-|-|\n| x | 1 |\n| y | 2 |\n| ${label} | 4 |\n`;
  expect(findingsOf({ files: { 'a.md': { totals: true } } }, { 'a.md': text })).toHaveLength(1);
});

test.each([
  ['| A | 65% |\n| B | 17% |\n| Total | 44% |', 0, 1],
  ['| A | 65% |\n| B | 17% |\n| Total | 92% |', 1, 0],
  ['| Total assets | 38 |\n| Total debt | 35 |', 0, 0],
])('what is no sum: %j', (rows, errors, skipped) => {
  const { summary } = reportOn({ files: { 'a.md': { totals: true } } }, { 'a.md': `| X | Y |\n|-|-|\n${rows}\n` });
  expect([summary.errors, summary.skipped ?? 0]).toEqual([errors, skipped]);
});

test.each([
  ['Crew (42) is enough.', 'Crew ({42})', 0],
  ['The crew is 42-50 strong.', 'crew is {42}', 1],
])('states: %s', (text, phrase, count) => {
  expect(findingsOf({ files: { 'a.md': { states: [phrase] } } }, { 'a.md': text })).toHaveLength(count);
});
