import type { SpawnSyncOptionsWithStringEncoding, SpawnSyncReturns } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { childProcess } from '../../util/child-process.js';

/** The field that every planted file lacks. Feedback that names this field shows that the hook works. */
export const PLANTED_FIELD = 'planted_by_doctor';

/** A temporary project in which `doctor` tries the hooks, without touching the real project or its state. */
export class DoctorProject {
  private readonly base = realpathSync(mkdtempSync(join(tmpdir(), 'contract-doctor-')));
  readonly root = join(this.base, 'project');
  private plantedCount = 0;

  private constructor() {
    mkdirSync(this.root);
    writeFileSync(
      join(this.root, 'contract.json'),
      JSON.stringify({
        contract: 1,
        files: { 'trial-*.json': { required: [PLANTED_FIELD] } },
        tools: { rules: [{ required: [PLANTED_FIELD] }] },
      }),
    );
  }

  static run<Result>(use: (project: DoctorProject) => Result): Result {
    const project = new DoctorProject();
    try {
      return use(project);
    } finally {
      rmSync(project.base, { recursive: true, force: true });
    }
  }

  /** Writes a new file with a fault, and returns its path. */
  plant(): string {
    const file = join(this.root, `trial-${++this.plantedCount}.json`);
    writeFileSync(file, '{}');
    return file;
  }

  /** Runs a hook's command in /bin/sh or in cmd, which has no `;`. */
  shell(command: string, cwd: string, input: string, variables: NodeJS.ProcessEnv): SpawnSyncReturns<string> {
    return childProcess().spawnSync(process.platform === 'win32' ? command.replace(/; exit 0$/, '') : command, {
      ...this.options(cwd, input, variables),
      shell: true,
    });
  }

  /** Runs a script in the shell that git uses for hooks. On Windows, that shell is not on the path. */
  gitShell(script: string, cwd: string, variables: NodeJS.ProcessEnv): SpawnSyncReturns<string> {
    const args = ['-c', 'alias.trial=!eval "$TRIAL_SCRIPT"', 'trial'];
    return this.start('git', args, cwd, '', { ...variables, TRIAL_SCRIPT: script });
  }

  start(
    program: string,
    args: readonly string[],
    cwd: string,
    input: string,
    variables: NodeJS.ProcessEnv,
  ): SpawnSyncReturns<string> {
    return childProcess().spawnSync(program, args, this.options(cwd, input, variables));
  }

  private options(cwd: string, input: string, variables: NodeJS.ProcessEnv): SpawnSyncOptionsWithStringEncoding {
    // Inside a git hook, these variables would point the commands at the real repository.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !name.startsWith('GIT_') && name !== 'CONTRACT_TRACE',
    );
    const env = { ...Object.fromEntries(inherited), CONTRACT_CACHE_DIR: join(this.base, 'cache'), ...variables };
    return { cwd, input, env, encoding: 'utf8', timeout: 30_000 };
  }
}
