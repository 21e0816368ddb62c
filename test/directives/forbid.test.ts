import { describe, test } from 'vitest';
import { endings, expectOwnFingerprints, messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('forbid', 'a.md', [
  {
    name: 'matches whole words only',
    block: { forbid: ['cat'] },
    input: 'Concatenate cats, not écat or cat_a.',
    findings: [],
  },
  {
    name: 'reports each occurrence on its line',
    block: { forbid: ['very good'] },
    input: '> Very good,\n> and **very**\n> good',
    findings: [
      { line: 1, code: 'forbid', says: 'reword "Very good,"' },
      { line: 2, code: 'forbid' },
    ],
  },
  {
    name: 'points at a word after a backslash',
    block: { forbid: ['Temp'] },
    input: 'C:\\Temp',
    findings: [{ line: 1, column: 4, code: 'forbid' }],
  },
  {
    name: 'keeps capitals apart',
    block: { forbid: ['TODO'] },
    input: 'todo Todo\nTODO',
    findings: [{ line: 2, code: 'forbid' }],
  },
  {
    name: 'spares code',
    block: { forbid: ['TODO', '/TO.O/'] },
    input: '`TODO` <code>TODO</code>\n\n```\nTODO\n```',
    findings: [],
  },
  {
    name: 'spares code in an HTML block',
    block: { forbid: ['TODO'] },
    input: '<div><code>TODO</code></div>',
    findings: [],
  },
  {
    name: 'does not run across paragraphs or cells',
    block: { forbid: ['a b'] },
    input: 'a\n\nb\n\n| a | b |\n|---|---|',
    findings: [],
  },
  {
    name: 'matches either quote and either accent',
    block: { forbid: ["it's", 'déjà'] },
    input: 'It’s\nde\u0301ja\u0300',
    findings: [
      { line: 1, code: 'forbid' },
      { line: 2, code: 'forbid' },
    ],
  },
  {
    name: 'needs no spaces in Chinese',
    block: { forbid: ['待定', 'TBD'] },
    input: '价格待定\n价格TBD了',
    findings: [
      { line: 1, code: 'forbid' },
      { line: 2, code: 'forbid' },
    ],
  },
  {
    name: 'takes a regex, across a wrap',
    block: { forbid: ['/as an? (AI|model)/i'] },
    input: 'As an\nAI',
    findings: [{ line: 1, code: 'forbid' }],
  },
  {
    name: 'takes a regex on lines',
    block: { forbid: ['/^Note/m'] },
    input: 'a Note\nNote',
    findings: [{ line: 2, code: 'forbid' }],
  },
  {
    name: 'looks in the heading of a section',
    block: { rules: [{ each: "section('A')", forbid: ['draft'] }] },
    input: 'draft\n\n## A (draft)\n\nx',
    findings: [{ line: 3, code: 'forbid' }],
  },
  {
    name: 'tells an occurrence once, however it is reached',
    block: { forbid: ['x'], rules: [{ each: 'sections(/./)', forbid: ['x'] }] },
    input: '# A\n\n## B\n\nx',
    findings: [{ line: 5, code: 'forbid' }],
  },
  {
    name: 'counts each occurrence in a field',
    block: { rules: [{ each: 'a', forbid: ['TBD'] }] },
    input: '---\na: TBD TBD\n---',
    findings: [
      { line: 2, code: 'forbid', path: 'a', says: 'forbidden in a' },
      { line: 2, code: 'forbid', path: 'a' },
    ],
  },
]);

describe('messages', () =>
  messageCases('a.md', [
    {
      block: { forbid: ['bad'] },
      input: 'A long opening that runs on and on, and then a bad word, and then a close that runs on and on too.',
      findings: [
        {
          line: 1,
          code: 'forbid',
          message: '"bad" is forbidden; reword "…on and on, and then a bad word, and then a close…"',
        },
      ],
    },
    {
      block: { forbid: ['bad'] },
      input: 'One.\n\nTwo.\n\nThe bad   end.\n\nFour.\n\nFive and some more words to follow it.',
      findings: [{ line: 5, code: 'forbid', message: '"bad" is forbidden; reword "The bad end."' }],
    },
    {
      block: { forbid: ['bad'] },
      input: 'Twenty-four characters: bad and twenty-three more.',
      findings: [
        {
          line: 1,
          code: 'forbid',
          message: '"bad" is forbidden; reword "Twenty-four characters: bad and twenty-three more."',
        },
      ],
    },
    {
      block: { forbid: ['bad'] },
      input: 'Twenty-five characters,  x bad and twenty-four to come',
      findings: [
        { line: 1, code: 'forbid', message: '"bad" is forbidden; reword "…characters, x bad and twenty-four to…"' },
      ],
    },
    {
      block: { forbid: ['bad'] },
      input: '| a | b | c |\n|-|-|-|\n| left | so bad here | right |',
      findings: [{ line: 3, code: 'forbid', message: '"bad" is forbidden; reword "so bad here"' }],
    },
    {
      block: { each: 'note', forbid: ['bad'] },
      input: '---\nnote: bad, bad\n---\n',
      findings: [
        { line: 2, code: 'forbid', path: 'note', message: '"bad" is forbidden in note; reword "bad, bad"' },
        { line: 2, code: 'forbid', path: 'note', message: '"bad" is forbidden in note; reword "bad, bad"' },
      ],
    },
  ]));

describe('rarer data', () =>
  endings('a.json', [[{ each: 'n', forbid: ['x'] }, { n: 1 }, ['rules on prose need text or a section']]]));

test('each forbidden text has its own fingerprint', () =>
  expectOwnFingerprints(['a b', 'ab', 'a c'].map((text) => [{ forbid: ['/a ?./'] }, text])));
