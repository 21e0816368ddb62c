import { describe } from 'vitest';
import { messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('nullable', 'a.json', [
  {
    name: 'allows a listed null',
    block: { required: ['a'], types: { a: 'number' }, nullable: ['a'] },
    input: { a: null },
    findings: [],
  },
  {
    name: 'reports a null once',
    block: { required: ['a'], types: { a: 'number' }, enums: { a: [1] } },
    input: { a: null },
    findings: [{ line: 2, code: 'nullable', path: 'a', says: 'give it a value' }],
  },
  {
    name: 'reports a null on the way',
    block: { types: { 'a.b': 'number' }, nullable: ['a.b'] },
    input: { a: null },
    findings: [{ line: 2, code: 'nullable', path: 'a' }],
  },
  { name: 'leaves a field that nothing names', block: { required: ['a'] }, input: { a: 1, b: null }, findings: [] },
  {
    name: 'does not make a field optional',
    block: { required: ['a'], nullable: ['a'] },
    input: {},
    findings: [{ line: 1, code: 'required', path: 'a' }],
  },
  {
    name: 'holds in nested blocks',
    block: { nullable: ['l[].x'], rules: [{ each: 'l[]', required: ['x', 'y'] }] },
    input: { l: [{ x: null, y: null }] },
    findings: [{ line: 5, code: 'nullable', path: 'l[0].y' }],
  },
  {
    name: 'holds outside its block',
    block: { required: ['l[].x'], rules: [{ each: 'l[]', nullable: ['x'] }] },
    input: { l: [{ x: null }] },
    findings: [],
  },
  {
    name: 'follows its condition',
    block: { required: ['a'], conditional: [{ when: { s: 1 }, nullable: ['a'] }] },
    input: { s: 2, a: null },
    findings: [{ line: 3, code: 'nullable', path: 'a' }],
  },
  {
    name: 'holds at write from a finish block',
    block: { required: ['a'], rules: [{ stage: 'finish', nullable: ['a'], required: ['b'] }] },
    input: { a: null },
    findings: [],
    stage: 'write',
  },
  {
    name: 'does not reach another entry',
    block: { required: ['a'], nullable: ['a'] },
    input: { a: null },
    findings: [{ line: 2, code: 'nullable', path: 'a' }],
    top: { files: { 'a.json': { required: ['a'], nullable: ['a'] }, '*.json': { required: ['a'] } } },
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { required: ['a'] },
      input: { a: null },
      findings: [{ line: 2, code: 'nullable', path: 'a', message: 'a is null; give it a value' }],
    },
  ]));
