// A finding must say what is there and how to fix it, so these hold each message to the letter.
import { describe, expect, test } from 'vitest';
import { brief, findingsOf } from '../support/memory.js';

/** [block, content, options, findings] on one file, or [block, files, options, findings] on the folder `d`. */
function messageCases(name, table) {
  for (const [block, content, { files }, expected] of table) {
    test(JSON.stringify(block).slice(0, 120), () => {
      const findings = name
        ? findingsOf({ files: { [name]: block } }, { [name]: content, ...files })
        : findingsOf({ folders: { d: block } }, content);
      expect(findings.map((finding) => `${brief(finding).replace(`${name}:`, '')} | ${finding.message}`)).toEqual(
        expected,
      );
    });
  }
}

// biome-ignore format: one finding a line
describe('shape', () => messageCases('a.json', [
  [{ each: 'l[]', where: 'n > 1', count: { min: 2, max: 2 } }, { l: [{ n: 1 }, { n: 2 }] }, {}, [
    '2 count l | `l[]` gives 1 element where `n > 1`; it must have exactly 2, so add 1',
  ]],
  [{ each: 'l[].n', count: { min: 4 } }, { l: [{ n: 1 }, {}, {}] }, {}, [
    '2 count l | `l[].n` gives 1 element; it must have at least 4, so add 3',
    '6 unevaluable l[1].n | l[1].n is missing, so `l[].n` cannot be evaluated',
    '7 unevaluable l[2].n | l[2].n is missing, so `l[].n` cannot be evaluated',
  ]],
  [{ each: 'l[].n', count: { min: 3 } }, { l: [{ n: 1 }, {}, {}] }, {}, [
    '6 unevaluable l[1].n | l[1].n is missing, so `l[].n` cannot be evaluated',
    '7 unevaluable l[2].n | l[2].n is missing, so `l[].n` cannot be evaluated',
  ]],
  [{ each: '[1, 2]', count: { max: 1 } }, {}, {}, [
    '1 count | `[1, 2]` gives 2 elements; it must have at most 1, so remove 1',
  ]],
  [{ allowed: ['name', 'size'] }, { nmae: 1, size: null, sise: 1 }, {}, [
    '2 allowed nmae | nmae is not an allowed key; rename it to "name", or remove it',
    '3 nullable size | size is null; give it a value',
    '4 allowed sise | sise is not an allowed key; remove it (the keys are name and size)',
  ]],
  [{ allowed: [] }, { x: 1 }, {}, [
    '2 allowed x | x is not an allowed key; remove it',
  ]],
  [{ allowed: ['a'], types: { x: 'string' }, rules: [{ allowed: ['a'] }] }, { x: 1 }, {}, [
    '2 allowed x | x is not an allowed key; remove it (the keys are a)',
  ]],
  [{ allowed: [], absent: ['a'], nullable: ['b'], enums: { c: [1] }, lengths: { d: { min: 1 } }, patterns: { e: 'x' }, ranges: { f: { min: 1 } }, nested_required: { g: ['x'] }, schema: { properties: { h: true }, anyOf: [{ required: ['z'] }] }, rules: [{ assert: 'true' }] }, { z: 1 }, {}, [
    '2 allowed z | z is not an allowed key; remove it (the keys are b, g, a, c, f, d, e and h)',
  ]],
  [{ allowed: [], schema: { required: ['i'] } }, { i: 1, z: 1 }, {}, [
    '3 allowed z | z is not an allowed key; remove it (the keys are i)',
  ]],
  [{ one_of: [['a', 'b.c'], ['d', 'e', 'f']] }, { a: null, b: 1 }, {}, [
    '1 one_of | the file needs all of (a, b.c) or (d, e, f); for the closest, set a (now null)',
    '3 types b | b is the number 1; it must be an object',
  ]],
  [{ one_of: [['a', 'b', 'c'], ['d']] }, { a: 1 }, {}, [
    '1 one_of | the file needs all of (a, b, c) or (d); for the closest, set b and c',
  ]],
  [{ one_of: [['a', 'b'], ['c']], assert: 'c > 0' }, {}, {}, [
    '1 one_of | the file needs all of (a, b) or (c); for the closest, set c',
  ]],
  [{ one_of: [['a.b']], nullable: ['a'] }, { a: null }, {}, [
    '1 one_of | the file needs all of (a.b); for the closest, set a (now null)',
  ]],
  [{ one_of: [['a.b'], ['c', 'd']] }, { a: 1 }, {}, [
    '2 types a | a is the number 1; it must be an object',
  ]],
  [{ absent: ['a.b', 'c.d', 'e'] }, { a: null, c: 1, e: null }, {}, [
    '2 nullable a | a is null; give it a value',
    '3 types c | c is the number 1; it must be an object',
    '4 absent e | e must not be set; remove it',
  ]],
  [{ enums: { a: [5, 6], b: ['5', '6'], c: ['x', 'y'], d: ['null', 'z'], e: ['only'], f: ['{}', 'z'] } }, { a: '5', b: 5, c: 'far off', d: [], e: 'onyl', f: {} }, {}, [
    '2 enums a | a is "5"; it must be 5 or 6 (did you mean 5?)',
    '3 enums b | b is 5; it must be "5" or "6" (did you mean "5"?)',
    '4 enums c | c is "far off"; it must be "x" or "y"',
    '5 enums d | d is []; it must be "null" or "z"',
    '6 enums e | e is "onyl"; it must be "only"',
    '7 enums f | f is {}; it must be "{}" or "z"',
  ]],
  [{ lengths: { a: { min: 1 }, b: { min: 2, max: 2 } }, ranges: { c: { min: 1, max: 2 } }, patterns: { d: 'x' }, types: { e: 'url', f: ['date', 'int32'] } }, { a: 1, b: [1], c: 'x', d: 1, e: 1, f: 0.5 }, {}, [
    '2 types a | a is the number 1; it must be text, a list or an object',
    '3 lengths b | b has 1 element; it must have exactly 2, so add 1',
    '6 types c | c is the text "x"; it must be a number, 1 to 2',
    '7 types d | d is the number 1; it must be text that matches /x/',
    '8 types e | e is the number 1; it must be an http or https URL',
    '9 types f | f is the number 0.5; it must be a real date, written YYYY-MM-DD or a whole number that fits in 32 bits',
  ]],
  [{ required: ['a'] }, { a: null }, {}, [
    '2 nullable a | a is null; give it a value',
  ]],
  [{ when: { a: null }, required: ['x'], rules: [{ when: { 'a.b': null }, required: ['y'] }] }, { a: null }, {}, [
    '1 required x | x is missing; add it (as a is null)',
  ]],
  [{ required: ['a'], computed: { a: '1' }, schema: { required: ['a'] } }, {}, {}, [
    '1 required a | a is missing; add it',
  ]],
  [{ computed: { a: '1' }, schema: { required: ['a'] } }, {}, {}, [
    '1 schema a | a is missing; add it',
  ]],
  [{ types: { a: 'number' }, rules: [{ severity: 'warning', ranges: { a: { min: 1 } } }] }, { a: 'x' }, {}, [
    '2 types a | a is the text "x"; it must be a number',
  ]],
  [{ severity: 'warning', types: { a: 'number' }, assert: 'a > 1' }, { a: 'x' }, {}, [
    'warning 2 types a | a is the text "x"; it must be a number',
  ]],
  [{ types: { b: 'number' }, computed: { a: 'b' } }, { a: 1, b: 'x' }, {}, [
    '3 types b | b is the text "x"; it must be a number',
  ]],
  [{ enums: { b: ['y'] }, computed: { a: 'b' } }, { a: 1, b: 'x' }, {}, [
    '2 computed a | a is the number 1; it must be "x", from `b`',
    '3 enums b | b is "x"; it must be "y"',
  ]],
  [{ rules: [{ assert: 'a > 1' }, { assert: 'a > 1' }, { each: 'l', assert: 'words(1) > 1 || words(true) > 1' }] }, { a: 1, l: 1 }, {}, [
    '2 assert a | `a > 1` must be true, but a = 1',
    '3 unevaluable l | 1 is the number 1, not a section or text, so `words(1) > 1 || words(true) > 1` cannot be evaluated',
  ]],
]));

