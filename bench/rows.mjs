// What the rows are measured against: `node rows.mjs parse|split|ajv FILE`.
import { openSync, readFileSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';

/** The script that one would write instead: a schema, a formula in doubles, and a set of ids. */
function withAjv() {
  const Ajv = createRequire(import.meta.url)('ajv');
  const validate = new Ajv().compile(JSON.parse(readFileSync('row.schema.json', 'utf8')));
  const orders = new Set();
  return (line) => {
    const row = JSON.parse(line);
    if (!validate(row) || row.total !== row.count * row.price || orders.has(row.order))
      console.log(`order ${row.order} is wrong`);
    orders.add(row.order);
  };
}

const [mode, file] = process.argv.slice(2);
const readLine = mode === 'ajv' ? withAjv() : { parse: JSON.parse, split: (line) => line.split(',').map(Number) }[mode];
const [descriptor, buffer] = [openSync(file), Buffer.alloc(1024 * 1024)];
let unfinished = '';
for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
  const lines = (unfinished + buffer.toString('utf8', 0, count)).split('\n');
  unfinished = lines.pop();
  for (const line of lines) readLine(line);
}
