import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadDocument } from '../../src/documents/load.js';
import { formatOf } from '../../src/formats/index.js';
import { ParseError } from '../../src/formats/reader.js';
import { planOf } from '../support/memory.js';

describe('a format with extract', () => {
  const TEXT = '{"a": 1}';
  const BYTES = gzipSync(TEXT);

  function load(extract) {
    const files = { 'contract.json': { 'a.json': { required: ['a'] } }, 'a.json': BYTES };
    const { tree, contract } = planOf(files).jobs[0].contractRoot;
    return loadDocument(tree, tree.find('a.json'), contract.limits, { ...formatOf('a.json'), extract });
  }

  test('is given the bytes, and reads the text that it makes of them', () => {
    const given = [];
    const document = load((bytes) => {
      given.push(Buffer.from(bytes));
      return { text: gunzipSync(bytes).toString() };
    });
    expect(given).toEqual([BYTES]);
    expect([document.text, document.isReadable]).toEqual([TEXT, true]);
    expect(load(undefined).isReadable).toBe(false);
  });

  test('may refuse them, which is a problem of that file', () => {
    const { isReadable, problems } = load(() => {
      throw new ParseError('the archive is damaged');
    });
    expect([isReadable, problems]).toMatchObject([false, [{ message: 'the archive is damaged' }]]);
  });
});
