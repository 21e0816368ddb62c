// Each quick path must give what the thorough one gives.
import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { jsonLocator } from '../../src/documents/json/locate.js';
import { readFlatYaml } from '../../src/documents/yaml/flat.js';
import { fullYamlContent } from '../../src/documents/yaml/read.js';
import { Glob } from '../../src/model/glob.js';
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

test('a glob matches what picomatch matches', () => {
  const segments = (...choices) =>
    fc.array(pick(...choices), { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
  const globs = segments(
    'a',
    '*',
    '**',
    '*.md',
    'a*',
    '{a,b}',
    '{a,b/a}.md',
    '?',
    '[ab]',
    '.a',
    'a.md',
    '+(a|b)',
    'a{,.md}',
    '*b',
    '{a,b}*.md',
    'a.*',
    '*.{md,b}',
  );
  forAll(
    globs,
    fc.array(segments('a', 'b', '.a', 'a.md', 'ab', 'b.md'), { minLength: 20 }),
    fc.boolean(),
    (glob, paths, dot) => {
      const [ours, regex] = [new Glob(glob, { anyDepth: false, dot }), picomatch.makeRe(glob, { dot })];
      expect(paths.filter((path) => ours.matches(path))).toEqual(paths.filter((path) => regex.test(path)));
    },
  );
});

test('a field of JSON is found where jsonc-parser finds it', () => {
  forAll(fc.jsonValue({ maxDepth: 3 }), pick('', '\t', ' /* "}] */ ', '//[\n'), (data, indent) => {
    const text = JSON.stringify(data, null, indent);
    const locate = jsonLocator(text);
    const visit = (node, keys) => {
      expect(locate(keys)).toBe((node.parent?.type === 'property' ? node.parent : node).offset);
      for (const [index, child] of (node.children ?? []).entries()) {
        if (node.type === 'array') visit(child, [...keys, index]);
        else visit(child.children[1], [...keys, child.children[0].value]);
      }
    };
    visit(parseTree(text), []);
  });
});
