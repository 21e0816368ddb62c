import { directiveCases } from '../support/memory.js';

const GOOD = {
  string: '',
  number: 1.5,
  integer: 2,
  boolean: false,
  object: {},
  array: [],
  url: 'http://localhost:8080/a',
  date: '2028-02-29',
  'date-time': '2026-01-02T03:04:05Z',
  email: 'sales@example.com',
  uuid: '123e4567-e89b-12d3-a456-426614174000',
  int32: 7,
  password: 'x',
};
const BAD = {
  string: 1,
  number: '1',
  integer: 2.5,
  boolean: 'true',
  object: [],
  array: {},
  url: 'mailto:sales@example.com',
  date: '2026-02-29',
  'date-time': '2026-01-02',
  email: 'sales',
  uuid: 4,
  int32: 2 ** 40,
  password: 1,
};
const types = Object.fromEntries(Object.keys(GOOD).map((name) => [name, name]));

// biome-ignore format: one case a line
directiveCases('types', 'a.json', [
  ['accepts each type', { types }, GOOD, []],
  ['refuses each type', { types }, BAD, Object.keys(BAD).map((name, index) => `${index + 2} types ${name}`)],
  ['takes a list of types', { types: { '*': ['string', 'integer'] } }, { a: 'x', b: 1, c: true }, ['4 types c | c is true; it must be text or a whole number']],
  ['judges a number as written', { types: { '*': 'integer' } }, '{"a": 1.0, "b": 1e30, "c": 1.00000000000000000001}', ['1 types c']],
  ['checks the record itself', { types: { $: 'array' } }, {}, ['1 types']],
]);
