// `npm run schemas` bundles this with the source that it reads, and runs it. A test fails if schemas/ is out of date.
import { writeFileSync } from 'node:fs';
import { SCHEMAS } from './index.mjs';

for (const [name, schema] of Object.entries(SCHEMAS))
  writeFileSync(`schemas/${name}.schema.json`, `${JSON.stringify(schema, null, 2)}\n`);
