// A temporary project on disk, and the built command.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { toBytes } from './memory.js';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(REPOSITORY, JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8')).bin.contract);

const built = (chunk, module) => createRequire(CLI)(`./${chunk}.cjs`)[module]();

/** Git, the cache and the clients' settings go by the process's own folder and environment. */
function asProcess({ cwd, env }, run) {
  const before = { ...process.env };
  const setEnv = (variables) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    for (const [name, value] of Object.entries(variables)) if (value !== undefined) process.env[name] = value;
  };
  setEnv(env);
  process.chdir(cwd);
  try {
    return run();
  } finally {
    process.chdir(REPOSITORY);
    setEnv(before);
  }
}

export class Project {
  base = realpathSync(mkdtempSync(join(tmpdir(), 'contract-test-')));
  root = join(this.base, 'a project');
  env = { PATH: `${dirname(process.execPath)}:${process.env.PATH}`, HOME: join(this.base, 'home') };

  constructor(files = {}) {
    onTestFinished(() => rmSync(this.base, { recursive: true, force: true }));
    for (const folder of [this.root, this.env.HOME]) mkdirSync(folder);
    if (process.env.SHARED_CODE_CACHE) {
      mkdirSync(dirname(this.codeCache), { recursive: true });
      symlinkSync(process.env.SHARED_CODE_CACHE, this.codeCache);
    }
    this.write(files);
  }

  get codeCache() {
    return join(this.env.HOME, '.cache/contract-check/code');
  }

  /** For a test of the cache itself, which must neither see nor damage the shared one. */
  withOwnCache() {
    rmSync(join(this.env.HOME, '.cache'), { recursive: true, force: true });
    return this;
  }

  path(name) {
    return resolve(this.root, name);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), toBytes(content));
    }
    return this;
  }

  /** As `npm link contract-check` would. */
  linkPackage() {
    mkdirSync(this.path('node_modules'), { recursive: true });
    symlinkSync(REPOSITORY, this.path('node_modules/contract-check'));
    return this;
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  exec(program, args, { cwd = '.', env = {}, input = '' } = {}) {
    const options = {
      cwd: this.path(cwd),
      env: { ...this.env, ...env },
      input,
      encoding: 'utf8',
      timeout: 50_000,
      maxBuffer: 2 ** 28,
    };
    const { status, stdout, stderr } = spawnSync(program, args, options);
    return { status, stdout, stderr };
  }

  sh(command, options) {
    return this.exec('sh', ['-c', command], options);
  }

  /** Starts Node. Only for what a process alone can show: start-up, caches, limits, pipes and signals. */
  spawn(args, options) {
    return this.exec(process.execPath, [CLI, ...args], options);
  }

  /** Runs the built command in this process, which is twenty times as fast. */
  run(args, { cwd = '.', env = {}, input = '' } = {}) {
    if (args[0] === 'eval' || env.NODE_OPTIONS) return this.spawn(args, { cwd, env, input });
    const output = { stdout: '', stderr: '' };
    const stream = (name) => ({
      write(text) {
        output[name] += text;
      },
      columns() {},
    });
    const status = asProcess({ cwd: this.path(cwd), env: { ...this.env, ...env } }, () => {
      const host = {
        cwd: process.cwd(),
        stdout: stream('stdout'),
        stderr: stream('stderr'),
        stdin: () => Buffer.from(input),
      };
      if (args[0] !== 'hook') return built('cli', './commands/main.js').main(args, host);
      return built('hook', './commands/hook/command.js').answer(args.slice(1), String(input), host).exitCode;
    });
    return { status, ...output };
  }

  /** Leaves this process free to serve or signal the command. */
  start(args, { cwd = '.', env = {} } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd: this.path(cwd), env: { ...this.env, ...env } });
    onTestFinished(() => void child.kill());
    const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
    return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
  }

  findings(args = [], options = {}) {
    const { stdout, stderr } = this.run(['check', '--format', 'json', ...args], options);
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout).findings;
  }
}
