// The projects that are measured. All are generated, from the example's fixtures or from nothing.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const example = (name) => readFileSync(new URL(`../${name}`, import.meta.url), 'utf8');

const SCHEMA = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  required: ['order', 'placed', 'status', 'items'],
  additionalProperties: false,
  properties: {
    order: { type: 'string', pattern: '^A[0-9]+$' },
    placed: { type: 'string', maxLength: 10 },
    status: { enum: ['new', 'packed', 'shipped'] },
    items: {
      type: 'array',
      items: {
        type: 'object',
        required: ['sku', 'count', 'note'],
        properties: {
          sku: { type: 'string', pattern: '^sku-' },
          count: { type: 'integer', minimum: 1 },
          note: { type: 'string' },
        },
      },
    },
  },
};

export function write(root, name, content) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(
    join(root, name),
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2),
  );
}

/** JSON files of 4 KB under a JSON Schema. The first has a fault. */
export function orders(root, count) {
  write(root, 'order.schema.json', SCHEMA);
  write(root, 'contract.json', { contract: 1, files: { 'orders/*.json': { schema: 'order.schema.json' } } });
  const items = Array.from({ length: 14 }, (_, index) => ({
    sku: `sku-${index}`,
    count: index + 1,
    note: 'Handle with care. '.repeat(12),
  }));
  for (let number = 0; number < count; number++)
    write(root, `orders/${number}.json`, {
      order: `A${number}`,
      placed: '2026-05-04',
      status: number ? 'new' : 'lost',
      items,
    });
}

/** Folders of scores and a memo under the example contract. In the first, each file has a fault. */
export function vendors(root, count) {
  const [scores, memo] = ['scores.json', 'memo.md'].map((name) =>
    example(`fixtures/valid-approve/vendors/larchmail/${name}`),
  );
  write(root, 'contract.json', example('contract.json'));
  write(root, 'src/app.js', '');
  for (let number = 0; number < count; number++) {
    write(root, `vendors/v${number}/scores.json`, scores.replace('larchmail', number ? `v${number}` : 'another'));
    write(root, `vendors/v${number}/memo.md`, number ? memo : memo.replace('## Risks', '## Notes'));
  }
}

const ROW_RULES = {
  required: ['order', 'status'],
  types: { order: 'integer', count: 'integer', price: 'number', total: 'number' },
  enums: { status: ['new', 'packed', 'shipped'] },
  computed: { total: 'count * price' },
  unique: ['order'],
};

/** The same rules for a script, as far as a schema can state them. */
const ROW_SCHEMA = {
  type: 'object',
  required: ROW_RULES.required,
  properties: {
    ...Object.fromEntries(Object.entries(ROW_RULES.types).map(([key, type]) => [key, { type }])),
    status: { enum: ROW_RULES.enums.status },
  },
};

/** A file of rows, each with a note of the given length. One has a wrong total. */
export function ledger(name, noteLength) {
  const isCsv = name.endsWith('.csv');
  const rowOf = (order) => {
    const count = (order % 9) + 1;
    return {
      order,
      status: 'packed',
      count,
      price: 1.25,
      total: order === 500 ? 0 : count * 1.25,
      note: 'n'.repeat(noteLength),
    };
  };
  const lineOf = (order) => `${isCsv ? Object.values(rowOf(order)) : JSON.stringify(rowOf(order))}\n`;
  return (root, count) => {
    write(root, 'contract.json', { contract: 1, files: { [name]: ROW_RULES } });
    write(root, 'row.schema.json', ROW_SCHEMA);
    write(root, name, isCsv ? `${Object.keys(rowOf(0))}\n` : '');
    for (let start = 0; start < count; start += 10_000)
      appendFileSync(join(root, name), Array.from({ length: 10_000 }, (_, index) => lineOf(start + index)).join(''));
  };
}

/** Memos that must have the example's sections, for `contract` and for a Markdown linter. The first lacks one. */
export function memos(root, count) {
  const memo = example('fixtures/valid-approve/vendors/larchmail/memo.md');
  const headings = memo.match(/^#+ .*/gm);
  write(root, 'contract.json', { 'memos/*.md': { sections: headings } });
  write(root, '.rumdl.toml', `[global]\nenable = ["MD043"]\n[MD043]\nheadings = ${JSON.stringify(headings)}\n`);
  for (let number = 0; number < count; number++)
    write(root, `memos/${number}.md`, number ? memo : memo.replace('## Risks', '## Notes'));
}
