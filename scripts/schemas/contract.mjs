import { DIRECTIVES } from '../../src/directives/index.ts';
import { FORMAT_NAMES } from '../../src/formats/index.ts';
import {
  boundsOf,
  COUNT,
  either,
  FLAG,
  FORMULA,
  listOf,
  mapOf,
  objectOf,
  POSITIVE,
  ref,
  TEXT,
  TEXTS,
} from '../../src/settings/json-schema.ts';
import { document, NOTES } from './parts.mjs';

const block = objectOf({
  ...NOTES,
  when: [
    'Skips the block unless this holds: an expression, or {path: value or [values]}.',
    either(TEXT, { type: 'object', minProperties: 1 }),
  ],
  each: ['An expression. The block runs on every element of its list, or once on any other value.', TEXT],
  where: ['An expression on the element. Those for which it is false are skipped.', TEXT],
  count: ['How many elements "each" and "where" must leave.', boundsOf(COUNT)],
  let: ['Names for expressions, seen by this block and those inside it.', mapOf(FORMULA)],
  rules: ['Nested blocks.', listOf(ref('block'))],
  conditional: ['Nested blocks, each with a "when".', listOf({ allOf: [ref('block')], required: ['when'] })],
  use: ['Names from "blocks", applied as nested blocks.', TEXTS],
  id: ['A name that is shown with each finding of the block.', TEXT],
  hint: ['Advice that is shown with each finding of the block.', TEXT],
  severity: ['A warning is told, and does not fail the run. Inherited.', { enum: ['error', 'warning'] }],
  stage: ['"finish" rules are left out while the agent is still writing. Inherited.', { enum: ['write', 'finish'] }],
  format: [
    'Reads the file as this, whatever its extension. Only at the top of an entry in "files", or of "answer".',
    { enum: FORMAT_NAMES },
  ],
  csv: [
    'How a CSV or TSV file is laid out. Only at the top of an entry in "files".',
    objectOf({
      delimiter: [
        'The character between cells. Unless set, it is found from the first lines.',
        { type: 'string', minLength: 1, maxLength: 1 },
      ],
      columns: [
        'The names of the columns, for a file with no header.',
        listOf(TEXT, { minItems: 1, uniqueItems: true }),
      ],
      skip: ['How many lines stand above the header.', COUNT],
    }),
  ],
  encoding: ['The encoding of the files, such as windows-1252. Only at the top of an entry.', TEXT],
  decimal: ['The decimal mark in cells and for number(). Only at the top of an entry.', { enum: ['.', ','] }],
  ...Object.fromEntries(
    DIRECTIVES.flatMap(({ key, summary, schema, companions = {} }) => [
      [key, [summary, schema]],
      ...Object.entries(companions),
    ]),
  ),
});

export const BLOCK_DEFINITIONS = { block };

const entries = {
  ...mapOf(ref('block')),
  properties: {
    $schema: { description: 'A note.' },
    _comment: { description: 'A note.' },
    description: { description: 'A note.' },
  },
};

const versioned = objectOf(
  {
    ...NOTES,
    contract: ['The version of the format.', { const: 1 }],
    extends: ['Contracts whose entries and settings this one takes over, by path from this file.', either(TEXT, TEXTS)],
    severities: ['For the id of a block, the severity that it has here.', mapOf({ enum: ['error', 'warning', 'off'] })],
    files: ['For each glob, the block that its files must keep. A glob without a slash matches at any depth.', entries],
    folders: ['For each glob, the block that its folders must keep. "." is the root.', entries],
    ignore: ['Globs that are never checked. One that starts with ! takes paths back.', TEXTS],
    gitignore: ['Whether what .gitignore files name is left unchecked too.', FLAG],
    schemas: [
      'How JSON Schema files are read.',
      objectOf({
        strict: ['Whether a likely typo in a schema file is refused; true unless set.', FLAG],
        urls: ['For the start of a remote URL, the local path that stands for it.', mapOf(TEXT)],
      }),
    ],
    constants: ['Names for values, seen by every expression.', { type: 'object' }],
    blocks: ['Named blocks, for "use".', mapOf(ref('block'))],
    fixtures: ['The folder of fixtures; "fixtures" unless set.', TEXT],
    limits: [
      'Past one of these, a file gets a limit finding.',
      objectOf({
        data_mb: [
          'The size of a JSON, JSON Lines, CSV or TSV file. Unless set, it is 64, and streamed rows have no limit.',
          POSITIVE,
        ],
        text_mb: ['The size of any other file; 4 unless set.', POSITIVE],
        depth: ['How deep a file may nest; 200 unless set.', { type: 'integer', minimum: 1 }],
        seconds: ['The time for one file, or for each stretch of streamed rows; 10 unless set.', POSITIVE],
      }),
    ],
    hooks: [
      'How the hooks behave.',
      objectOf({
        brief: ['Whether the agent is told the contract at its start.', FLAG],
        scope: [
          'Whether a write is answered with the findings of its file, or of its whole folder.',
          { enum: ['file', 'folder'] },
        ],
        repairs: ['How often in a turn the agent is sent back; 3 unless set.', COUNT],
        fix: ['Whether values that are certain are corrected in the files that the agent writes.', FLAG],
        protect: ['Whether the agent is sent back to restore the contract, its schemas, baseline and fixtures.', FLAG],
      }),
    ],
    tools: [
      'What the agent may do with its tools.',
      objectOf({
        allow: ['The only tools allowed. * stands for any text.', TEXTS],
        write: ['Globs of where file tools may write. One that starts with ! takes paths out.', TEXTS],
        rules: ['Blocks on the arguments of a call. $tool is its name.', listOf(ref('block'))],
        redact: ['Regexes of what is masked in traces, tapes and guarded results.', TEXTS],
        drop: ["Paths that are taken out of every result that passes the library's guard.", TEXTS],
      }),
    ],
    budget: [
      'What the agent may spend in one turn.',
      objectOf({
        tool_calls: ['How many tool calls.', COUNT],
        turns: ['How many calls of the model. Only the library can count these.', COUNT],
        seconds: ['How long.', POSITIVE],
      }),
    ],
    answer: ['A block on the final message, which is prose unless the block sets a format.', ref('block')],
    measures: ['For each glob, named expressions that contract stats follows.', mapOf(mapOf(TEXT))],
  },
  { required: ['contract'] },
);

// Editors complete best from a plain object, so the flat form is left to its own `else`.
const isVersioned = { anyOf: ['contract', 'files', 'folders'].map((key) => ({ required: [key] })) };
const flat = { ...entries, propertyNames: { pattern: '[./*?{[]|^[A-Z]|^(\\$schema|_comment|description)$' } };
const { properties, ...closed } = versioned;

export const contract = document(
  'A contract for contract-check',
  {
    type: 'object',
    properties,
    if: isVersioned,
    // biome-ignore lint/suspicious/noThenProperty: it is the keyword of JSON Schema
    then: { required: closed.required, propertyNames: { enum: Object.keys(properties) } },
    else: flat,
  },
  BLOCK_DEFINITIONS,
);
