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

directiveCases('types', 'a.json', [
  { name: 'accepts each type', block: { types }, input: GOOD, findings: [] },
  {
    name: 'refuses each type',
    block: { types },
    input: BAD,
    findings: Object.keys(BAD).map((path, index) => ({ line: index + 2, code: 'types', path })),
  },
  {
    name: 'takes a list of types',
    block: { types: { '*': ['string', 'integer'] } },
    input: { a: 'x', b: 1, c: true },
    findings: [{ line: 4, code: 'types', path: 'c', says: 'c is true; it must be text or a whole number' }],
  },
  {
    name: 'judges a number as written',
    block: { types: { '*': 'integer' } },
    input: '{"a": 1.0, "b": 1e30, "c": 1.00000000000000000001}',
    findings: [{ line: 1, code: 'types', path: 'c' }],
  },
  {
    name: 'checks the record itself',
    block: { types: { $: 'array' } },
    input: {},
    findings: [{ line: 1, code: 'types' }],
  },
]);