// biome-ignore format: one finding a line
describe('logic', () => messageCases('a.json', [
  [{ computed: { a: 'b', c: '3', d: 'b * 2', e: '1 + 1', 'f.g': 'b', h: 'gone' } }, { a: '1', b: 1, c: 1, d: 1, e: 1, f: null }, {}, [
    '1 computed h | h is missing; it must be the result of `gone`',
    '1 unevaluable gone | gone is missing, so `gone` cannot be evaluated',
    '2 computed a | a is the text "1"; it must be 1, from `b`',
    '4 computed c | c is 1; it must be 3',
    '5 computed d | d is 1; it must be 2, from `b * 2` with b = 1',
    '6 computed e | e is 1; it must be 2, from `1 + 1`',
    '7 computed f.g | f.g is missing; it must be 1, from `b`',
  ]],
  [{ computed: { a: 'b + 1', c: 'a * 2', d: 'b * 2' } }, { a: 0, b: 1, c: 0, d: 0 }, {}, [
    '2 computed a | a is 0; it must be 2, from `b + 1` with b = 1',
    '4 computed c | c is 0; it must be 4, from `a * 2` with a = 2 (after the other corrections)',
    '5 computed d | d is 0; it must be 2, from `b * 2` with b = 1',
  ]],
  [{ computed: { 'l[].x': '$index', 'o.*': '$key', 'n[].x': '1', 'm[]': '$next ?? 0' } }, { l: [null, { x: 0 }], o: { k: 'j' }, n: 1, m: [null, 2] }, {}, [
    '5 computed l[1].x | l[1].x is 0; it must be 1, from `$index`',
    '9 computed o.k | o.k is "j"; it must be "k", from `$key`',
    '11 types n | n is the number 1; it must be a list',
    '13 computed m[0] | m[0] is null; it must be 2, from `$next ?? 0` with $next = 2',
    '14 computed m[1] | m[1] is 2; it must be 0, from `$next ?? 0` with $next = null',
  ]],
  [{ computed: { 'l[]': '$index', t: 'sum(l)' } }, { l: [5, 5], t: 0 }, {}, [
    '3 computed l[0] | l[0] is 5; it must be 0, from `$index`',
    '4 computed l[1] | l[1] is 5; it must be 1, from `$index`',
    '6 computed t | t is 0; it must be 1, from `sum(l)` with l = [0, 1] (after the other corrections)',
  ]],
  [{ computed: { 'l[2]': '1', n: 'l.length' } }, { l: [], n: 0 }, {}, [
    '2 computed l[2] | l[2] is missing; it must be 1',
  ]],
  [{ computed: { a: 'b', c: 'd' } }, { a: `${'x'.repeat(300)}a`, b: `${'x'.repeat(300)}b`, c: [...Array(99).fill(1), 2], d: Array(100).fill(1) }, {}, [
    '2 computed a | a is "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…"; it must be "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…" (from character 301: "b", not "a"), from `b`',
    '4 computed c | c is [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, … 37 more]; it must be [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, … 37 more] (first at [99], which must be 1), from `d`',
  ]],
  [{ computed: { a: { equals: 'b', tolerance: 0 } }, let: { twice: 'b * 2' }, rules: [{ computed: { c: 'twice' } }] }, { a: 1, b: 1, c: 1 }, {}, [
    '4 computed c | c is 1; it must be 2, from `twice = b * 2` with b = 1',
  ]],
  [{ rules: [{ assert: 'false' }, { assert: 'flag' }, { assert: 'false', at: 'l[].x' }] }, { flag: false, l: [] }, {}, [
    '1 assert | `false` must be true, but is false',
    '2 assert flag | `flag` must be true, but is false',
  ]],
  [{ assert: 'a + b + c + d + e + f + g + h + i + j + k < 0' }, { a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1, k: 1 }, {}, [
    '2 assert a | `a + b + c + d + e + f + g + h + i + j + k < 0` must be true, but a = 1, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1, i = 1, j = 1, …',
  ]],
  [{ assert: 'a * 2 > 1 + 9 || sum(l) > 10 || (gone ?? 0) > 0 || (o?.x ?? null) != null' }, { a: 1, l: [1], o: {} }, {}, [
    '2 assert a | `a * 2 > 1 + 9 || sum(l) > 10 || (gone ?? 0) > 0 || (o?.x ?? null) != null` must be true, but a = 1, a * 2 = 2, l = [1], sum(l) = 1, gone is missing, gone ?? 0 = 0, o?.x is missing, o?.x ?? null = null',
  ]],
  [{ assert: 'names.every(name => scores[name] > 1)' }, { names: ['a'], scores: { a: 1 } }, {}, [
    '2 assert names | `names.every(name => scores[name] > 1)` must be true, but names = ["a"], scores.a = 1, names[0], the first that fails, = "a"',
  ]],
  [{ assert: "l.every(x => x.n > 1) || [1].some(x => x > 1) || !['a'].every(x => x == 'a') || [0].every(x => x > 0)" }, { l: [{ n: 1 }] }, {}, [
    "2 assert l | `l.every(x => x.n > 1) || [1].some(x => x > 1) || !['a'].every(x => x == 'a') || [0].every(x => x > 0)` must be true, but l = [{n: 1}], l[0], the first that fails, = {n: 1}, element, the first that fails, = 0",
  ]],
  [{ assert: 'false', message: '{a} {l} {o} {gone} {{x}} {$root}' }, { a: 'x', l: [1], o: { k: 1 } }, {}, [
    '1 assert | x [1] {k: 1} (gone is missing) {x} a.json',
  ]],
  [{ assert: "files('*.json') == [] || read('b.json') == null || files('b.json') == [] || folders('/') == []" }, { n: 1 }, { files: { 'b.json': {}, 'c.json': {} } }, [
    "1 assert | `files('*.json') == [] || read('b.json') == null || files('b.json') == [] || folders('/') == []` must be true, but files('*.json') = [a.json and 2 others], read('b.json') = b.json, files('b.json') = [b.json], folders('/') = [the root]",
  ]],
  [{ assert: 'false', message: "{read('b.json').x}" }, {}, { files: { 'b.json': '{' } }, [
    "1 assert | {read('b.json').x}",
    'b.json:1 parse | the file is cut off before its JSON ends; write the rest, and close every bracket',
  ]],
  [{ unique: ['l', 'l.map(x => x * 0)', 'nil', 'n'] }, { l: [1, 1], nil: null, n: 1 }, {}, [
    '4 unique l[1] | l[1] is 1, which repeats l[0] on line 3; make them differ',
    '4 unique l[1] | `l.map(x => x * 0)` gives 0 at l[1], which repeats l[0] on line 3; make them differ',
    '7 unevaluable n | `n` is 1, not a list, and with no "each" there is nothing to compare it with',
  ]],
  [{ unique: ['[1, 1]'] }, {}, {}, [
    '1 unique | `[1, 1]` gives 1 at the file, which repeats the one on line 1; make them differ',
  ]],
  [{ references: [{ from: 'l', to: 'ids' }, { from: 'n + 1', to: 'n' }, { from: 'l[0]', to: '[]' }] }, { l: ['alpah', null], ids: ['alpha'], n: 1 }, {}, [
    '1 unevaluable | the file is an object, not a list, so `$[]` cannot be evaluated',
    '3 references l[0] | l[0] is "alpah", which is not among `ids`, ["alpha"] (did you mean "alpha"?); change it, or add what it refers to',
    '9 references n | 2 is not among `n`, [1]; change it, or add what it refers to',
  ]],
  [{ each: 'l[]', references: [{ from: '$root.x', to: 'ids' }, { from: 'x', to: '$root.ids' }] }, { x: 1, ids: [1], l: [{ ids: [1], x: 1 }, { ids: [2], x: 2 }] }, {}, [
    '2 references x | x is 1, which is not among `ids`, [2]; change it, or add what it refers to',
    '17 references l[1].x | l[1].x is 2, which is not among `$root.ids`, [1]; change it, or add what it refers to',
  ]],
  [{ acyclic: { nodes: 'n', id: 'id', edges: 'to' } }, { n: 1 }, {}, [
    '2 unevaluable n | n is the number 1, not a list',
  ]],
  [{ acyclic: { nodes: 'n', id: 'id', edges: 'to' } }, { n: null }, {}, []],
  [{ acyclic: { nodes: 'o.*', id: '$key', edges: '$' } }, { o: { a: ['x', 'b'], b: ['c', 'a'], c: ['b'], x: [] } }, {}, [
    '5 acyclic o.a[1] | there is a cycle, "a" → "b" → "a" (3 nodes are tangled, so there are more); remove one of its links',
  ]],
  [{ acyclic: { nodes: 'l', id: 'id', edges: 'to' } }, { l: [{ id: null, to: [null] }, { id: 3, to: [1] }, { id: 1, to: [2] }, { id: 2, to: [1] }] }, {}, [
    '18 acyclic l[2].to[0] | there is a cycle, 1 → 2 → 1; remove one of its links',
  ]],
  [{ acyclic: { nodes: 'range(1, 19)', id: '$', edges: '$ % 19 + 1' } }, {}, {}, [
    '1 acyclic | there is a cycle, 1 → 2 → 3 → 4 → 5 → 6 → 7 → 8 → 9 → 10 → 11 → 12 → 13 → 14 → 15 → 16 → 17 → 18 → 19 → 1; remove one of its links',
  ]],
  [{ acyclic: { nodes: 'range(1, 30)', id: '$', edges: '$ % 30 + 1' } }, {}, {}, [
    '1 acyclic | there is a cycle, 1 → 2 → 3 → 4 → 5 → 6 → 7 → 8 → 9 → 10 → 11 → 12 → 13 → 14 → 15 → 16 → 17 → 18 → … → 1; remove one of its links',
  ]],
]));

