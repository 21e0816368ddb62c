import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadDocument } from '../../src/documents/load.js';
import { PART_BYTES } from '../../src/documents/parts.js';
import { check } from '../../src/engine/check.js';
import { planOn, ROOT, sourceOf, TODAY } from '../support/memory.js';
import { forSome } from '../support/property.js';

const BLOCKS = [
  { required: ['id', 'gone'], allowed: ['n', 'pad'] },
  { unique: ['id', "text(id) + 'x'", 'pad'] },
  { types: { n: 'number', total: 'number' }, computed: { total: '($prev?.total ?? 0) + n' } },
  {
    rules: [
      { when: 'has(total)', types: { n: 'number', total: 'number' }, computed: { total: '($prev?.total ?? 0) + 1' } },
    ],
  },
  { types: { id: 'integer' }, nullable: ['id'], assert: '$next == null || $next.id > id' },
  { types: { id: 'integer' }, computed: { id: '$index' } },
  {
    count: { max: 3 },
    rules: [
      { where: 'has(n)', count: { min: 1000 } },
      { when: 'has(gone)', count: { min: 1 } },
    ],
  },
  {
    rules: [
      { when: '$index == 1', count: { min: 2 } },
      { when: '$index == 9', required: ['late'] },
    ],
  },
  { rules: [{ when: '$index == 8', assert: 'length($root) < 3' }], required: ['n'] },
  { one_of: [['gone'], ['n']], rules: [{ each: 'pad.slice(0, 20)', forbid: ['é'] }] },
];

const row = fc.record({
  id: fc.option(fc.integer({ min: 0, max: 12 })),
  n: fc.constantFrom(1, 1, 2.5, null, 'x'),
  total: fc.integer({ min: 0, max: 9 }),
  pad: fc.tuple(
    fc.constantFrom('x', 'é', '😀', 'a\n', '"', '\ufeff'),
    fc.integer({ min: PART_BYTES / 8, max: PART_BYTES / 2 }),
  ),
});
const padded = ({ pad: [piece, count], ...fields }) => ({ ...fields, pad: piece.repeat(count) });
const quoted = (cell) => (typeof cell === 'string' ? `"${cell.replaceAll('"', '""')}"` : cell);
const FORMATS = {
  'a.jsonl': { header: [], write: JSON.stringify, broken: ['', '{"id": 1', '{"a": 1, "a": 2}', 'null', '\ufeff{}'] },
  'a.csv': {
    header: ['id,n,total,pad'],
    write: ({ id, n, total, pad }) => [id, n, total, pad].map(quoted).join(),
    broken: ['', '1,2', '1,"open,3,x', '1,"a"b,3,x', 'id,n,total,pad', '\ufeff1,1,1,x'],
  },
};
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
  (text) => Buffer.from(text.replaceAll('\n', '\r')),
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le').swap16(),
  (text) => Buffer.concat([Buffer.from(text), Buffer.from('caf\xe9 x\n', 'latin1')]),
];

test.each(Object.keys(FORMATS))('%s gives the same findings and fixes in parts as it does whole', (name) => {
  const { header, write, broken } = FORMATS[name];
  const line = fc.oneof({ weight: 6, arbitrary: row }, fc.constantFrom(...broken));
  forSome(
    fc.subarray(BLOCKS, { minLength: 2, maxLength: 4 }),
    fc.array(line, { minLength: 16, maxLength: 24 }),
    fc.constantFrom('', '\n'),
    fc.constantFrom(...ENCODINGS),
    (blocks, lines, end, encode) => {
      const text = [...header, ...lines.map((each) => (each.pad ? write(padded(each)) : each))].join('\n') + end;
      const entries = Object.fromEntries(blocks.map((block, index) => [`{${name},${index}}`, block]));
      const files = {
        'contract.json': { contract: 1, files: entries },
        [name]: encode(text),
      };
      const plan = planOn({ source: sourceOf(files), cwd: ROOT, paths: [] });
      const [{ contractRoot }] = plan.jobs;
      const run = (load) => {
        const options = { cwd: ROOT, inputs: { today: TODAY }, findsFixes: true, keepsSource: true, load };
        const { report, edits, sourceLines } = check(plan, options);
        const all = report.findings.map((each) =>
          JSON.stringify([each, edits.get(each)?.splice, sourceLines.get(each)?.slice(0, 30)]),
        );
        return all.sort();
      };
      expect(run()).toEqual(
        run((entry, format) => loadDocument(contractRoot.tree, entry, contractRoot.contract.limits, format)),
      );
    },
  );
});
