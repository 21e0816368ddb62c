import { describe, expect, test } from 'vitest';
import { show } from '../../src/model/wording.js';
import { expectHolds } from '../support/expressions.js';
import { Agent, told } from '../support/hooks.js';
import { fileCases, findingsOf } from '../support/memory.js';
import { proofCases } from '../support/mutation.js';
import { Project } from '../support/project.js';

describe('TOML', () => {
  test('is read exactly, with dates as text', () =>
    expectHolds(
      "a.b == 9007199254740993 && f == 1000.1 && h == 255 && d == '2026-01-02T03:04:05Z' && t[].x.y == [1, " +
        "2] && i == 'inf'",
      {
        'a.toml':
          'a.b = 9_007_199_254_740_993\nf = 1_000.1\nh = 0xff\nd = 2026-01-02T03:04:05Z\ni = inf\n[[t]]\n' +
          'x = { y = 1 }\n[[t]]\n[t.x]\ny = 2\n',
      },
    ));
  fileCases('a.toml', [
    {
      name: 'places its fields',
      block: { required: ['t[].id'], enums: { 'l[]': [1] } },
      input: 'l = [\n  1,\n  2, # two\n]\n[[t]]\nid = 1\n[[t]]\n',
      findings: [
        { line: 3, column: 3, endColumn: 4, code: 'enums', path: 'l[1]' },
        { line: 7, code: 'required', path: 't[1].id' },
      ],
    },
    {
      name: 'names a repeated key',
      block: { required: ['a'] },
      input: 'a = 1\na = 2\n',
      findings: [{ line: 2, code: 'parse', says: 'multiple times' }],
    },
    {
      name: 'names bare text',
      block: { required: ['a'] },
      input: 'a = open\n',
      findings: [{ line: 1, code: 'parse', says: 'needs quotes' }],
    },
    {
      name: 'has a depth limit',
      block: { required: ['a'] },
      input: `a = ${'['.repeat(300)}${']'.repeat(300)}`,
      findings: [{ line: 1, code: 'limit' }],
    },
  ]);
});

fileCases('a.jsonc', [
  {
    name: 'JSONC has fields, and its text is its prose',
    block: { enums: { 'l[]': [1] }, forbid: ['TODO'] },
    input: '// TODO\n{ "l": [1, /* ] */ 2,], }',
    findings: [
      { line: 1, code: 'forbid' },
      { line: 2, column: 20, code: 'enums', path: 'l[1]' },
    ],
  },
]);

fileCases('a.ini', [
  {
    name: 'rules on fields cannot apply to text',
    block: { required: ['a'], rules: [{ enums: { b: [1] } }] },
    input: 'a=1',
    findings: [{ line: 1, code: 'parse', says: '"format"' }],
  },
  {
    name: 'an LFS pointer is no content',
    block: { words: { min: 1 } },
    input: 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n',
    findings: [{ line: 1, code: 'parse', says: 'Git LFS' }],
  },
]);

describe('data inside text', () => {
  fileCases('a.json', [
    {
      name: 'sits at its string',
      block: { each: 'json(args)', types: { n: 'integer' } },
      input: { id: 1, args: '{"n": "1"}' },
      findings: [{ line: 3, code: 'types', path: 'args.n' }],
    },
    {
      name: 'that does not parse hides no other',
      block: { each: 'l.map(x => json(x))', required: ['n'] },
      input: { l: ["{'n': 1}", '{}'] },
      findings: [
        { line: 3, code: 'parse', path: 'l[0]', says: 'double quotes' },
        { line: 4, code: 'required', path: 'l[1].n' },
      ],
    },
    {
      name: 'is one finding under types and json()',
      block: { types: { a: 'json' }, assert: 'json(a).n == 1' },
      input: { a: '{"n": ' },
      findings: [{ line: 2, code: 'types', path: 'a', says: 'cut off' }],
    },
    {
      name: 'a dotted key is a path, or that very key',
      block: { nested_required: { 'l[]': ['a.b'] } },
      input: '{"l": [{"a": {"b": 1}}, {"a.b": 1}, {"a": {}}]}',
      findings: [{ line: 1, code: 'required', path: 'l[2].a.b' }],
    },
  ]);
  fileCases('a.md', [
    {
      name: 'has true positions in a fence',
      block: { each: '$body.code[].data', enums: { b: [1] } },
      input: '- x\n\n  ```yml\n  a: 1\n  b: 2\n  ```\n\n```sh\nb: 3\n```\n\n```json\n{"b":\n 1,}\n```',
      findings: [
        { line: 5, column: 3, endColumn: 7, code: 'enums', path: 'code[0].data.b' },
        { line: 14, code: 'parse', path: 'code[2].data', says: 'trailing comma' },
      ],
    },
  ]);
});

