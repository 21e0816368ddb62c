// How `grounded` reads its sources, and what it offers as the nearest thing.
import { expect, test } from 'vitest';
import { transcriptOf } from '../../src/agent/transcript/transcript.js';
import { check } from '../../src/engine/check.js';
import { toDouble } from '../../src/numbers/decimal.js';
import { readDigits } from '../../src/numbers/in-sources.js';
import { readNumberWords } from '../../src/numbers/in-words.js';
import { findingsOf, planOf, ROOT, RUN, shell } from '../support/memory.js';

function numbersFrom(read) {
  const numbers = new Set();
  read((number) => numbers.add(toDouble(number)));
  return [...numbers].sort((a, b) => a - b);
}

test.each([
  ['12.50', '.', [12.5]],
  ['.5', '.', [0.5]],
  ['12,345.67', '.', [12, 345.67, 12345.67]],
  ['1,2345', '.', [1, 2345]],
  ['1 250', '.', [1, 250, 1250]],
  ['1.22.3', '.', [0.3, 1, 1.22, 3, 22]],
  ['1,5', '.', [1, 5]],
  ['1,5', ',', [1, 1.5, 5]],
  ['1.250', ',', [1, 1.25, 250, 1250]],
  ['2e3', '.', [2, 2000]],
  ['3-million', '.', [3, 3e6]],
])('the digits %s with the mark %s', (text, decimal, expected) => {
  expect(numbersFrom((note) => readDigits(text, decimal, ({ number }) => note(number)))).toEqual(expected);
});

test('a number is placed with its power and its scale', () => {
  const spans = [];
  readDigits('at 2e3 million', '.', ({ start, end }) => spans.push([start, end]));
  expect(spans).toEqual(Array(4).fill([3, 14]));
});

test.each([
  ['two hundred and fifty', [2, 50, 200, 250]],
  ['two thousand three hundred', [2, 3, 2000, 2003, 2300]],
  ['one million two thousand', [1, 2, 1e6, 1000002, 1002000]],
  ['half a dozen', [0.5, 6]],
  ['Twenty-one, five', [1, 5, 20, 21]],
  ['a million', [1e6]],
  ['it is 3 million', []],
  ['it is **3** million', []],
  ['it is 3-million, or so', []],
  ['3 or million', [1e6]],
  ['3x million', [1e6]],
  ['in 3 two', [2]],
])('the words %s', (text, expected) => {
  expect(numbersFrom((note) => readNumberWords(text, note))).toEqual(expected);
});

const messagesOn = (kind, sources, prose) =>
  findingsOf(
    { files: { 'a.md': { grounded: { [kind]: "read('s.json')" } } } },
    { 'a.md': prose, 's.json': sources },
  ).map(
    ({ message }) =>
      /the (?:closest passage is|sentence seems to be about) (.*), (?:at|in) |near miss is (\S+),/
        .exec(message)
        ?.slice(1)
        .join('') ?? 'nothing near',
  );

const SPEECH = 'well the old dog and the young cat sat by the warm fire all night';
const filler = (count) => 'so '.repeat(count);

test.each([
  ['the young cat sat by', [SPEECH], []],
  ['the old dog … the warm fire', [SPEECH], []],
  ['the old dog … and the young … warm fire', [SPEECH], []],
  ['… the young  cat sat by …', [SPEECH], []],
  ['the old dog and … and the young', [SPEECH], ['"the old dog and the young cat sat"']],
  ['the old … dog and the … the young cat', [SPEECH], ['"the old dog and the young cat sat by"']],
  ['the warm fire … the old dog', [SPEECH], ['"the warm fire all night"']],
  ['one two three … four five', [`${filler(500)}one two three ${filler(2000)}four five`], []],
  ['one two three … four five', [`one two three ${filler(2001)}four five`], ['"one two three so so so"']],
  ['one two three … four five', ['one two three', 'four five'], ['"one two three"']],
  ['one two three four five', ['one two three', 'four five'], ['"one two three"']],
  ['the young cow sat by', [SPEECH], ['"the young cat sat by"']],
  ['a young cat sat on', [SPEECH], ['"and the young cat sat by the"']],
  ['the young dog sat by the', ['young  dog', SPEECH], ['"the young cat sat by the"']],
  ['old cow  sat by me', ['an old\n  cow sat up'], ['"old cow sat up"']],
  ['a fire burns in here', [SPEECH], ['nothing near']],
  ['so so so then what', [filler(201)], ['nothing near']],
  ['[he said] [it was] [so far]', [SPEECH], []],
  ['only four words here - !', [SPEECH], []],
  ['(one) (two) (six) (ten) (red)', [SPEECH], ['nothing near']],
])('the quote "%s" (%#)', (quote, sources, expected) => {
  expect(messagesOn('quotes', sources, `She said "${quote}" today.`)).toEqual(expected);
});

