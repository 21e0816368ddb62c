import { describe, expect, test } from 'vitest';
import { expectHolds } from '../support/expressions.js';
import { fileCases, findingsOf } from '../support/memory.js';

const NEEDS_A = { required: ['a'] };
const unreadable = (rows) =>
  rows.map(({ input, finding }) => ({ name: finding.says ?? input, block: NEEDS_A, input, findings: [finding] }));

describe('JSON that does not parse', () =>
  fileCases(
    'a.json',
    unreadable([
      { input: ' \n', finding: { line: 1, code: 'parse', says: 'the file is empty' } },
      { input: '{\n"a": [1,\n', finding: { line: 2, code: 'parse', says: 'cut off' } },
      { input: '{\n"a": "one tw', finding: { line: 2, code: 'parse', says: 'is cut off' } },
      { input: '{"a": tru', finding: { line: 1, code: 'parse', says: 'cut off before' } },
      { input: '{"a": {}\n', finding: { line: 1, code: 'parse', says: 'close every bracket' } },
      { input: '\n```json\n{}\n```', finding: { line: 2, code: 'parse', says: 'code fence' } },
      {
        input: 'Here it is:\n```json\n{}\n```',
        finding: {
          line: 1,
          code: 'parse',
          says: 'starts with "Here it is:", which is not JSON; remove that text and the code fence',
        },
      },
      {
        input: '{}\nHope that helps!',
        finding: { line: 2, code: 'parse', says: '"Hope that helps!" follows the end' },
      },
      { input: '{}\n{}', finding: { line: 2, code: 'parse', says: 'a second value' } },
      { input: '{"a": [1,\n]}', finding: { line: 1, code: 'parse', says: 'trailing comma' } },
      { input: '{\n// note\n"a": 1}', finding: { line: 2, code: 'parse', says: 'no comment' } },
      { input: '{"a": 1\n"b": 2}', finding: { line: 2, code: 'parse', says: 'expected a comma' } },
      { input: "{'a': 1}", finding: { line: 1, code: 'parse', says: 'straight double quotes' } },
      { input: '{a: 1}', finding: { line: 1, code: 'parse', says: 'the key a needs double quotes' } },
      { input: '{"a": [1, 2}', finding: { line: 1, code: 'parse', says: 'expected "]" here' } },
      { input: '{"a": None}', finding: { line: 1, code: 'parse', says: 'write null' } },
      { input: '{"a": .5}', finding: { line: 1, code: 'parse', says: 'not a JSON number' } },
      { input: '{"a": "x\ny"}', finding: { line: 1, code: 'parse', says: 'not closed on its line' } },
      { input: '{"a": "C:\\dir"}', finding: { line: 1, code: 'parse', says: 'write a backslash as' } },
      { input: '{"a":\u00a01}', finding: { line: 1, code: 'parse', says: 'U+00A0' } },
      {
        input: '{"a": 1,\n"o": {"b": 1, "b": 2},\n"a": 3}',
        finding: { line: 2, code: 'parse', says: 'keys "b" (twice on line 2) and "a" (lines 1 and 3)' },
      },
      {
        input: Buffer.from('{\n"a": "naïve"}', 'latin1'),
        finding: { line: 2, code: 'parse', says: 'as in encoding: windows-1252' },
      },
      {
        input: Buffer.from('{"a": 1}', 'utf16le'),
        finding: { line: 1, code: 'parse', says: 'UTF-16 with no byte order mark' },
      },
      { input: Buffer.from([0xff, 0xfe, 0, 0, 0x31, 0, 0, 0]), finding: { line: 1, code: 'parse', says: 'UTF-32' } },
      { input: Buffer.from([0x89, 0x50, 0x4e, 0, 0, 1]), finding: { line: 1, code: 'parse', says: 'binary' } },
    ]),
  ));

