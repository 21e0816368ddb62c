import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { orUndefined } from '../../src/util/errors.js';
import { ROOT } from '../support/memory.js';

const throwing = (error) => () => {
  throw error;
};

describe('orUndefined', () => {
  test('gives the result', () => expect(orUndefined(() => 0)).toBe(0));

  test.each([
    { name: 'a system error', run: () => readFileSync(join(ROOT, 'gone')) },
    { name: 'bad JSON', run: () => JSON.parse('{') },
    { name: "Node's TypeError for bad input", run: () => new URL('no URL') },
    { name: 'a TypeError that is expected', run: throwing(new TypeError('x')), expected: TypeError },
  ])('swallows $name', ({ run, expected }) => {
    expect(run).toThrow();
    expect(orUndefined(run, expected)).toBeUndefined();
  });

  test.each([
    { name: 'a plain TypeError', run: throwing(new TypeError('x')), kind: TypeError },
    { name: 'a ReferenceError', run: throwing(new ReferenceError('x')), kind: ReferenceError },
    { name: "Node's TypeError for a wrong argument", run: () => readFileSync(undefined), kind: TypeError },
  ])('lets $name through', ({ run, kind }) => expect(() => orUndefined(run)).toThrow(kind));
});
