import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDocument } from '../../src/documents/load.js';
import { spliceBytes } from '../../src/documents/write.js';
import { decode } from '../../src/formats/decode.js';
import { FORMATS } from '../../src/formats/index.js';
import { DEFAULT_LIMITS } from '../../src/model/limits.js';
import { forAll } from '../support/property.js';

const ENCODINGS = {
  plain: (text) => Buffer.from(text),
  'a BOM and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  'UTF-16LE': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};
const scalar = fc.oneof(fc.integer(), fc.constantFrom('é😀', 'a: b', 'x # y', 'true', '12', 'a "b", c', 'plain'));

test.each(FORMATS.filter(({ fields }) => fields?.edit))(
  'an edit in $name changes only the bytes of its value',
  (format) => {
    forAll(scalar, scalar, scalar, fc.constantFrom(...Object.values(ENCODINGS)), (first, old, next, encode) => {
      const [text, expected] = [old, next].map((b) => format.fields.write([{ a: first, b, c: 'é' }], 'Body.\n'));
      const read = (bytes) => parseDocument('file', decode(bytes), format, DEFAULT_LIMITS);
      const document = read(encode(text));
      const splice = format.fields.edit(text, document.spanOf(document.rows ? [0, 'b'] : ['b']), next);
      const edited = spliceBytes(encode(text), [splice]);
      expect(edited).toEqual(encode(text.slice(0, splice.start) + splice.text + text.slice(splice.end)));
      expect(read(edited).data).toEqual(read(encode(expected)).data);
    });
  },
);
