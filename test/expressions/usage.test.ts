// What the text of an expression tells about the files and calls that it may read.
import { expect, test } from 'vitest';
import { keysReadFromRoot } from '../../src/expressions/footprint.js';
import { readsTranscript } from '../../src/expressions/syntax.js';
import { compiled } from '../support/expressions.js';

test('uses of $parent are counted', () => expect(compiled('$parent.a + $parent.b + $root.c').usage.parents).toBe(2));

test.each([
  ['[$seen, a]', true],
  ['[shown]', true],
  ['[$root, other]', false],
])('%s reads the transcript: %s', (source, expected) => {
  expect(readsTranscript(compiled(source, { lets: { shown: '$seen', other: '$file' } }))).toBe(expected);
});

test.each([
  ['a + b.c', []],
  ['a + $root.l[].n', ['l', 'n']],
  ['a + $parent.n', ['n']],
  ['a + $root.l.find(x => x.id == key).n', ['n', 'l', 'id', 'key']],
  ['all.find(x => x.id == key).n', ['n', 'id', 'key', 'l']],
  ['a + mixed', ['m']],
])('%s reads %j from the root', (source, keys) => {
  const { node } = compiled(source, { lets: { all: '$root.l', mixed: 'b + $root.m' } });
  expect(keysReadFromRoot(node).sort()).toEqual(keys.toSorted());
});
