import { describe, test } from 'vitest';
import { expectOwnFingerprints, messageCases } from '../support/findings.js';
import { provenRules } from '../support/mutation.js';

describe('messages', () => {
  messageCases('a.json', [
    {
      block: { each: 'l[]', where: 'n > 1', count: { min: 2, max: 2 } },
      input: { l: [{ n: 1 }, { n: 2 }] },
      findings: [
        {
          line: 2,
          code: 'count',
          path: 'l',
          message: '`l[]` gives 1 element where `n > 1`; it must have exactly 2, so add 1',
        },
      ],
    },
    {
      block: { each: 'l[].n', count: { min: 4 } },
      input: { l: [{ n: 1 }, {}, {}] },
      findings: [
        { line: 2, code: 'count', path: 'l', message: '`l[].n` gives 1 element; it must have at least 4, so add 3' },
        { line: 6, code: 'unevaluable', path: 'l[1].n', message: 'l[1].n is missing, so `l[].n` cannot be evaluated' },
        { line: 7, code: 'unevaluable', path: 'l[2].n', message: 'l[2].n is missing, so `l[].n` cannot be evaluated' },
      ],
    },
    {
      block: { each: 'l[].n', count: { min: 3 } },
      input: { l: [{ n: 1 }, {}, {}] },
      findings: [
        { line: 6, code: 'unevaluable', path: 'l[1].n', message: 'l[1].n is missing, so `l[].n` cannot be evaluated' },
        { line: 7, code: 'unevaluable', path: 'l[2].n', message: 'l[2].n is missing, so `l[].n` cannot be evaluated' },
      ],
    },
    {
      block: { each: '[1, 2]', count: { max: 1 } },
      input: {},
      findings: [{ line: 1, code: 'count', message: '`[1, 2]` gives 2 elements; it must have at most 1, so remove 1' }],
    },
  ]);

  messageCases('a.md', [
    {
      block: {
        each: "section('Top')",
        sections: ['A'],
        rules: [
          { each: 'items', count: { min: 1 } },
          { each: 'children.filter(c => false)', count: { min: 1 } },
        ],
      },
      input: '<!--\n# A\n-->\n\n# Top\n\nx',
      findings: [
        {
          line: 5,
          code: 'count',
          path: 'items',
          message: '`items` gives 0 elements; it must have at least 1, so add 1',
        },
        {
          line: 5,
          code: 'count',
          path: 'children',
          message: '`children.filter(c => false)` gives 0 elements; it must have at least 1, so add 1',
        },
        {
          line: 5,
          code: 'sections',
          message: 'section "A" is missing from section "Top"; add that heading and its content',
        },
      ],
    },
    {
      block: { each: "sections('None')", count: { min: 1 } },
      input: 'x',
      findings: [
        { line: 1, code: 'count', message: "`sections('None')` gives 0 elements; it must have at least 1, so add 1" },
      ],
    },
  ]);

  messageCases('a.jsonl', [
    {
      block: { count: { min: 3 } },
      input: '{}\n{\n',
      findings: [
        { line: 1, code: 'count', message: 'there is 1 record; it must have at least 3, so add 2' },
        {
          line: 2,
          code: 'parse',
          path: '[1]',
          message: 'the row is cut off before its JSON ends; write the rest, and close every bracket',
        },
      ],
    },
    {
      block: { where: 'on', count: { max: 1 } },
      input: '{"on": true}\n{"on": true}\n',
      findings: [
        { line: 1, code: 'count', message: 'there are 2 records where `on`; it must have at most 1, so remove 1' },
      ],
    },
  ]);
});

test('each count has its own fingerprint', () =>
  expectOwnFingerprints(['a', 'b'].map((each) => [{ each, count: { min: 1 } }, '---\na: []\nb: []\n---'])));

provenRules([
  [{ each: 'l[]', count: { min: 2 } }, 'a.json', { l: [1, 2] }, ['count l[] min 2'], []],
  [{ count: { min: 2, max: 3 } }, 'a.jsonl', '{}\n{}\n', ['count rows min 2', 'count rows max 3'], []],
  [{ count: { min: 1, max: 1 } }, 'a.jsonl', '{}\n', ['count rows min 1', 'count rows max 1'], ['count rows min 1']],
]);
