import { describe, expect, test } from 'vitest';
import { expectHolds } from '../support/expressions.js';
import { fileCases, findingsOf } from '../support/memory.js';

const NEEDS_A = { required: ['a'] };
const unreadable = (rows) => rows.map(([text, finding]) => [finding, NEEDS_A, text, [finding]]);

// biome-ignore format: one case a line
describe('JSON that does not parse', () => fileCases('a.json', unreadable([
  [' \n', '1 parse | the file is empty'],
  ['{\n"a": [1,\n', '2 parse | cut off'],
  ['{\n"a": "one tw', '2 parse | is cut off'],
  ['{"a": tru', '1 parse | cut off before'],
  ['{"a": {}\n', '1 parse | close every bracket'],
  ['\n```json\n{}\n```', '2 parse | code fence'],
  ['Here it is:\n```json\n{}\n```', '1 parse | starts with "Here it is:", which is not JSON; remove that text and the code fence'],
  ['{}\nHope that helps!', '2 parse | "Hope that helps!" follows the end'],
  ['{}\n{}', '2 parse | a second value'],
  ['{"a": [1,\n]}', '1 parse | trailing comma'],
  ['{\n// note\n"a": 1}', '2 parse | no comment'],
  ['{"a": 1\n"b": 2}', '2 parse | expected a comma'],
  ["{'a': 1}", '1 parse | straight double quotes'],
  ['{a: 1}', '1 parse | the key a needs double quotes'],
  ['{"a": [1, 2}', '1 parse | expected "]" here'],
  ['{"a": None}', '1 parse | write null'],
  ['{"a": .5}', '1 parse | not a JSON number'],
  ['{"a": "x\ny"}', '1 parse | not closed on its line'],
  ['{"a": "C:\\dir"}', '1 parse | write a backslash as'],
  ['{"a":\u00a01}', '1 parse | U+00A0'],
  ['{"a": 1,\n"o": {"b": 1, "b": 2},\n"a": 3}', '2 parse | keys "b" (twice on line 2) and "a" (lines 1 and 3)'],
  [Buffer.from('{\n"a": "naïve"}', 'latin1'), '2 parse | not valid UTF-8: it looks like Windows-1252'],
  [Buffer.from('{"a": 1}', 'utf16le'), '1 parse | UTF-16 without a byte order mark'],
  [Buffer.from([0xff, 0xfe, 0, 0, 0x31, 0, 0, 0]), '1 parse | UTF-32'],
  [Buffer.from([0x89, 0x50, 0x4e, 0, 0, 1]), '1 parse | binary'],
])));

// biome-ignore format: one case a line
describe('YAML that does not parse', () => fileCases('a.yaml', unreadable([
  ['# nothing\n', '1 parse | the file is empty'],
  ['```yaml\na: 1\n```\n', '1 parse | code fence'],
  ['a: 1\nb: "one tw', '2 parse | cut off'],
  ['a: 1\nb: note: this\n', '2 parse | needs quotes'],
  ['a:\n\tb: 1\n', '2 parse | indent with spaces'],
  ['a: 1\nb: 2\na: 3\n', '3 parse | "a" (lines 1 and 3)'],
  ['a:\u00a01\nb: 2\n', '1 parse | no-break space'],
  ['a: *bold*\n', '1 parse | names no anchor'],
  ['a: {{ name }}\n', '1 parse | a key must be text'],
  ['a:\n  <<: 1\n', '2 parse | merges a map'],
])));

// biome-ignore format: one case a line
describe('Markdown', () => fileCases('a.md', [
  ...unreadable([
    ['---\na: 1\n\n# Title', '1 parse | unclosed'],
    ['---\nb: 1\nb: 2\n---\n', '3 parse | lines 2 and 3'],
    ['```markdown\n---\na: 1\n---\n```', '1 parse | code fence'],
  ]),
  ['puts a missing field on line 1, and a field on its own', { required: ['a', 'o.x'] }, '---\n# note\nb: 1\no: {}\n---\n', ['1 required a | to the frontmatter', '4 required o.x']],
  ['reads an opening rule as a rule', { forbid: ['TBD'] }, '---\n\n# Title\n\nTBD\n\n---\n', ['5 forbid']],
  ['reads frontmatter that starts with a blank line', NEEDS_A, '---\n\na: 1\n---\n', []],
  ['names frontmatter that ran on to a rule', NEEDS_A, '---\na: 1\n\n# Title\n\nSome text\n\n---\n', ['1 parse | unclosed']],
  ['names frontmatter that starts too late', NEEDS_A, '\n---\na: 1\n---\n', ['1 required a | very first line']],
  ['takes empty frontmatter', NEEDS_A, '---\n---\n', ['1 required a']],
  ['checks the body of a file whose frontmatter is a list', { ...NEEDS_A, words: { min: 1 } }, '---\n- x\n---\n', ['1 types | the frontmatter is a list', '1 words']],
]));