// biome-ignore format: one finding a line
describe('unevaluable', () => messageCases('a.json', [
  [{ rules: ['l[1.5]', 'l[true]', 'n[0]', 'l[].x.length', 'n.length', 'o.a.b', '(n + 1).x', 'sum(l[].x)[0]', '{a: 1}[k]', '{a: 1}.b'].map((text, index) => ({ id: `r${index}`, each: `copies[${index}]`, assert: `${text} == 1` })) }, { copies: Array(10).fill({ l: [{ x: 1 }], n: 1, o: { a: 1 }, k: 'z' }) }, {}, [
    '3 unevaluable copies[0] | 1.5 is the number 1.5, not text or a whole number, so `l[1.5] == 1` cannot be evaluated',
    '15 unevaluable copies[1] | true is true, not text or a whole number, so `l[true] == 1` cannot be evaluated',
    '33 unevaluable copies[2].n | copies[2].n is the number 1, not a list, so `n[0] == 1` cannot be evaluated',
    '42 unevaluable copies[3].l[0].x | copies[3].l[0].x is the number 1, not a list or text (to count the elements, write length(l[].x)), so `l[].x.length == 1` cannot be evaluated',
    '57 unevaluable copies[4].n | copies[4].n is the number 1, not a list or text, so `n.length == 1` cannot be evaluated',
    '71 unevaluable copies[5].o.a | copies[5].o.a is the number 1, not an object, so `o.a.b == 1` cannot be evaluated',
    '81 unevaluable copies[6].n | n + 1 is the number 2, not an object, so `(n + 1).x == 1` cannot be evaluated',
    '88 unevaluable copies[7].l | sum(l[].x) is the number 1, not a list, so `sum(l[].x)[0] == 1` cannot be evaluated',
    '109 unevaluable copies[8].k | {a: 1} has no "z", so `{a: 1}[k] == 1` cannot be evaluated',
    '111 unevaluable copies[9] | {a: 1} has no "b", so `{a: 1}.b == 1` cannot be evaluated',
  ]],
  [{ rules: [{ assert: "$ + 1 > 1" }, { assert: "s.length + 'x' == 'y'" }, { assert: 'l[].x + 1 > 1' }, { assert: "{k: 1} > 1" }] }, { s: 'x', l: [{ x: 1 }] }, {}, [
    '1 unevaluable | the file is an object, not a number or text, so `$ + 1 > 1` cannot be evaluated',
    '1 unevaluable | {k: 1} is an object, not a number or text, so `{k: 1} > 1` cannot be evaluated',
    '2 unevaluable s | s.length is the number 1, which cannot be added to the text "x", so `s.length + \'x\' == \'y\'` cannot be evaluated',
    '3 unevaluable l | l[].x is a list, not a number or text, so `l[].x + 1 > 1` cannot be evaluated',
  ]],
  [{ rules: [{ assert: 'n == s' }, { assert: 't == m' }, { assert: "'x' < k" }, { assert: 'u.length < v' }] }, { n: 1, s: '1', t: '1', m: 1, k: 1, u: 'x', v: 'x' }, {}, [
    '3 unevaluable s | s is the text "1", which cannot be compared with n, the number 1, so `n == s` cannot be evaluated',
    '4 unevaluable t | t is the text "1", which cannot be compared with m, the number 1, so `t == m` cannot be evaluated',
    '6 unevaluable k | k is the number 1, which cannot be compared with the text "x", so `\'x\' < k` cannot be evaluated',
    '8 unevaluable v | v is the text "x", which cannot be compared with u.length, the number 1, so `u.length < v` cannot be evaluated',
  ]],
  [{ rules: [{ assert: "read(a) == 1" }, { assert: "read(b) == 1" }, { assert: "read(c) == 1" }, { assert: "read('gone') == 1" }] }, { a: '', b: '../x', c: 'none.json' }, {}, [
    "1 unevaluable | the file gone is missing, so `read('gone') == 1` cannot be evaluated",
    '2 unevaluable a | a is empty, and so names no file, so `read(a) == 1` cannot be evaluated',
    '3 unevaluable b | the path "../x" leads out of the root, so `read(b) == 1` cannot be evaluated',
    '4 unevaluable c | the file none.json is missing, so `read(c) == 1` cannot be evaluated',
  ]],
  [{ rules: [{ assert: '$body.words > 1' }, { words: { min: 1 } }, { each: 'n', words: { min: 1 } }] }, { n: 1 }, {}, [
    '1 unevaluable | a.json is read as json and has no prose; for text in a field, name the field with "each", so `$body.words > 1` cannot be evaluated',
    '1 unevaluable | a.json is read as json and has no prose; for text in a field, name the field with "each"',
    '2 unevaluable n | n is the number 1, but rules on prose need text or a section',
  ]],
  [{ rules: [{ assert: "join(l) == ''" }, { assert: 'sort(m) == []' }, { assert: 'sum(t) == 1' }, { assert: "band(1, b) == ''" }, { assert: 'sort(k, x => x.a) == []' }] }, { l: [[]], m: [1, 'a'], t: ['x'], b: { low: 'x' }, k: [{ a: [] }, { a: [] }] }, {}, [
    "3 unevaluable l[0] | l[0] is a list, not text or a number, so `join(l) == ''` cannot be evaluated",
    '7 unevaluable m[1] | m[1] is the text "a", which cannot be compared with an element of m, the number 1, so `sort(m) == []` cannot be evaluated',
    '10 unevaluable t[0] | t[0] is the text "x", not a number, so `sum(t) == 1` cannot be evaluated',
    '13 unevaluable b.low | b.low is the text "x", not a number, so `band(1, b) == \'\'` cannot be evaluated',
    '20 unevaluable k[1].a | k[1].a is a list, not a number or text, so `sort(k, x => x.a) == []` cannot be evaluated',
  ]],
  [{ rules: [{ assert: 'addDays(a, 1) == a' }, { assert: 'addDays(b, -1) == b' }, { assert: 'addDays(c, 1) == c' }, { assert: 'addDays(d, 0) == d' }, { assert: 'addDays(e, 0) == e && addDays(f, 0) == f' }] }, { a: '9999-12-31', b: '0000-01-01', c: 'x2026-01-01', d: '2026-01-01x', e: '9999-12-31', f: '0000-01-01' }, {}, [
    '1 unevaluable | addDays(a, 1) lies outside the years 0000 to 9999, so `addDays(a, 1) == a` cannot be evaluated',
    '1 unevaluable | addDays(b, -1) lies outside the years 0000 to 9999, so `addDays(b, -1) == b` cannot be evaluated',
    '4 unevaluable c | c is the text "x2026-01-01", not a date written YYYY-MM-DD, so `addDays(c, 1) == c` cannot be evaluated',
    '5 unevaluable d | d is the text "2026-01-01x", not a date written YYYY-MM-DD, so `addDays(d, 0) == d` cannot be evaluated',
  ]],
  [{ let: { pattern: '/x/' }, rules: [{ assert: 'lower(pattern) == s' }, { assert: 'section(s, t) == null' }, { assert: "section(u, 'A').section('B') == null" }] }, { s: 'x', t: '/(/', u: '# A' }, {}, [
    '1 unevaluable | lower takes no regex; use matches, so `lower(pattern) == s` cannot be evaluated',
    '3 unevaluable t | t is not a valid regex (unterminated group), so `section(s, t) == null` cannot be evaluated',
    '4 unevaluable u | section "B" is missing from section "A", so `section(u, \'A\').section(\'B\') == null` cannot be evaluated',
  ]],
  [{ assert: 'length(range(1, 1000001)) > 0' }, {}, {}, [
    '1 limit | range(1, 1000001) has over 1,000,000 numbers, too many to walk whatever limits.seconds allows',
  ]],
  [{ assert: "range(1, 40).map(n => s).join('').replace('x', s).replace('x', s) == ''" }, { s: 'x'.repeat(1000) }, {}, [
    '1 limit | a rule built a value too large to hold',
  ]],
  [{ let: { all: 'l[].x' }, rules: [{ severity: 'warning', assert: 'all == []' }, { assert: 'all == []' }, { assert: 'all != []' }] }, { l: [{}, {}] }, {}, [
    '3 unevaluable l[0].x | l[0].x is missing, so `all == []` cannot be evaluated',
    '4 unevaluable l[1].x | l[1].x is missing, so `all == []` cannot be evaluated',
  ]],
  [{ each: "read('b.json').l[]", required: ['x'], assert: 'y > 0', count: { min: 2 } }, {}, { files: { 'b.json': { l: [{}] } } }, [
    "1 count | in b.json:2, `read('b.json').l[]` gives 1 element; it must have at least 2, so add 1",
    '1 required | in b.json:3, l[0].x is missing; add it',
    '1 unevaluable | in b.json:3, l[0].y is missing, so `y > 0` cannot be evaluated',
  ]],
]));