describe('YAML that does not parse', () =>
  fileCases(
    'a.yaml',
    unreadable([
      { input: '# nothing\n', finding: { line: 1, code: 'parse', says: 'the file is empty' } },
      { input: '```yaml\na: 1\n```\n', finding: { line: 1, code: 'parse', says: 'code fence' } },
      { input: 'a: 1\nb: "one tw', finding: { line: 2, code: 'parse', says: 'cut off' } },
      { input: 'a: 1\nb: note: this\n', finding: { line: 2, code: 'parse', says: 'needs quotes' } },
      { input: 'a:\n\tb: 1\n', finding: { line: 2, code: 'parse', says: 'indent with spaces' } },
      { input: 'a: 1\nb: 2\na: 3\n', finding: { line: 3, code: 'parse', says: '"a" (lines 1 and 3)' } },
      { input: 'a:\u00a01\nb: 2\n', finding: { line: 1, code: 'parse', says: 'no-break space' } },
      { input: 'a: *bold*\n', finding: { line: 1, code: 'parse', says: 'names no anchor' } },
      { input: 'a: {{ name }}\n', finding: { line: 1, code: 'parse', says: 'a key must be text' } },
      { input: 'a:\n  <<: 1\n', finding: { line: 2, code: 'parse', says: 'merges a map' } },
    ]),
  ));

describe('Markdown', () =>
  fileCases('a.md', [
    ...unreadable([
      { input: '---\na: 1\n\n# Title', finding: { line: 1, code: 'parse', says: 'unclosed' } },
      { input: '---\nb: 1\nb: 2\n---\n', finding: { line: 3, code: 'parse', says: 'lines 2 and 3' } },
      { input: '```markdown\n---\na: 1\n---\n```', finding: { line: 1, code: 'parse', says: 'code fence' } },
    ]),
    {
      name: 'puts a missing field on line 1, and a field on its own',
      block: { required: ['a', 'o.x'] },
      input: '---\n# note\nb: 1\no: {}\n---\n',
      findings: [
        { line: 1, code: 'required', path: 'a', says: 'to the frontmatter' },
        { line: 4, code: 'required', path: 'o.x' },
      ],
    },
    {
      name: 'reads an opening rule as a rule',
      block: { forbid: ['TBD'] },
      input: '---\n\n# Title\n\nTBD\n\n---\n',
      findings: [{ line: 5, code: 'forbid' }],
    },
    {
      name: 'reads frontmatter that starts with a blank line',
      block: NEEDS_A,
      input: '---\n\na: 1\n---\n',
      findings: [],
    },
    {
      name: 'names frontmatter that ran on to a rule',
      block: NEEDS_A,
      input: '---\na: 1\n\n# Title\n\nSome text\n\n---\n',
      findings: [{ line: 1, code: 'parse', says: 'unclosed' }],
    },
    {
      name: 'names frontmatter that starts too late',
      block: NEEDS_A,
      input: '\n---\na: 1\n---\n',
      findings: [{ line: 1, code: 'required', path: 'a', says: 'very first line' }],
    },
    {
      name: 'takes empty frontmatter',
      block: NEEDS_A,
      input: '---\n---\n',
      findings: [{ line: 1, code: 'required', path: 'a' }],
    },
    {
      name: 'checks the body of a file whose frontmatter is a list',
      block: { ...NEEDS_A, words: { min: 1 } },
      input: '---\n- x\n---\n',
      findings: [
        { line: 1, code: 'types', says: 'the frontmatter is a list' },
        { line: 1, code: 'words' },
      ],
    },
  ]));