const SITE = 'https://example.com';

test.each([
  [`${SITE}/a?x=1&y=2`, `${SITE}/a?x=1&amp;y=2`.replaceAll('/', '\\/'), []],
  [`${SITE}/a`, `(${SITE}/a)(b)`, []],
  [`${SITE}/report-2`, `See ${SITE}/rapports-12 or ${SITE}/report-1 now`, [`${SITE}/report-1`]],
  [`${SITE}/a`, 'https://exxampel.com/a', ['https://exxampel.com/a']],
  [`${SITE}/a/long/path/to/the/page`, 'https://unrelated.org/a/long/path/to/the/page', ['nothing near']],
  [`${SITE}/a`, `${SITE}/something/else/entirely/and/long`, ['nothing near']],
  [`${SITE}/a`, `${SITE}/a/bcdefghi`, [`${SITE}/a/bcdefghi`]],
])('the URL %s against %s', (url, source, expected) => {
  expect(messagesOn('urls', [source], `See ${url} today.`)).toEqual(expected);
});

test.each([
  ['10 of them', [], []],
  ['11 of them', [], ['nothing near']],
  ['50 of them', [0.5, 51], ['nothing near']],
  ['50 crates', { crates: 90, pallets: 51 }, ['90']],
  [
    'Ayr has 50 crates',
    [
      { town: 'Ayr', crates: 90 },
      { town: 'Ely', crates: 51 },
    ],
    ['90'],
  ],
  [
    'We have 50 crates',
    [
      { town: 'Ayr', crates: 90 },
      { town: 'Ely', crates: 51 },
    ],
    ['nothing near'],
  ],
  ['50 of them', { 'top 50': true }, []],
])('the figure in "%s" against %j', (prose, sources, expected) => {
  expect(messagesOn('figures', sources, prose)).toEqual(expected);
});

test.each([
  { name: 'another section', figures: "$body.section('Data')", text: '## Data\n\n412\n\n## Text\n\n412', count: 0 },
  { name: 'a code block in the section', figures: 'code[].text', text: '## Text\n\n412\n\n```\n412\n```', count: 0 },
  { name: 'the section, with its code', figures: '$', text: '## Text\n\n```\n1\n```\n\n412', count: 1 },
  { name: 'the section, around its code', figures: 'raw', text: '## Text\n\n412\n\n```\n412\n```', count: 1 },
  {
    name: 'a cell of the section',
    figures: 'rows',
    types: { 'rows[].N': 'number' },
    text: '## Text\n\n| N |\n|-|\n| 412 |',
    count: 1,
  },
  {
    name: 'a sum of its cells',
    figures: 'sum(rows[].N)',
    types: { 'rows[].N': 'number' },
    text: '## Text\n\n| N |\n|-|\n| 412 |',
    count: 0,
  },
  { name: 'a list of files, one of them broken', figures: "files('*.txt.json')", text: '## Text\n\n412', count: 1 },
])('the source is $name', ({ figures, types, text, count }) => {
  const block = { each: "section('Text')", types, grounded: { figures } };
  const findings = findingsOf({ files: { 'a.md': block } }, { 'a.md': text, 'b.txt.json': '{' });
  expect(findings.filter(({ code }) => code !== 'parse').map(({ code }) => code)).toEqual(
    Array(count).fill('grounded'),
  );
});

test.each([
  [
    { urls: '$seen' },
    false,
    `the URL ${SITE}/a is not in what you were shown or have fetched; open the page, or remove the URL`,
  ],
  [
    { urls: '[$seen]' },
    false,
    `the URL ${SITE}/a is not in the sources, \`[$seen]\`; cite only pages that are in them: correct the URL, or remove it`,
  ],
  [
    { figures: '$seen' },
    true,
    /412 is not in what you were shown or have fetched \(some of the calls were not kept.*\); correct the figure/,
  ],
])('the advice under %j', (grounded, isPartial, says) => {
  const transcript = {
    ...transcriptOf([shell('ls')], ROOT),
    typed: undefined,
    whyPartial: isPartial ? 'some of the calls were not kept' : undefined,
  };
  const plan = planOf({ 'contract.json': { 'a.md': { grounded } }, 'a.md': `See ${SITE}/a for 412.` });
  const message = typeof says === 'string' ? says : expect.stringMatching(says);
  expect(check(plan, { ...RUN, inputs: { ...RUN.inputs, transcript } }).report.findings).toMatchObject([{ message }]);
});
