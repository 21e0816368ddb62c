import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The field that every planted file lacks. Feedback that names it has come all the way back. */
export const PLANTED = 'planted_by_doctor';

/** A made-up project, so that a trial touches neither the real one nor its hooks' state. */
export class Trial {
  private readonly base = realpathSync(mkdtempSync(join(tmpdir(), 'contract-doctor-')));
  readonly root = join(this.base, 'project');
  private planted = 0;

  private constructor() {
    mkdirSync(this.root);
    writeFileSync(
      join(this.root, 'contract.json'),
      JSON.stringify({
        contract: 1,
        files: { 'trial-*.json': { required: [PLANTED] } },
        tools: { rules: [{ required: [PLANTED] }] },
      }),
    );
  }

  static run<Result>(use: (trial: Trial) => Result): Result {
    const trial = new Trial();
    try {
      return use(trial);
    } finally {
      rmSync(trial.base, { recursive: true, force: true });
    }
  }

  /** Writes a new file with a fault, and gives its path. */
  plant(): string {
    const file = join(this.root, `trial-${++this.planted}.json`);
    writeFileSync(file, '{}');
    return file;
  }

  shell(command: string, cwd: string, input = '', variables: NodeJS.ProcessEnv = {}): SpawnSyncReturns<string> {
    // Under a git hook these would lead the trial into the real repository.
    const inherited = Object.entries(process.env).filter(
      ([name]) => !name.startsWith('GIT_') && name !== 'CONTRACT_TRACE',
    );
    const env = { ...Object.fromEntries(inherited), CONTRACT_CACHE_DIR: join(this.base, 'cache'), ...variables };
    return spawnSync('sh', ['-c', command], { cwd, input, env, encoding: 'utf8', timeout: 30_000 });
  }
}