describe('rows', () => {
  fileCases('a.jsonl', [
    {
      name: 'run the whole entry, when included',
      block: { when: { k: 1 }, required: ['a'] },
      input: '{"k": 1}\n\n{"k": 2}\n{"k": 1}',
      findings: [
        { line: 1, code: 'required', path: '[0].a' },
        { line: 4, code: 'required', path: '[2].a' },
      ],
    },
    {
      name: 'are not hidden by a bad one',
      block: NEEDS_A,
      input: '{"a":\n{"a": 1, "a": 2}\n{}\n',
      findings: [
        { line: 1, code: 'parse', path: '[0]', says: 'the row is cut off' },
        { line: 2, code: 'parse', path: '[1]', says: 'twice on line 2' },
        { line: 3, code: 'required', path: '[2].a' },
      ],
    },
    {
      name: 'are not compared with a bad neighbour',
      block: { computed: { n: '($prev?.n ?? 0) + 1' } },
      input: '{"n": 1}\n{"n"\n{"n": 3}\n{"n": 5}',
      findings: [
        { line: 2, code: 'parse', path: '[1]' },
        { line: 4, code: 'computed', path: '[3].n' },
      ],
    },
    {
      name: 'see each other in $root',
      block: { references: [{ from: 'to', to: '$root[].id' }], acyclic: { nodes: '$root', id: 'id', edges: 'to' } },
      input: '{"id": 1, "to": 1}\n{"id": 2, "to": 3}',
      findings: [
        { line: 1, code: 'acyclic', path: '[0].to' },
        { line: 2, code: 'references', path: '[1].to' },
      ],
    },
    {
      name: 'do not pass for being null',
      block: NEEDS_A,
      input: '{"a": 1}\nnull',
      findings: [{ line: 2, code: 'types', path: '[1]' }],
    },
    {
      name: 'can be counted',
      block: { rules: [{ where: 'k == 1', count: { max: 1 } }] },
      input: '{"k": 1}\n{"k": 2}\n{"k": 1}',
      findings: [{ line: 1, code: 'count', says: 'there are 2 records where `k == 1`' }],
    },
    ...unreadable([
      { input: '\n', finding: { line: 1, code: 'parse', says: 'empty' } },
      {
        input: '{\n  "a": 1\n}\n',
        finding: { line: 1, code: 'parse', says: 'one JSON value spread over several lines' },
      },
    ]),
  ]);
  fileCases('a.yml', [
    {
      name: 'come from several YAML documents',
      block: { ...NEEDS_A, unique: ['a'] },
      input: 'a: 1\n---\nb: [\n---\nb: 1\n---\na: 1\n---\n',
      findings: [
        { line: 4, code: 'parse', path: '[1]' },
        { line: 5, code: 'required', path: '[2].a' },
        { line: 7, code: 'unique', path: '[3].a' },
      ],
    },
    { name: 'may be just one', block: { unique: ['a'] }, input: '---\na: 1\n', findings: [] },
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
          '%YAML 1.1\n---\nl: [no, 2026-01-02, "1:30", 0xff, 0o10, 0.10, .inf, ~, True, !!str 1, ' +
          '12345678901234567891]\n1.0: 1\n',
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

describe('formats', () => {
  fileCases('A.JSON', [
    {
      name: 'go by the extension in any case',
      block: NEEDS_A,
      input: '{}',
      findings: [{ line: 1, code: 'required', path: 'a' }],
    },
  ]);
  fileCases('a.xml', [
    {
      name: 'can be set',
      block: { format: 'json', ...NEEDS_A },
      input: '{}',
      findings: [{ line: 1, code: 'required', path: 'a' }],
    },
  ]);
  fileCases('a.json', [
    {
      name: 'hold for read too',
      block: { assert: "read('b.log')[0].n == 1" },
      input: {},
      findings: [],
      files: { 'b.log': '{"n": 1}' },
      top: { files: { 'a.json': { assert: "read('b.log')[0].n == 1" }, '*.log': { format: 'jsonl' } } },
    },
  ]);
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
    { name: 'a.json', block: inList, text: '{"s": "é}\\"", "l": [\n\t{"a": [[]], "b": 1}]}', position: '2:14' },
    { name: 'a.jsonl', block: inList, text: '{}\n {"l": [{"b": 1}]}', position: '2:10' },
    { name: 'a.yaml', block: inList, text: 'l:\n  - a: é\n    b: 1\n', position: '3:5' },
    { name: 'a.md', block: inList, text: '---\nl:\n  - { b: 1 }\n---\n', position: '3:7' },
    {
      name: 'a.md',
      block: forbidden,
      text: '---\na: X\n---\n> - a\n>   **b** [c](X "X") &amp; \\* `X` X',
      position: '5:35',
    },
    { name: 'a.md', block: forbidden, text: '| a | b |\n|---|---|\n| a\\|a | a X |', position: '3:12' },
    { name: 'a.md', block: forbidden, text: '- [x] X', position: '1:7' },
    { name: 'a.md', block: forbidden, text: '<https://a.example> X', position: '1:21' },
    { name: 'a.md', block: forbidden, text: '## é X ##', position: '1:6' },
    { name: 'a.md', block: forbidden, text: '<div title="X">\n  a X\n</div>', position: '2:5' },
    { name: 'a.txt', block: forbidden, text: 'a\n\n  é X', position: '3:5' },
  ];
  describe.each(Object.entries(SAVED_AS))('saved as %s', (_, save) => {
    test.each(CASES)('$name, case %#', ({ name, block, text, position }) => {
      const findings = findingsOf({ files: { [name]: block } }, { [name]: save(text) });
      expect(findings.map(({ line, column }) => `${line}:${column}`)).toEqual([position]);
    });
  });
});