// biome-ignore format: one finding a line
describe('schema', () => messageCases('a.json', [
  [{ schema: { properties: { a: { type: 'integer' }, b: { type: ['string', 'null'] }, c: { multipleOf: 0.1 }, d: false, e: { formatMinimum: '2020-01-01', format: 'date' } }, required: ['total'], dependentRequired: { a: ['z'] } } }, { a: 1.5, b: 1, c: 0.15, d: 1, e: '2019-01-01', totla: 1 }, {}, [
    '1 schema total | total is missing; rename "totla" if that is meant, or add it',
    '1 schema z | z is missing; add it (as a is set)',
    '2 schema a | a is the number 1.5; it must be a whole number',
    '3 schema b | b is the number 1; it must be text or null',
    '4 schema c | c is 0.15; it must be a multiple of 0.1',
    '5 schema d | d is not allowed; remove it',
    '6 schema e | e is "2019-01-01"; it must be >= 2020-01-01',
  ]],
  [{ schema: { properties: { total: true, totals: true }, required: ['total'], additionalProperties: false } }, { totals: 1, other: 1 }, {}, [
    '1 schema total | total is missing; add it',
    '3 schema other | other is not an allowed key; remove it (the keys are total and totals)',
  ]],
  [{ schema: { properties: { a: true }, unevaluatedProperties: false } }, { b: 1 }, {}, [
    '2 schema b | b is not an allowed key; remove it',
  ]],
  [{ schema: { allOf: [{ properties: { a: { properties: { x: { type: 'string' } } }, b: true } }], properties: { o: { allOf: [{ properties: { k: true } }], unevaluatedProperties: false } }, unevaluatedProperties: false } }, { a: { x: 1 }, b: 1, z: 1, o: { b: 1 } }, {}, [
    '3 schema a.x | a.x is the number 1; it must be text',
    '6 schema z | z is not an allowed key; remove it',
    '8 schema o.b | o.b is not an allowed key; remove it',
  ]],
  [{ schema: { properties: { a: { type: 'string' }, b: { type: 'string' }, c: false }, required: ['d'] }, enums: { b: ['x'], c: [2] }, computed: { d: '1' } }, { a: null, b: 1, c: 1 }, {}, [
    '1 schema d | d is missing; add it',
    '2 schema a | a is null; it must be text',
    '3 schema b | b is the number 1; it must be text',
    '4 schema c | c is not allowed; remove it',
  ]],
  [{ schema: { additionalProperties: { anyOf: [{ type: 'string' }, false, { type: ['string', 'array'] }] } } }, { a: 1 }, {}, [
    '2 schema a | a is the number 1; it must be text or a list',
  ]],
  [{ schema: { anyOf: [false, false] } }, {}, {}, [
    '1 schema | the file is {}; it must match a schema in anyOf',
  ]],
  [{ schema: { oneOf: [{ type: 'object' }, { required: [] }] } }, {}, {}, [
    '1 schema | the file is {}; it must match exactly one branch of oneOf, but matches branches 1 and 2',
  ]],
  [{ schema: { anyOf: [{ required: ['a'] }, { required: ['b'] }] } }, {}, {}, [
    '1 schema a | a is missing; add it (or match another of [{required: ["a"]}, {required: ["b"]}])',
  ]],
  [{ schema: { anyOf: [{ required: ['a', 'c'] }, { required: ['b'] }] } }, {}, {}, [
    '1 schema b | b is missing; add it',
  ]],
  [{ schema: { anyOf: [{ const: 1 }, { type: 'string' }] } }, 2, {}, [
    '1 schema | the file is 2; it must be 1 (or match another of [{const: 1}, {type: "string"}])',
  ]],
  [{ schema: { anyOf: [{ const: 1 }] } }, 2, {}, [
    '1 schema | the file is 2; it must be 1',
  ]],
  [{ schema: { anyOf: [{ enum: [1, 2] }, { const: 3 }] } }, 4, {}, [
    '1 schema | the file is 4; it must be 1, 2 or 3',
  ]],
  [{ schema: { anyOf: [{ properties: { a: { type: 'string' } } }, { properties: { b: { type: 'string' } } }] } }, { a: 1, b: 1 }, {}, [
    '2 schema a | a is the number 1; it must be text',
  ]],
  [{ schema: { anyOf: [{ required: ['x'] }, { properties: { a: { type: 'string' }, b: { type: 'string' } } }] } }, { a: 1, b: 1 }, {}, [
    '2 schema a | a is the number 1; it must be text',
    '3 schema b | b is the number 1; it must be text',
  ]],
  [{ schema: { oneOf: [{ properties: { kind: { enum: ['a', 'b'] } } }, { properties: { kind: { enum: ['c', 'd'] } }, required: ['x', 'y'] }] } }, { kind: 'c' }, {}, [
    '1 schema x | x is missing; add it',
    '1 schema y | y is missing; add it',
  ]],
  [{ schema: { oneOf: [{ properties: { level: { enum: ['low', 'high'] } } }, { required: ['x', 'y'] }] } }, { level: 'mid' }, {}, [
    '2 schema level | level is "mid"; it must be "low" or "high"',
  ]],
  [{ schema: { oneOf: [{ properties: { kind: { const: 'a' } } }, { required: ['x', 'y'] }] } }, { kind: 'c' }, {}, [
    '1 schema x | x is missing; add it',
    '1 schema y | y is missing; add it',
  ]],
  [{ schema: { oneOf: [{ properties: { kind: { enum: ['a', 'b'] } } }, { properties: { kind: { enum: ['e', 'f'] } } }, { required: ['x', 'y'] }] } }, { kind: 'c' }, {}, [
    '1 schema x | x is missing; add it',
    '1 schema y | y is missing; add it',
  ]],
  [{ schema: { oneOf: [{ properties: { kind: { const: 'a' } } }, { required: ['x', 'y'] }, { required: ['p', 'q', 'r'] }] } }, { kind: 'c' }, {}, [
    '2 schema kind | kind is "c"; it must be "a"',
  ]],
  [{ schema: { oneOf: [{ properties: { unit: { enum: ['m', 'km'] } }, required: ['x'] }, { properties: { unit: { enum: ['m', 'km'] } } }] } }, { unit: 'mi' }, {}, [
    '2 schema unit | unit is "mi"; it must be "m" or "km"',
  ]],
  [{ schema: { oneOf: [{ properties: { o: { properties: { kind: { const: 'a' } } } } }, { properties: { o: { properties: { kind: { const: 'b' } } } }, required: ['x'] }] } }, { o: { kind: 'c' } }, {}, [
    '3 schema o.kind | o.kind is "c"; it must be "a"',
  ]],
  [{ schema: { properties: { a: { minimum: 5 }, b: { anyOf: [{ minimum: 5 }, { type: 'string' }] }, c: { minimum: 5 }, 'x/~y': { items: { minimum: 5 } } } } }, { a: 1, b: 1, c: 1, 'x/~y': [1] }, {}, [
    '2 schema a | a is 1; it must be at least 5',
    '3 schema b | b is 1; it must be at least 5',
    '4 schema c | c is 1; it must be at least 5',
    '6 schema x/~y[0] | x/~y[0] is 1; it must be at least 5',
  ]],
  [{ schema: { properties: { a: { enum: [[1], null, 'x'] }, b: { const: { valueOf: 1 } }, c: { uniqueItems: false }, d: { uniqueItems: true } } } }, { a: [2], b: { valueOf: 1 }, c: [1, 1], d: [1, 2, 1] }, {}, [
    '2 schema a | a is [2]; it must be [1], null or "x"',
    '15 schema d[2] | d[2] repeats d[0], 1; remove or change it',
  ]],
  [{ schema: { properties: { l: { items: { multipleOf: 2, minimum: 0 }, uniqueItems: true }, s: { const: 'x' } } } }, '{"l": [9007199254740993, 9007199254740992], "s": "x"}', {}, [
    '1 schema l[0] | l[0] is 9007199254740993; it must be a multiple of 2',
  ]],
  [{ schema: { multipleOf: 2 } }, '9007199254740993', {}, [
    '1 schema | the file is 9007199254740993; it must be a multiple of 2',
  ]],
  [{ schema: 's.yaml' }, {}, { files: { 's.yaml': '$id: https://example.com/s/top\nproperties: { x: true }\n$ref: more.txt', 'more.txt': '{"required": ["a"]}' } }, [
    '1 schema a | a is missing; add it',
  ]],
  [{ schema: false }, {}, {}, [
    '1 schema | the file is not allowed; remove it',
  ]],
]));

