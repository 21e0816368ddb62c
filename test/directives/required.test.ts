import { directiveCases } from '../support/memory.js';

// biome-ignore format: one case a line
directiveCases('required', 'a.json', [
  ['passes on falsy values', { required: ['a', 'b', 'c'] }, { a: 0, b: '', c: false }, []],
  ['reports each missing field', { required: ['a', 'b'] }, {}, ['1 required a | a is missing; add it', '1 required b']],
  ['suggests a near miss', { required: ['amount'] }, { amuont: 1 }, ['1 required amount | rename "amuont"']],
  ['does not suggest a key that belongs', { required: ['year_1', 'year_3'] }, { year_3: 1 }, ['1 required year_1 | missing; add it']],
  ['sits at the object that lacks the field', { required: ['a.b'] }, { x: 1, a: {} }, ['3 required a.b']],
  ['reports a missing holder once', { required: ['a.b', 'a.c', 'a'] }, {}, ['1 required a | with b in it']],
  ['walks lists and objects', { required: ['l[].x', 'o.*.y', 'l[2]'] }, { l: [{}], o: { k: {} } }, ['2 required l[2]', '3 required l[0].x', '6 required o.k.y']],
  ['takes keys with dots, dashes and spaces', { required: ['["x.y"]', 'first-name', 'Due date'] }, {}, ['1 required ["x.y"]', '1 required first-name', '1 required Due date']],
  ['finds nothing inherited', { required: ['valueOf', '__proto__'] }, '{"__proto__": 1}', ['1 required valueOf']],
  ['gives one types finding on a list', { required: ['a', 'b'] }, [1], ['1 types | the file is a list; it must be an object']],
  ['gives one types finding on null', { required: ['a'] }, 'null', ['1 types | is null']],
  ['gives one types finding midway', { required: ['a[].x', 'a[].y'] }, { a: 'text' }, ['2 types a | it must be a list']],
  ['starts at a list', { required: ['[].id'] }, [{ id: 1 }, {}], ['5 required [1].id']],
]);