test('a JSON answer may be fenced, or be the structured output', () => {
  const agent = new Agent(
    new Project({ 'contract.json': { contract: 1, answer: { format: 'json', enums: { ok: [true] } } } }),
  ).begin();
  const stop = (message) => agent.send({ hook_event_name: 'Stop', last_assistant_message: message });
  expect(stop('```json\n{"ok": false}\n```').reason).toContain('answer:2: error: ok is false');
  expect(told(stop('Done.'))).toEqual(['answer parse']);
  agent.send({ hook_event_name: 'PostToolUse', tool_name: 'StructuredOutput', tool_input: { ok: true } });
  expect(stop('Done.')).toEqual({});
});

test('gitignore leaves out what git would', () => {
  const files = Object.fromEntries(
    ['a.md', 'tmp/a.md', 'd/a.md', 'd/keep.md', 'd/tmp.md', 'e/tmp/a.md'].map((name) => [name, 'TBD']),
  );
  const ignores = { '.gitignore': 'tmp/\r\n', 'd/.gitignore': '*.md\n!keep.md\n' };
  const checked = (gitignore) =>
    findingsOf({ gitignore, files: { '*.md': { forbid: ['TBD'] } } }, { ...files, ...ignores }).map(({ file }) => file);
  expect([checked(true), checked(false).length]).toEqual([['a.md', 'd/keep.md'], 6]);
});

test.each([
  { text: 'a\u00a0b', shown: '"a\\u00a0b"' },
  { text: 'a\u2060\u200db', shown: '"a\\u2060\u200db"' },
  { text: 'a\u200db\u{e0041}', shown: '"a\\u200db\\u{e0041}"' },
  { text: '👩‍💻 ⚠️ 1️⃣', shown: '"👩‍💻 ⚠️ 1️⃣"' },
])('a message shows $shown', ({ text, shown }) => expect(show(text)).toBe(shown));

describe('mutate proves rules', () => {
  const shape = {
    required: ['id'],
    enums: { id: ['a', 'b'] },
    unique: ['id'],
    types: { n: 'number', m: 'number' },
    ranges: { n: { max: 5 } },
    computed: { m: 'n * 2' },
    assert: 'n < m',
  };
  proofCases('a.csv', [
    {
      name: 'on CSV',
      block: { ...shape, allowed: [], count: { min: 1, max: 3 } },
      input: 'id;n;m\na;1;2\nb;2;4\n',
      rules: 11,
    },
    { name: 'with decimal commas', block: { ...shape, decimal: ',' }, input: 'id;n;m\na;1,5;3\nb;2;4\n', rules: 8 },
  ]);
  proofCases('a.toml', [
    {
      name: 'on TOML',
      block: { each: 't', ...shape },
      input: '[[t]]\nid = "a"\nn = 1\nm = 2\n[[t]]\nid = "b"\nn = 2\nm = 4\n',
      rules: 8,
    },
  ]);
  proofCases('a.json', [
    {
      name: 'on JSON in a string',
      block: { each: 'json(s)', ...shape },
      input: { s: '[{"id": "a", "n": 1, "m": 2}, {"id": "b", "n": 2, "m": 4}]' },
      rules: 8,
    },
  ]);
  proofCases('a.md', [
    {
      name: 'on a table',
      block: { each: '$body.rows', ...shape },
      input: '| id | n | m |\n|-|-|-|\n| a | $1 | **2** |\n| b | 2 | 4 |\n',
      rules: 8,
    },
    {
      name: 'on a fence',
      block: { each: '$body.code[0].data', ...shape },
      input: '```yaml\n- { id: a, n: 1, m: 2 }\n- { id: b, n: 2, m: 4 }\n```\n',
      rules: 8,
    },
  ]);
});