// biome-ignore format: one finding a line
describe('prose', () => messageCases('a.md', [
  [{ required: ['a', 'b.c'] }, '---\nb: {}\n---\n', {}, [
    '1 required a | a is missing; add it to the frontmatter',
    '2 required b.c | b.c is missing; add it',
  ]],
  [{ required: ['a'] }, '\n---\na: 1\n---\n', {}, [
    '1 required a | a is missing; add it to the frontmatter, whose --- must be the very first line',
  ]],
  [{ required: ['a'] }, 'Text.\n\n---\n', {}, [
    '1 required a | a is missing; add it to the frontmatter',
  ]],
  [{ forbid: ['bad'] }, 'A long opening that runs on and on, and then a bad word, and then a close that runs on and on too.', {}, [
    '1 forbid | "bad" is forbidden; reword "…on and on, and then a bad word, and then a close…"',
  ]],
  [{ forbid: ['bad'] }, 'One.\n\nTwo.\n\nThe bad   end.\n\nFour.\n\nFive and some more words to follow it.', {}, [
    '5 forbid | "bad" is forbidden; reword "The bad end."',
  ]],
  [{ forbid: ['bad'] }, 'Twenty-four characters: bad and twenty-three more.', {}, [
    '1 forbid | "bad" is forbidden; reword "Twenty-four characters: bad and twenty-three more."',
  ]],
  [{ forbid: ['bad'] }, 'Twenty-five characters,  x bad and twenty-four to come', {}, [
    '1 forbid | "bad" is forbidden; reword "…characters, x bad and twenty-four to…"',
  ]],
  [{ forbid: ['bad'] }, '| a | b | c |\n|-|-|-|\n| left | so bad here | right |', {}, [
    '3 forbid | "bad" is forbidden; reword "so bad here"',
  ]],
  [{ each: 'note', forbid: ['bad'] }, '---\nnote: bad, bad\n---\n', {}, [
    '2 forbid note | "bad" is forbidden in note; reword "bad, bad"',
    '2 forbid note | "bad" is forbidden in note; reword "bad, bad"',
  ]],
  [{ links: true }, '[a](gone.md) [b](%zz) [c](x/y:z) [d](a.md/x) [e](HTTP://x) [f](a+b.c-1:x) [g](a.md?x#y) [h](x//y)', {}, [
    '1 links | the link "gone.md" names no file; correct the path, or add the file',
    '1 links | the link "%zz" names no file; correct the path, or add the file',
    '1 links | the link "x/y:z" names no file; correct the path, or add the file',
    '1 links | the link "a.md/x" names no file; correct the path, or add the file',
    '1 links | the link "x//y" names no file; correct the path, or add the file',
  ]],
  [{ links: false, words: { min: 1 } }, '[a](gone.md)', {}, []],
  [{ urls: { min: 3, hosts: 2 } }, 'https://a.example/1', {}, [
    '1 urls | the document has 1 distinct URL; it must have at least 3, so add 2, and use at least 2 different hosts (now a.example)',
  ]],
  [{ urls: { hosts: 3 } }, 'https://a.example https://b.example', {}, [
    '1 urls | the URLs of the document must be on at least 3 different hosts (now a.example and b.example); cite 1 more',
  ]],
  [{ urls: { hosts: 1 }, rules: [{ urls: { min: 1 } }] }, 'None.', {}, [
    '1 urls | the URLs of the document must be on at least 1 different host; cite 1 more',
    '1 urls | the document has 0 distinct URLs; it must have at least 1, so add 1',
  ]],
  [{ sections: ['/^Risk/', 'Plan', 'Costs'] }, '# Plan\n\nx\n\n# Plans ahead\n\nx\n\n# All costs in full\n\nx', {}, [
    '1 sections | section /^Risk/ is missing; add a heading that matches it, and its content',
    '1 sections | section "Costs" is missing; rename section "All costs in full" on line 9 if that is meant, or add it',
  ]],
  [{ sections: ['Plan', 'Plans'] }, '# Plans\n\nx', {}, [
    '1 sections | section "Plan" is missing; add that heading and its content',
  ]],
  [{ sections: ['A', 'B', 'C', 'D', 'E'] }, '```mdx\nx\nA\n===\n   ###\tB\nC\n ---  \nx # D\n    # E\n```', {}, [
    '1 sections | section "A" is missing: its heading is inside the code fence that opens on line 1, so it is code; close the fence above the heading',
    '1 sections | section "B" is missing: its heading is inside the code fence that opens on line 1, so it is code; close the fence above the heading',
    '1 sections | section "C" is missing: its heading is inside the code fence that opens on line 1, so it is code; close the fence above the heading',
    '1 sections | section "D" is missing; add that heading and its content',
    '1 sections | section "E" is missing; add that heading and its content',
  ]],
  [{ sections: ['A'] }, '```md\n# A\n```', {}, [
    '1 sections | section "A" is missing: its heading is inside the code fence that opens on line 1; remove that fence, and write the Markdown itself',
  ]],
  [{ sections: ['A'] }, 'x\n\n    # A', {}, [
    '1 sections | section "A" is missing; add that heading and its content',
  ]],
  [{ each: "section('Top')", sections: ['A'], rules: [{ each: 'items', count: { min: 1 } }, { each: 'children.filter(c => false)', count: { min: 1 } }] }, '<!--\n# A\n-->\n\n# Top\n\nx', {}, [
    '5 count items | `items` gives 0 elements; it must have at least 1, so add 1',
    '5 count children | `children.filter(c => false)` gives 0 elements; it must have at least 1, so add 1',
    '5 sections | section "A" is missing from section "Top"; add that heading and its content',
  ]],
  [{ each: "sections('None')", count: { min: 1 } }, 'x', {}, [
    "1 count | `sections('None')` gives 0 elements; it must have at least 1, so add 1",
  ]],
  [{ sections: { required: ['A', 'Gone', 'B'], optional: ['C', 'D'], ordered: true, closed: true } }, '# B\nx\n# A\nx\n# D\nx\n# C\nx\n# Z\nx', {}, [
    '1 sections | section "Gone" is missing; add that heading and its content',
    '1 sections | section "B" is out of order; move it so that the order is "A", "B"',
    '5 sections | section "D" is out of order; move it so that the order is "C", "D"',
    '9 sections | section "Z" is not allowed; remove it, or move its content under "A", "Gone", "B", "C" or "D"',
  ]],
  [{ sections: { required: ['A', 'B'], ordered: true } }, '# A\nx\n# B\nx\n# A\nx', {}, [
    '5 sections | section "A" repeats "A", which is on line 1; merge the two',
  ]],
  [{ sections: ['A', 'B'] }, '# A: -\n# B: go', {}, [
    '1 sections | section "A: -" is empty; write its content',
  ]],
  [{ assert: "section('A') == null || sections(/./) == [] || sections('A') == []" }, '# A\n# B\n# C', {}, [
    '1 assert | `section(\'A\') == null || sections(/./) == [] || sections(\'A\') == []` must be true, but section(\'A\') = section "A", sections(/./) = [section "A" and 2 others], sections(\'A\') = [section "A"]',
  ]],
  [{ each: "$body.text.captures(/n(\\d)/)", unique: ['$'] }, 'n1\n\nn1', {}, [
    '3 unique text | `$` gives "1" at text, which repeats the one on line 1; make them differ',
  ]],
  [{ each: "[trim($body.raw), $body.raw.slice(4, 6)]", assert: 'false' }, '\n\nab\ncd', {}, [
    '3 assert raw | `false` must be true, but is false',
    '3 assert raw | `false` must be true, but is false',
  ]],
]));

