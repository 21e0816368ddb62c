import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** One run in a cleared environment: NODE_EXTRA_CA_CERTS alone can triple the time that Node takes to start. */
export function run(root, { program = process.execPath, args, input = '', env = {}, prints = /^$/ }) {
  const environment = { PATH: dirname(process.execPath), CONTRACT_CACHE_DIR: join(root, '..', 'cache'), ...env };
  const start = performance.now();
  const { stdout, stderr, error } = spawnSync(program, args, {
    cwd: root,
    input,
    env: environment,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const milliseconds = performance.now() - start;
  // A tool that gives up early would look fast.
  if (error || !prints.test(stdout + stderr))
    throw new Error(`${args.join(' ')} did not print ${prints}: ${error ?? (stdout + stderr).slice(0, 500)}`);
  return { milliseconds, stderr };
}

/** Runs the command and its floor in turn, so that both meet the same load. The first pair only warms the caches. */
export function compare(root, command, floor, pairs) {
  const times = Array.from({ length: pairs + 1 }, () =>
    [command, floor].map((each) => run(root, each).milliseconds),
  ).slice(1);
  return { milliseconds: median(times.map(([own]) => own)), ratio: median(times.map(([own, least]) => own / least)) };
}
