import { describe } from 'vitest';
import { messageCases } from '../support/findings.js';
import { directiveCases } from '../support/memory.js';

directiveCases('allowed', 'a.json', [
  {
    name: 'knows the keys that its block names',
    block: {
      allowed: ['n'],
      required: ['a.x'],
      types: { b: 'number' },
      computed: { c: '1' },
      conditional: [{ when: { d: 0 }, required: ['e'] }],
    },
    input: { n: 1, a: { x: 1 }, b: 1, c: 1, d: 1, e: 1 },
    findings: [],
  },
  {
    name: 'reports each other key',
    block: { allowed: ['a'] },
    input: { a: 1, b: null, c: 1 },
    findings: [
      { line: 3, code: 'allowed', path: 'b', says: '(the keys are a)' },
      { line: 4, code: 'allowed', path: 'c' },
    ],
  },
  {
    name: 'suggests the key meant',
    block: { allowed: ['colour'] },
    input: { color: 1 },
    findings: [{ line: 2, code: 'allowed', path: 'color', says: 'rename it to "colour"' }],
  },
  {
    name: 'is not opened by a wildcard or by rules',
    block: { allowed: [], types: { '*': 'number' }, rules: [{ required: ['a'] }] },
    input: { a: 1 },
    findings: [{ line: 2, code: 'allowed', path: 'a' }],
  },
  {
    name: 'knows the properties of a schema',
    block: { allowed: [], schema: { properties: { a: {} } } },
    input: { a: 1 },
    findings: [],
  },
  {
    name: 'names its keys for nullable',
    block: { allowed: ['a'] },
    input: { a: null },
    findings: [{ line: 2, code: 'nullable', path: 'a' }],
  },
]);

describe('messages', () =>
  messageCases('a.json', [
    {
      block: { allowed: ['name', 'size'] },
      input: { nmae: 1, size: null, sise: 1 },
      findings: [
        {
          line: 2,
          code: 'allowed',
          path: 'nmae',
          message: 'nmae is not an allowed key; rename it to "name", or remove it',
        },
        { line: 3, code: 'nullable', path: 'size', message: 'size is null; give it a value' },
        {
          line: 4,
          code: 'allowed',
          path: 'sise',
          message: 'sise is not an allowed key; remove it (the keys are name and size)',
        },
      ],
    },
    {
      block: { allowed: [] },
      input: { x: 1 },
      findings: [{ line: 2, code: 'allowed', path: 'x', message: 'x is not an allowed key; remove it' }],
    },
    {
      block: { allowed: ['a'], types: { x: 'string' }, rules: [{ allowed: ['a'] }] },
      input: { x: 1 },
      findings: [
        { line: 2, code: 'allowed', path: 'x', message: 'x is not an allowed key; remove it (the keys are a)' },
      ],
    },
    {
      block: {
        allowed: [],
        absent: ['a'],
        nullable: ['b'],
        enums: { c: [1] },
        lengths: { d: { min: 1 } },
        patterns: { e: 'x' },
        ranges: { f: { min: 1 } },
        nested_required: { g: ['x'] },
        schema: { properties: { h: true }, anyOf: [{ required: ['z'] }] },
        rules: [{ assert: 'true' }],
      },
      input: { z: 1 },
      findings: [
        {
          line: 2,
          code: 'allowed',
          path: 'z',
          message: 'z is not an allowed key; remove it (the keys are b, g, a, c, f, d, e and h)',
        },
      ],
    },
    {
      block: { allowed: [], schema: { required: ['i'] } },
      input: { i: 1, z: 1 },
      findings: [
        { line: 3, code: 'allowed', path: 'z', message: 'z is not an allowed key; remove it (the keys are i)' },
      ],
    },
  ]));