// biome-ignore format: one finding a line
describe('rows', () => messageCases('a.jsonl', [
  [{ count: { min: 3 } }, '{}\n{\n', {}, [
    '1 count | there is 1 record; it must have at least 3, so add 2',
    '2 parse [1] | the row is cut off before its JSON ends; write the rest, and close every bracket',
  ]],
  [{ where: 'on', count: { max: 1 } }, '{"on": true}\n{"on": true}\n', {}, [
    '1 count | there are 2 records where `on`; it must have at most 1, so remove 1',
  ]],
  [{ rules: [{ each: '$root', assert: 'n <= $parent.n' }] }, '{"n": 2}\n{"n": 1}\n', {}, [
    '1 assert [0].n | `n <= $parent.n` must be true, but n = 2, $parent.n = 1',
  ]],
]));

// biome-ignore format: one finding a line
describe('folders', () => messageCases(undefined, [
  [{ only: ['notes.md', 'plan.json', 'sub/', '*.txt'] }, { 'd/Notes.txt.bak': '', 'd/PLAN.yaml': '', 'd/notes.md': '', 'd/notez.md': '', 'd/sub': '' }, {}, [
    'd/Notes.txt.bak:1 only | Notes.txt.bak does not belong in this folder; remove it (it may hold notes.md, plan.json, sub and *.txt)',
    'd/PLAN.yaml:1 only | PLAN.yaml does not belong in this folder; rename it to plan.json, or remove it',
    'd/notez.md:1 only | notez.md does not belong in this folder; remove it (it may hold notes.md, plan.json, sub and *.txt)',
    'd/sub:1 only | sub does not belong in this folder; remove it (it may hold notes.md, plan.json, sub and *.txt)',
  ]],
  [{ only: [] }, { 'd/x': '' }, {}, [
    'd/x:1 only | x does not belong in this folder; remove it',
  ]],
  [{ only: ['a/*.md'], contains: ['b/x.md'] }, { 'd/a/y.txt': '', 'd/b/x.md': '', 'd/b/z': '', 'd/e/x.md': '' }, {}, [
    'd/a/y.txt:1 only | a/y.txt does not belong in this folder; remove it (it may hold b/x.md and a/*.md)',
    'd/e:1 only | e does not belong in this folder; remove it (it may hold b/x.md and a/*.md)',
  ]],
  [{ contains: ['x.md'] }, { 'd/e/x.md': '' }, {}, [
    'd:1 contains | x.md is missing from the folder; write it',
  ]],
  [{ each: "files('*')", contains: ['x'], only: ['x'] }, { 'd/a.json': {} }, {}, [
    'd/a.json:1 unevaluable | "contains" applies to folders, but "each" gave it a file',
  ]],
  [{ assert: '$body == null' }, { 'd/x': '' }, {}, [
    'd:1 unevaluable | a folder has no prose; for text in a field, name the field with "each", so `$body == null` cannot be evaluated',
  ]],
  [{ contains: ['a.json'], rules: [{ assert: "read('a.json').x" }, { assert: "read('b.json').x" }] }, { 'd/x': '' }, {}, [
    'd:1 contains | a.json is missing from the folder; write it',
    "d:1 unevaluable | the file b.json is missing, so `read('b.json').x` cannot be evaluated",
  ]],
  [{ assert: "[$file, folders('/')[0].$file] == []", message: "{$file} {files('*')[0].$file}" }, { 'd/x.y.md': '' }, {}, [
    'd:1 assert | {path: "d", name: "d", stem: "d", dir: "project"} {path: "d/x.y.md", name: "x.y.md", stem: "x.y", dir: "d"}',
  ]],
]));