// biome-ignore format: one case a line
describe('rows', () => {
  fileCases('a.jsonl', [
    ['run the whole entry, when included', { when: { k: 1 }, required: ['a'] }, '{"k": 1}\n\n{"k": 2}\n{"k": 1}', ['1 required [0].a', '4 required [2].a']],
    ['are not hidden by a bad one', NEEDS_A, '{"a":\n{"a": 1, "a": 2}\n{}\n', ['1 parse [0] | the row is cut off', '2 parse [1] | twice on line 2', '3 required [2].a']],
    ['are not compared with a bad neighbour', { computed: { n: '($prev?.n ?? 0) + 1' } }, '{"n": 1}\n{"n"\n{"n": 3}\n{"n": 5}', ['2 parse [1]', '4 computed [3].n']],
    ['see each other in $root', { references: [{ from: 'to', to: '$root[].id' }], acyclic: { nodes: '$root', id: 'id', edges: 'to' } }, '{"id": 1, "to": 1}\n{"id": 2, "to": 3}', ['1 acyclic [0].to', '2 references [1].to']],
    ['do not pass for being null', NEEDS_A, '{"a": 1}\nnull', ['2 types [1]']],
    ['can be counted', { rules: [{ where: 'k == 1', count: { max: 1 } }] }, '{"k": 1}\n{"k": 2}\n{"k": 1}', ['1 count | there are 2 records where `k == 1`']],
    ...unreadable([['\n', '1 parse | empty'], ['{\n  "a": 1\n}\n', '1 parse | one JSON value spread over several lines']]),
  ]);
  fileCases('a.yml', [
    ['come from several YAML documents', { ...NEEDS_A, unique: ['a'] }, 'a: 1\n---\nb: [\n---\nb: 1\n---\na: 1\n---\n', ['4 parse [1]', '5 required [2].a', '7 unique [3].a']],
    ['may be just one', { unique: ['a'] }, '---\na: 1\n', []],
  ]);
});

describe('values', () => {
  test('JSON numbers are the decimals written', () =>
    expectHolds('a - b == 1 && c * 1e400 == 1 && d != 0.1 && e == 0', {
      'a.json':
        '{"a": 12345678901234567891, "b": 12345678901234567890, "c": 1e-400, "d": 0.10000000000000000001, "e": -0e9}',
    }));
  test('YAML is 1.2', () =>
    expectHolds(
      "l == ['no', '2026-01-02', '1:30', 255, 8, 0.1, '.inf', null, true, '1', 12345678901234567891] && $['1.0'] == 1",
      {
        'a.yaml':
          '%YAML 1.1\n---\nl: [no, 2026-01-02, "1:30", 0xff, 0o10, 0.10, .inf, ~, True, !!str 1, 12345678901234567891]\n1.0: 1\n',
      },
    ));
  test('YAML merges, the first source first', () =>
    expectHolds('c == {x: 1, y: 3, z: 2}', {
      'a.yaml': 'a: &a {x: 1, y: 1}\nb: &b {x: 2, z: 2}\nc: {<<: [*a, *b], y: 3}\n',
    }));
  test.each(['a.json', 'a.yaml'])('__proto__ is an ordinary key in %s', (name) =>
    expectHolds("keys($) == ['__proto__', 'n'] && __proto__.x == 1 && !has(x)", {
      [name]: '{"__proto__": {"x": 1}, "n": 1e99}',
    }),
  );
  test('text has no markup', () =>
    expectHolds("$body.words == 4 && $body.children == [] && $body.urls == ['https://a.example'] && $ == {}", {
      'a.log': '---\n# one <two>\n\n    three `four` https://a.example\n',
    }));
});

// biome-ignore format: one case a line
describe('formats', () => {
  fileCases('A.JSON', [['go by the extension in any case', NEEDS_A, '{}', ['1 required a']]]);
  fileCases('a.csv', [
    ['keep some extensions for later', { words: { min: 1 } }, 'a', ['1 parse | kept for a later reader']],
    ['can be set', { format: 'json', ...NEEDS_A }, '{}', ['1 required a']],
  ]);
  fileCases('a.json', [['hold for read too', { assert: "read('b.log')[0].n == 1" }, {}, [], { files: { 'b.log': '{"n": 1}' }, top: { files: { 'a.json': { assert: "read('b.log')[0].n == 1" }, '*.log': { format: 'jsonl' } } } }]]);
});

describe('positions', () => {
  const SAVED_AS = {
    plain: (text) => text,
    'BOM and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    CR: (text) => text.replaceAll('\n', '\r'),
    'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  };
  const inList = { enums: { 'l[].b': [0] } };
  const forbidden = { forbid: ['X'] };
  const CASES = [
    ['a.json', inList, '{"s": "é}\\"", "l": [\n\t{"a": [[]], "b": 1}]}', '2:14'],
    ['a.jsonl', inList, '{}\n {"l": [{"b": 1}]}', '2:10'],
    ['a.yaml', inList, 'l:\n  - a: é\n    b: 1\n', '3:5'],
    ['a.md', inList, '---\nl:\n  - { b: 1 }\n---\n', '3:7'],
    ['a.md', forbidden, '---\na: X\n---\n> - a\n>   **b** [c](X "X") &amp; \\* `X` X', '5:35'],
    ['a.md', forbidden, '| a | b |\n|---|---|\n| a\\|a | a X |', '3:12'],
    ['a.md', forbidden, '- [x] X', '1:7'],
    ['a.md', forbidden, '<https://a.example> X', '1:21'],
    ['a.md', forbidden, '## é X ##', '1:6'],
    ['a.md', forbidden, '<div title="X">\n  a X\n</div>', '2:5'],
    ['a.txt', forbidden, 'a\n\n  é X', '3:5'],
  ];
  describe.each(Object.entries(SAVED_AS))('saved as %s', (_, save) => {
    test.each(CASES)('%s, case %#', (name, block, text, position) => {
      const findings = findingsOf({ files: { [name]: block } }, { [name]: save(text) });
      expect(findings.map(({ line, column }) => `${line}:${column}`)).toEqual([position]);
    });
  });
});
