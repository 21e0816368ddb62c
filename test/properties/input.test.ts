import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExact } from '../../src/formats/json/parse-exact.js';
import { parseJson } from '../../src/formats/json/read.js';
import { formatPath, parsePath } from '../../src/model/path.js';
import { findingsOf, mistakesOf } from '../support/memory.js';
import { forAll, textFrom } from '../support/property.js';

const DATA_PIECES = [
  '{',
  '}',
  '[',
  ']',
  '"',
  '"a"',
  ':',
  ': ',
  ',',
  '\n',
  '  ',
  '- ',
  '---\n',
  '1',
  '1e',
  '.5',
  '\\',
  '&a ',
  '*a',
  '<<',
  '!',
  '#',
  '?',
  '|',
  'a',
  'null',
];
const MARKDOWN_PIECES = [
  '# ',
  '## A',
  '\n',
  '\n\n',
  '- ',
  '[x] ',
  '> ',
  '    ',
  '```',
  '`',
  '**',
  'A',
  ':',
  ' ',
  '|',
  '|-|\n',
  '[',
  '](',
  ')',
  '![',
  '<',
  '>',
  '<!--',
  '<code>',
  '<a href=x>',
  '</a>',
  '&amp;',
  '\\',
  'https://a.example',
  '===',
  '\t',
];
const EXPRESSION_PIECES = [
  'a',
  'l',
  'o',
  't',
  '$',
  '$prev',
  '.',
  '?.',
  '[]',
  '.*',
  '[',
  ']',
  '(',
  ')',
  '{',
  '}',
  ',',
  ':',
  '?',
  '??',
  ' in ',
  '==',
  '+',
  '-',
  '*',
  '/',
  '**',
  '!',
  '0',
  '1.5',
  "'x'",
  'x => ',
  'has(',
  'sum(',
  '.map(',
  '.length',
  'read(',
  'section(',
];

function expectPlaced(findings, text) {
  const lineCount = text.split(/\r\n|\r|\n/).length;
  for (const { line, column } of findings)
    expect([line >= 1, line <= lineCount, column >= 1]).toEqual([true, true, true]);
}

test.each(['a.json', 'a.jsonl', 'a.yaml', 'a.md'])('any text in %s gives findings, never an exception', (name) => {
  forAll(textFrom(DATA_PIECES), (text) => {
    expectPlaced(
      findingsOf({ files: { [name]: { required: ['a.b'], types: { '*': 'uuid' } } } }, { [name]: text }),
      text,
    );
  });
});

test('any Markdown can be read whole, and each forbidden word is found where it is', () => {
  const block = { forbid: ['A'], sections: ['A'], urls: { min: 9 }, links: true, assert: "text($body) != ''" };
  forAll(textFrom(MARKDOWN_PIECES), (text) => {
    fc.pre(!text.includes('\0'));
    const findings = findingsOf({ files: { 'a.md': block } }, { 'a.md': text });
    expectPlaced(findings, text);
    const lines = text.replace(/^\ufeff/, '').split(/\r\n|\r|\n/);
    for (const { line, column } of findings.filter(({ code }) => code === 'forbid'))
      expect(lines[line - 1][column - 1]).toBe('A');
  });
});

test('any expression is refused at its line, or evaluated', () => {
  forAll(textFrom(EXPRESSION_PIECES, 8), (assert) => {
    const files = {
      'contract.json': { 'a.json': { assert } },
      'a.json': { a: 2, l: [1, { a: null }], o: { a: 1 }, t: 'x' },
    };
    for (const mistake of mistakesOf(files)) expect(mistake).toMatch(/^contract\.json:3:5: error: /);
  });
});

test('the quick JSON path finds the duplicate keys that the full parse finds', () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('1', '"a:"', '"\\\\"', '"\\":"'),
      tie('object'),
      fc.array(tie('json'), { maxLength: 3 }).map((items) => `[${items}]`),
    ),
    object: fc
      .array(fc.tuple(fc.constantFrom('"a"', '"\\u0061"', '"b"', '":"', '"__proto__"'), tie('json')), { maxLength: 3 })
      .map((pairs) => `{${pairs.map((pair) => pair.join(':'))}}`),
  }));
  forAll(json, (text) => expect(parseJson(text, 200).duplicates).toEqual(parseExact(text, {}).duplicates));
});

test('reformatting JSON changes only positions', () => {
  const contract = {
    files: { 'a.json': { types: { '*': 'string' }, required: ['a.b'], rules: [{ each: '$', unique: ['$'] }] } },
  };
  const essence = (text) =>
    findingsOf(contract, { 'a.json': text })
      .map(({ code, path }) => `${code} ${path}`)
      .sort();
  forAll(fc.jsonValue({ maxDepth: 2 }), (data) =>
    expect(essence(JSON.stringify(data, null, '\t'))).toEqual(essence(JSON.stringify(data))),
  );
});

test('the path of a finding can be pasted into a contract', () => {
  forAll(
    fc.array(fc.oneof(fc.nat(), fc.string(), fc.constantFrom('*', '$', '$a', 'a.b')), { minLength: 1 }),
    (keys) => {
      expect(parsePath(formatPath(keys))).toEqual(keys);
    },
  );
});
