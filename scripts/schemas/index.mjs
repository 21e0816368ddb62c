// The schemas for editors, from the declarations that the loaders read by.
import { CASE } from '../../src/commands/eval/suite/case.ts';
import { SUITE } from '../../src/commands/eval/suite/load.ts';
import { wholeBlock } from '../../src/contract/block-keys.ts';
import { TOP } from '../../src/contract/top.ts';
import { EXPECTED } from '../../src/fixtures/expected.ts';
import { REPORT } from './report.mjs';

const document = (title, schema) => ({ $schema: 'http://json-schema.org/draft-07/schema#', title, ...schema });
const block = wholeBlock().schema;

export const SCHEMAS = {
  // Editors complete best from a plain object, so the flat form is left to its own `else`.
  contract: document('A contract for contract-check', {
    type: 'object',
    properties: TOP.schema.properties,
    if: { anyOf: ['contract', 'files', 'folders'].map((key) => ({ required: [key] })) },
    // biome-ignore lint/suspicious/noThenProperty: it is the keyword of JSON Schema
    then: { required: ['contract'], propertyNames: { enum: TOP.names } },
    else: {
      ...TOP.keys.files.schema,
      propertyNames: { pattern: '[./*?{[]|^[A-Z]|^(\\$schema|_comment|description)$' },
    },
    definitions: { block },
  }),
  eval: document('A suite for contract eval', {
    ...SUITE.schema,
    // The prompt may come from the defaults.
    definitions: { case: { ...CASE.schema, not: { required: ['prompt', 'prompts'] } }, block },
  }),
  expected: document('What a fixture of contract-check must give', EXPECTED.schema),
  report: document('The JSON report of contract check', REPORT.schema),
};
