import { expect, test } from 'vitest';
import { projectOf } from '../support/memory.js';

const readsOf = (block) =>
  projectOf({
    'contract.json': { contract: 1, constants: { folder: 'data/' }, files: { 'a.md': block } },
  }).contractFor().contract.files[0].reads;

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
])('%s may read %s', (source, glob) => expect(readsOf({ assert: `has(${source})` })).toEqual([glob]));

test.each([
  [{ assert: 'n > 0' }, []],
  [{ when: "exists('w')", each: 'l[]', where: "exists('x')", let: { y: "exists('y')" }, assert: 'y' }, ['w', 'x', 'y']],
  [{ each: "files('/d/*.json')", assert: "exists('x')" }, ['/d/*.json', 'x', '/d/x']],
  [{ each: "folders('*')", rules: [{ assert: "exists('x') && exists('/y')" }] }, ['*', 'x', '*/x', '/y']],
])('%j may read %j', (block, globs) => expect(readsOf(block)).toEqual(globs));
