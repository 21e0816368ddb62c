import type * as ChildProcess from 'node:child_process';

/** Loaded on first use: the module brings in Node's network code, which takes 5 ms. */
export function childProcess(): typeof ChildProcess {
  return require('node:child_process') as typeof ChildProcess;
}
