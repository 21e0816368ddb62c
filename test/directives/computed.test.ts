import { directiveCases } from '../support/memory.js';

const lines = [
  { qty: 2, price: 1.1, amount: 2.2 },
  { qty: 3, price: 0.1, amount: 0.4 },
];
const invoice = { 'lines[].amount': 'qty * price', total: 'sum(lines[].amount)' };

// biome-ignore format: one case a line
directiveCases('computed', 'a.json', [
  ['is exact', { computed: { c: 'a + b' } }, { a: 0.1, b: 0.2, c: 0.3 }, []],
  ['shows stored, right and inputs', { computed: { c: 'a * b' } }, { a: 3, b: 4, c: 13 }, ['4 computed c | c is 13; it must be 12, from `a * b` with a = 3, b = 4']],
  ['shows the formula behind a name', { let: { s: 'a + 1' }, computed: { c: 's' } }, { a: 3, c: 1 }, ['3 computed c | `s = a + 1` with a = 3']],
  ['shows lookups made in a lambda', { computed: { c: "sum(['x'].map(k => o[k]))" } }, { c: 1, o: { x: 2 } }, ['2 computed c | o.x = 2']],
  ['lets later formulas see the right value', { computed: invoice }, { lines, total: 2.6 }, ['11 computed lines[1].amount', '14 computed total | must be 2.5, from `sum(lines[].amount)` with lines[].amount = [2.2, 0.3] (after the other corrections)']],
  ['spares a total that is right already', { computed: invoice }, { lines, total: 2.5 }, ['11 computed lines[1].amount']],
  ['carries corrections through let', { let: { twice: 'b * 2' }, computed: { a: 'twice', b: '5', c: 'twice' } }, { a: 2, b: 1, c: 10 }, ['3 computed b']],
  ['carries corrections along each', { rules: [{ each: 'l[]', computed: { n: '($prev?.n ?? 0) + 1' } }] }, '{"l": [{"n": 1}, {"n": 7}, {"n": 3}]}', ['1 computed l[1].n']],
  ['carries corrections into a remembered sum', { computed: { 'l[].n': '$index == 0 ? sum($root.l[].n) * 0 + 5 : sum($root.l[].n) - n' } }, '{"l": [{"n": 1}, {"n": 5}]}', ['1 computed l[0].n']],
  ['leaves the stored value to other rules', { let: { s: 'a' }, computed: { a: '5', b: 's' }, assert: 's == 1 && a == 1' }, { a: 1, b: 5 }, ['2 computed a']],
  ['gives $key, $index and $parent in a path', { computed: { 'o.*.name': '$key + text($index)', 'l[].m[].p': '$parent.id' } }, { o: { x: { name: 'x0' } }, l: [{ id: 7, m: [{ p: 7 }] }] }, []],
  ['computes the elements themselves', { computed: { 'l[]': '$index * 2' } }, { l: [0, 3] }, ['4 computed l[1]']],
  ['has an inclusive tolerance', { computed: { '*': { equals: '10', tolerance: 0.5 } } }, { a: 9.5, b: 10.51 }, ['3 computed b | (±0.5)']],
  ['forgives float noise in the stored value', { computed: { a: '1 / 3', b: '1 / 3', c: '1 / 3' } }, { a: 1 / 3, b: 0.33333333333333, c: 0.333333333343333 }, ['3 computed b', '4 computed c']],
  ['forgives float noise in an input', { let: { s: 'sum(n)' }, computed: { a: 's' } }, { n: [0.1 + 0.2, 1], a: 1.3 }, []],
  ['forgives no noise that it did not read', { computed: { a: 'sum(l.map(x => x.n))' } }, { l: [{ n: 1e13, z: 1 / 3 }], a: 1e13 + 1 }, ['8 computed a']],
  ['asks for a value that will pass', { computed: { a: '2 / 3', b: '2 / 3' } }, { a: 1, b: 0.6666666666666667 }, ['2 computed a | 0.6666666666666667']],
  ['compares lists and text', { computed: { a: '[1, 2]', b: "'x'" } }, { b: 'y', a: [1, 2] }, ['2 computed b']],
  ['names a value of another type', { computed: { a: 2 } }, { a: '2' }, ['2 computed a | a is the text "2"; it must be 2']],
  ['reports an absent target, and goes on with its value', { computed: { a: '2', b: 'a + 1', 'c.d': '1' } }, { b: 3 }, ['1 computed a | a is missing; it must be 2', '1 computed c.d']],
  ['reports an absent target and an absent input', { computed: { a: 'x' } }, {}, ['1 computed a', '1 unevaluable x']],
  ['reports an absent holder no more than it must', { computed: { 's.a': '1', n: 's.a + 1' } }, { n: 2 }, ['1 computed s.a']],
  ['leaves no holes in a list', { computed: { 'l[3]': '1', n: 'sum(l)' } }, '{"l": [1], "n": 1}', ['1 computed l[3]']],
  ['says where long values differ', { computed: { l: 'range(1, 99)', t: "join(range(1, 99))" } }, JSON.stringify({ l: Array.from({ length: 99 }, (_, n) => (n === 90 ? 0 : n + 1)), t: `${Array.from({ length: 98 }, (_, n) => n + 1)},0` }), ['1 computed l | first at [90], which must be 91', '1 computed t | "99", not "0"']],
  ['carries corrections into a comparison of objects', { let: { same: 'a == b' }, computed: { before: 'same', 'a.n': '2', after: 'same' } }, { before: false, after: true, a: { n: 1 }, b: { n: 2 } }, ['5 computed a.n']],
  ['reports every element that a sum lacks', { computed: { t: 'sum(l[].a)' } }, '{"t": 1, "l": [{}, {"a": 1}, {}]}', ['1 unevaluable l[0].a', '1 unevaluable l[2].a']],
  ['skips an absent list', { computed: { 'lines[].amount': 'qty' } }, {}, []],
  ['goes on after an element fails', { computed: { 'l[].b': 'a' } }, '{"l": [{"b": 1}, {"a": 1, "b": 2}]}', ['1 unevaluable l[0].a', '1 computed l[1].b']],
  ['gives way to a shape finding', { ranges: { a: { max: 5 } }, required: ['b'], computed: { a: '1', b: '1' } }, { a: 9 }, ['1 required b', '2 ranges a']],
  ['does not copy a value of the wrong type', { types: { a: 'number' }, computed: { b: 'a' } }, { a: '1', b: 1 }, ['2 types a']],
]);
