// Each quick path must give what the thorough one gives.

import { createRequire } from 'node:module';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { matchesFormat } from '../../src/directives/shape/text-formats.js';
import { jsonLocator } from '../../src/formats/json/locate.js';
import { parseExact } from '../../src/formats/json/parse-exact.js';
import { parseJson } from '../../src/formats/json/read.js';
import { readFlatYaml } from '../../src/formats/yaml/flat.js';
import { fullYamlContent } from '../../src/formats/yaml/read.js';
import { DEFAULT_LIMITS } from '../../src/model/limits.js';
import { forAll, textFrom } from '../support/property.js';

const pick = (...choices) => fc.constantFrom(...choices);

test('flat YAML is read as the full parser reads it', () => {
  const odd = textFrom(
    [
      'a',
      '1',
      '0',
      '.',
      'e',
      'x',
      'o',
      '-',
      ':',
      ' ',
      '#',
      '"',
      "'",
      '[',
      ']',
      ',',
      '_',
      'true',
      'Null',
      '\\',
      'é',
      '&',
      '%',
      '\u00a0',
      '\u3000',
    ],
    5,
  );
  const value = fc.oneof(odd, pick('word', '"a: b"', "'x'", '12', '1.50', '[]', '[a, 1, null]', '2026-01-02', 'false'));
  const line = fc.oneof(
    fc
      .tuple(pick('a', 'b', 'c-d', 'null', 'constructor'), pick(': ', ': ', ':  ', ':'), value)
      .map((parts) => parts.join('')),
    fc
      .tuple(pick('l:', 'm: '), fc.array(fc.tuple(pick('\n- ', '\n- ', '\n  - '), value), { maxLength: 2 }))
      .map((parts) => parts.flat(2).join('')),
  );
  let taken = 0;
  forAll(
    pick('', '---\n'),
    fc.array(line, { maxLength: 3 }),
    pick('\n', '\n\n', ' \n'),
    pick('', '\n'),
    (start, lines, gap, end) => {
      const text = start + lines.join(gap) + end;
      const flat = readFlatYaml(text, start.length);
      if (!flat) return;
      taken++;
      const full = fullYamlContent(text, DEFAULT_LIMITS);
      expect(flat.data).toEqual(full.data);
      const ways = [
        [],
        ['none'],
        ...Object.keys(full.data).flatMap((key) => [[key], [key, 0], [key, 1], [key, 9], [key, 'x']]),
      ];
      expect(ways.map(flat.locate)).toEqual(ways.map(full.locate));
    },
  );
  expect(taken).toBeGreaterThan(20);
});

test('flat YAML ends after a wide space, which is part of its last value', () => {
  const text = 'l:\n- a\u3000\n';
  expect([readFlatYaml(text, 0), fullYamlContent(text, DEFAULT_LIMITS)].map(({ locate }) => locate([]).end)).toEqual([
    7, 7,
  ]);
});

test('the stand-ins for markdown-it’s helpers answer as the originals do', () => {
  const require = createRequire(import.meta.url);
  const fromMarkdownIt = createRequire(require.resolve('markdown-it'));
  const [ours, theirs] = [require('../../scripts/stand-ins/uc.micro.cjs'), fromMarkdownIt('uc.micro')];
  const characters = Array.from({ length: 0x3100 }, (_, code) => String.fromCodePoint(code));
  // Node may know a later Unicode than the package does, and so class characters that were unassigned then.
  const recent = /[\u1b4e\u1b4f\u1b7f\u20c1\u2427-\u2429\u2b96]/;
  for (const name of ['P', 'S']) {
    const differs = (character) => ours[name].test(character) !== theirs[name].test(character);
    expect(characters.filter((character) => differs(character) && !recent.test(character))).toEqual([]);
  }
  const text = '&copy; &amp &#35; &nope;';
  for (const name of ['decodeHTML', 'decodeHTMLStrict'])
    expect(require('../../scripts/stand-ins/entities.cjs')[name](text)).toBe(fromMarkdownIt('entities')[name](text));
});

test('a field of JSON is found where jsonc-parser finds it', () => {
  forAll(fc.jsonValue({ maxDepth: 3 }), pick('', '\t', ' /* "}] */ ', '//[\n'), (data, indent) => {
    const text = JSON.stringify(data, null, indent);
    const locate = jsonLocator(text);
    const visit = (node, keys) => {
      const start = (node.parent?.type === 'property' ? node.parent : node).offset;
      expect(locate(keys)).toEqual({ start, valueStart: node.offset, end: node.offset + node.length });
      for (const [index, child] of (node.children ?? []).entries()) {
        if (node.type === 'array') visit(child, [...keys, index]);
        else visit(child.children[1], [...keys, child.children[0].value]);
      }
    };
    visit(parseTree(text), []);
  });
});

test('JSON is read as the exact parser reads it', () => {
  const number = fc.constantFrom(
    '1',
    '-2.5',
    '1e3',
    '1E400',
    '0.30000000000000004',
    '0.10000000000000001',
    '-12345678901234567890',
  );
  const text = fc.constantFrom('"a"', '"b"', '"a\\": 1"', '" :"', '"\\u0061"');
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(number, text),
      fc.array(tie('json'), { maxLength: 3 }).map((items) => `[${items}]`),
      fc
        .array(fc.tuple(text, fc.constantFrom(':', ' : ', '\n:\t'), tie('json')), { maxLength: 3 })
        .map((members) => `{${members.map((parts) => parts.join(''))}}`),
    ),
  }));
  forAll(fc.array(json, { minLength: 10 }), (texts) => {
    for (const each of texts) expect(parseJson(each, 200)).toEqual(parseExact(each, {}));
  });
});

test('a URL is a `uri` exactly if the full regex says so', () => {
  const rest = textFrom(['a', '1', '.', '-', '_', '~', '/', '?', '=', '&', '#', '%', ':', '@', ' ', 'é', '\n'], 8);
  forAll(pick('http://', 'https://a', 'https:/'), rest, (start, end) => {
    expect(matchesFormat('uri', start + end)).toBe(fullFormats.uri(start + end));
  });
});
