// Reads projects as JSON from stdin, checks each with the built library, and prints its findings' codes and the work it took.
// It needs a process of its own: V8 counts the turns of a loop only in code that it compiles after the counting began.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';

const inspector = new Session();
inspector.connect();
await inspector.post('Profiler.enable');
await inspector.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

// V8 does not count the loops inside its own functions, so these are charged for the length of what they take or give.
let elements = 0;
function charge(owner, names, costOf) {
  for (const name of names) {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = Reflect.apply(original, this, args);
      elements += costOf(this, result);
      return result;
    };
  }
}
charge(Array.prototype, ['includes', 'indexOf', 'lastIndexOf', 'join'], (list) => list.length);
charge(Array.prototype, ['slice', 'concat', 'flat', 'with'], (_, result) => result.length);
charge(Object.getPrototypeOf([].values()), ['next'], () => 1);
charge(JSON, ['stringify'], (_, result) => result?.length ?? 0);

/** How often any function or block ran since the last call, and the elements charged. */
async function takeWork() {
  const charged = elements;
  const { result } = await inspector.post('Profiler.takePreciseCoverage');
  const ours = result.filter(({ url }) => !url.startsWith('node:') && url !== import.meta.url);
  const ranges = ours.flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges));
  elements = 0;
  return ranges.reduce((sum, { count }) => sum + count, charged);
}

const { loadContract } = await import('../../dist/index.js');
const results = [];
for (const { contract, files } of JSON.parse(readFileSync(0, 'utf8'))) {
  const loaded = await loadContract(contract, { root: process.cwd() });
  await takeWork();
  const { findings } = await loaded.check([], { files });
  results.push({ work: await takeWork(), codes: findings.map(({ code }) => code) });
}
console.log(JSON.stringify(results));
