import { describe } from 'vitest';
import { endings } from '../support/findings.js';
import { directiveCases, fileCases } from '../support/memory.js';

const inText =
  (key) =>
  ({ source, ...rest }) => ({
    block: { grounded: { [key]: "files('sources/*')" } },
    files: { 'sources/a.txt': source },
    ...rest,
  });
const miss = (line, says) => ({ line, code: 'grounded', says });

directiveCases('grounded', 'a.md', [
  ...[
    {
      name: 'reads digits generously',
      source: 'id_77,1,250.5 on 2026-03-14; 1 183; 2e3',
      input: '77, 250.5, 1,250.5, 2026, 1,183, 2,000',
      findings: [],
    },
    {
      name: 'reads a source with and without its scale',
      source: '6.41 billion, 12k',
      input: '$6.4bn, 6.4, 12,000',
      findings: [],
    },
    {
      name: 'reads words',
      source: 'Twenty-one of two hundred and fifty; half a million',
      input: '21 of 250; 500,000',
      findings: [],
    },
    {
      name: 'takes a percentage for its fraction, and any sign',
      source: '-0.1424',
      input: '14.2% or -14%',
      findings: [],
    },
    {
      name: 'passes over small counts only',
      source: '',
      input: '7 tiers\n7%\n$7\n7.0\n11',
      findings: [2, 3, 4, 5].map((line) => miss(line)),
    },
    {
      name: 'offers no number if the sentence names no cell',
      source: '5\n0.142\n90',
      input: 'It is 17.9%.',
      findings: [miss(1, '`; correct the figure')],
    },
    {
      name: 'tells long numbers apart',
      source: '12345678901234567891',
      input: '12345678901234567892',
      findings: [miss(1)],
    },
  ].map(inText('figures')),
  ...[
    {
      name: 'takes a quote in any style',
      source: "We **don't** [plan](x.md) to\nrenew it.",
      input: '“we don’t plan to renew,” he said',
      findings: [],
    },
    {
      name: 'lets an ellipsis skip',
      source: 'they saw one two and then three four',
      input: '"[T]hey saw one […] three [of them] four"',
      findings: [],
    },
    {
      name: 'keeps the order',
      source: 'one two three four five six',
      input: '"four five six … one two"',
      findings: [miss(1)],
    },
    {
      name: 'passes over short quotes, inches and code',
      source: '',
      input: '"a done deal", a 15" or so wide and 17" tall one, `"a b c d e"`',
      findings: [],
    },
    {
      name: 'shows the closest passage',
      source: 'First this.\nWe will not renew the contract today.',
      input: 'She said "we will never renew the contract".',
      findings: [{ ...miss(1, '"We will not renew the contract", in sources/a.txt:2'), column: 10 }],
    },
    {
      name: 'reads Chinese by character',
      source: '他说我们不打算续签这份合同了',
      input: '“我们不打算续签这份合同”\n\n“我们很想要续签这份合同”',
      findings: [miss(3)],
    },
  ].map(inText('quotes')),
  ...[
    {
      name: 'takes the same page',
      source: '[x](http://www.example.com/a/),https://example.org/b,12',
      input: 'https://example.com/a#top https://example.org/b',
      findings: [],
    },
    {
      name: 'reads JSON in text',
      source: '"https:\\/\\/example.com\\/a" "https://example.com/b\\nNext"',
      input: 'https://example.com/a https://example.com/b',
      findings: [],
    },
    {
      name: 'names a near miss',
      source: 'https://example.com/study',
      input: '[it](https://example.com/study-2026)',
      findings: [miss(1, 'a near miss is https://example.com/study,')],
    },
  ].map(inText('urls')),
]);

describe('the prose is not its own source', () => {
  const from = (figures, more) => ({ grounded: { figures }, ...more });
  fileCases('a.md', [
    {
      name: 'but its frontmatter is',
      block: from("files('*.md')"),
      input: '---\nn: 41\n---\n41\n\n47',
      findings: [miss(6)],
    },
    { name: 'nor is its raw text', block: from("source('a.md')"), input: '47', findings: [miss(1)] },
    {
      name: 'but another section is',
      block: { rules: [from('$body', { each: "section('A')" })] },
      input: '# A\n41\n\n47\n# B\n41',
      findings: [miss(4)],
    },
    {
      name: 'but a fence that is named is',
      block: from('$body.code[].data'),
      input: '41\n\n```json\n[41]\n```',
      findings: [],
    },
    { name: 'but a calculation on it is', block: from('$body.items.length + 40'), input: '- 41', findings: [] },
    {
      name: 'in a field',
      block: { rules: [from('$root', { each: 'text' })] },
      input: '---\n"41": x\ntext: 41 and 47\n---',
      findings: [{ ...miss(3, '47'), path: 'text' }],
    },
    {
      name: 'and a figure that another rule corrects has one finding',
      block: from('[20, 21, 41]', { states: ['Score: {41}'], totals: true }),
      input: 'Score: 47\n\n| a | b |\n|-|-|\n| x | 20 |\n| y | 21 |\n| Total | $48 |',
      findings: [{ code: 'states' }, { code: 'totals' }],
    },
  ]);
});

fileCases('a.md', [
  {
    name: 'a quote may end a word in brackets',
    block: { grounded: { quotes: "'The product is not safe for children under five.'" } },
    input: 'They wrote "The product is not safe for child[ren] under five".',
    findings: [],
  },
]);

describe('each fault has a finding of its own, and none lies outside its section', () =>
  endings('a.md', [
    [
      { grounded: { quotes: "'a source'" } },
      '"one two three four five" and "one two three four five"',
      Array(2).fill('quotation marks'),
    ],
    [{ each: "section('A')", grounded: { quotes: "'a source'" } }, '# A\nx\n# B\n"one two three four five"', []],
  ]));
