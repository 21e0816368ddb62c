// `npm run schemas` writes schemas/. A test fails if that is out of date, or out of step with the loader.
import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { contract } from './contract.mjs';
import { suite } from './eval.mjs';
import { expected, report } from './results.mjs';

export const SCHEMAS = { contract, eval: suite, expected, report };

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = new URL('../../schemas/', import.meta.url);
  mkdirSync(folder, { recursive: true });
  for (const [name, schema] of Object.entries(SCHEMAS))
    writeFileSync(new URL(`${name}.schema.json`, folder), `${JSON.stringify(schema, null, 2)}\n`);
}
