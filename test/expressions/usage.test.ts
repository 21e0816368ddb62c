// What the text of an expression tells about the files and calls that it may read.
import { expect, test } from 'vitest';
import { keysReadFromRoot } from '../../src/expressions/footprint.js';
import { readsTranscript } from '../../src/expressions/syntax.js';
import { compiled } from '../support/expressions.js';

test.each([
  ["read('a.json')", 'a.json'],
  ["read('./a/b.json')", 'a/b.json'],
  ["read('././b.json')", 'b.json'],
  ["read('/a/b.json')", '/a/b.json'],
  ["read('../../a.json')", '/**/a.json'],
  ["read('a/../b.json')", '/**'],
  ["read('a[1].json')", 'a\\[1\\].json'],
  ["files('a/*.json')", 'a/*.json'],
  ["folders('a/*')", 'a/*'],
  ['read(name)', '/**'],
  ['exists(name)', '/**/'],
  ["read('data/v1/old-' + name)", 'data/v1/**'],
  ["exists('data/' + name + '/x')", 'data/**/'],
  ["read(name + '/a.json')", '/**'],
  ["read(folder + 'a' + '.json')", 'data/a.json'],
  ["read('data/' ?? name)", '/**'],
  ['read(1)', '/**'],
])('%s may look at %s', (source, glob) => {
  expect(compiled(source, { constants: { folder: 'data/' } }).usage.lookups).toEqual([glob]);
});

test.each([
  ["lower('a')", { lookups: [], reach: 'own file', parents: 0 }],
  ['$parent.a + $parent.b + $root.c', { parents: 2 }],
])('%s', (source, usage) => {
  expect(compiled(source).usage).toMatchObject(usage);
});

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
