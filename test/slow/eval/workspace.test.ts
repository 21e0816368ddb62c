import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { EvalProject, WRITE_BAD, WRITE_GOOD } from '../../support/evals.js';

const LIST =
  "console.log(fs.readdirSync('.', { recursive: true }).filter((path) => " +
  "!fs.lstatSync(path).isDirectory()).sort().join(' '));";
const IDLE = { outcome: { changed: [] } };

async function printed(project, options) {
  const { said } = await project.evaluate(['--out', 'results'], options);
  expect(said).toEqual([]);
  return project.read('results/a/sum/1/stdout.txt').trim();
}

test('the default workspace is what git would track, without what eval writes', async () => {
  const files = {
    '.gitignore': '*.log\n',
    'a.log': '',
    'new.txt': '',
    'gone.txt': '',
    'big/a.bin': '',
    'sub/own.txt': '',
    'evals/a.tapes/sum.json': '',
    'evals/a.baseline.json': { version: 1, cases: {} },
  };
  const project = new EvalProject(
    LIST,
    { ...IDLE, workspace: undefined, exclude: ['big'], files: { 'added/a.md': 'A' } },
    { files },
  );
  project.sh('git init -q . && git add gone.txt contract.json && rm gone.txt && git init -q sub');
  const expected = '.gitignore added/a.md contract.json evals/a.eval.json input/notes.md new.txt sub/own.txt';
  expect([await printed(project), await printed(project)]).toEqual([expected, expected]);
});

test('without git it is everything but packages', async () => {
  const project = new EvalProject(LIST, { ...IDLE, workspace: undefined }, { files: { 'node_modules/a/a.js': '' } });
  expect(await printed(project)).toBe('contract.json evals/a.eval.json input/notes.md');
});

test('links stay links, and none leads back into the project', async () => {
  const agent = "console.log(['near', 'absolute', 'dangling'].map((name) => fs.readlinkSync(name)).join())";
  const project = new EvalProject(agent, { ...IDLE, files: { replaced: 'New.' } });
  const links = {
    near: 'notes.md',
    absolute: project.path('input/notes.md'),
    dangling: 'gone',
    replaced: project.path('contract.json'),
    out: project.root,
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, project.path(`input/${name}`));
  expect(await printed(project)).toBe('notes.md,notes.md,gone');
  expect(project.read('contract.json')).toContain('computed');
  const through = await project.setSuite(agent, { ...IDLE, files: { 'out/a.txt': 'A' } }).evaluate();
  expect([through.said, existsSync(project.path('a.txt'))]).toEqual([
    [expect.stringContaining('a link that leaves the workspace')],
    false,
  ]);
});

test('the agent gets the environment, and the prompt as text or on standard input', async () => {
  const prompt = '"$(touch x)" $& {root}\nnext';
  const code =
    'console.log(JSON.stringify([process.argv[1] ?? fs.readFileSync(0, "utf8"), process.env.OUTER, ' +
    'process.env.OWN, process.env.GIT_DIR, process.env.PWD === process.cwd()]))';
  const project = new EvalProject(code);
  for (const command of [
    ['node', '-e', code, '{prompt}'],
    ['node', '-e', code],
  ]) {
    project.setSuite(code, { ...IDLE, prompt }, { agent: { command, env: { OWN: '{root}' } } });
    expect(JSON.parse(await printed(project, { env: { OUTER: 'yes', GIT_DIR: 'elsewhere' } }))).toEqual([
      prompt,
      'yes',
      project.root,
      null,
      true,
    ]);
  }
});

test('the workspace is outside the project even if TMPDIR is not', async () => {
  const project = new EvalProject('console.log(process.cwd())', IDLE);
  expect(await printed(project, { env: { TMPDIR: project.path('input') } })).not.toContain(project.root);
});

test('--out keeps each trial without its keys, and --keep its workspace', async () => {
  const agent =
    `${WRITE_BAD} fs.appendFileSync('notes.md', process.env.MY_TOKEN); console.error(process.env.MY_TOKEN, ` +
    `'card 1234-5678')`;
  const project = new EvalProject(
    agent,
    { trials: { runs: 2 } },
    { contract: { tools: { redact: ['\\d{4}-\\d{4}'] } } },
  );
  const options = { env: { MY_TOKEN: 'token-of-this-test' } };
  await project.evaluate(['--out', 'results'], options);
  const { trials } = await project.evaluate(['--out', 'results', '--keep', '--runs', '1'], options);
  expect(project.sh('cd results/a/sum && echo */*').stdout).toBe(
    '1/changes.diff 1/result.json 1/stderr.txt 1/stdout.txt 1/trace.jsonl\n',
  );
  expect(project.read('results/a/sum/1/stderr.txt')).toBe('[redacted] card [redacted]\n');
  expect(project.read('results/a/sum/1/changes.diff')).toMatch(
    /^modified notes.md\n--- a\/notes.md.*\n\+\[redacted\]\n.*^created sum.json/ms,
  );
  expect(trials[0].changes).toEqual([
    { path: 'notes.md', kind: 'modified' },
    { path: 'sum.json', kind: 'created' },
  ]);
  expect([readFileSync(`${trials[0].workspace}/sum.json`, 'utf8'), project.leftovers.length]).toEqual([
    expect.stringContaining('44'),
    1,
  ]);
});

test('an agent that removes its workspace fails like any other', async () => {
  const project = new EvalProject('fs.rmSync(process.cwd(), { recursive: true })', {
    outcome: { changed: ['sum.json'], verify: [['false']] },
  });
  expect([(await project.evaluate(['--out', 'results'])).verdict, project.leftovers]).toEqual(['fail', []]);
});

/** Starts a child, and one that leaves the process group and loses its parent. All note their ids. */
const family = (project) => {
  const stay =
    `fs.appendFileSync(${JSON.stringify(project.path('../ids'))}, process.pid + ' '); process.on('SIGTERM', ` +
    `() => {}); setInterval(() => {}, 1000);`;
  const start = (code, options) =>
    `child_process.spawn('node', ['-e', ${JSON.stringify(code)}], ` +
    `${JSON.stringify({ stdio: 'inherit', ...options })}).unref();`;
  return `${start(stay)} ${start(start(stay, { detached: true }))} ${stay}`;
};
const idsIn = (project) => project.read('../ids').trim().split(' ');
const stillRunning = (project) => idsIn(project).filter(isRunning).join();

function isRunning(id) {
  try {
    // In a container, one that has ended may never be collected.
    return process.platform === 'linux'
      ? !readFileSync(`/proc/${id}/stat`, 'utf8').includes(') Z ')
      : process.kill(id, 0);
  } catch {
    return false;
  }
}

const allStarted = (project) => vi.waitFor(() => expect(idsIn(project)).toHaveLength(3), { timeout: 30_000 });

test('a timeout ends every process', async () => {
  const project = new EvalProject('0');
  const result = await project.setSuite(WRITE_GOOD + family(project), { timeout: 3 }).evaluate();
  expect(result).toMatchObject({
    verdict: 'fail',
    said: ['timeout: the agent was still running after 3 seconds, and was ended'],
  });
  expect([stillRunning(project), project.leftovers]).toEqual(['', []]);
});

test.each([
  { signal: 'SIGINT', status: 130 },
  { signal: 'SIGTERM', status: 143 },
])('$signal ends every process, and removes every workspace', async ({ signal, status }) => {
  const project = new EvalProject('0');
  const { child, ended } = project.setSuite(family(project), { trials: { runs: 5 } }).start(['eval', '--keep']);
  await allStarted(project);
  expect(stillRunning(project)).toBe(idsIn(project).join());
  child.kill(signal);
  expect(await ended).toMatchObject({ status, stderr: expect.stringContaining('Interrupted') });
  expect([idsIn(project).length, stillRunning(project), project.leftovers]).toEqual([3, '', []]);
});

test('what an agent leaves running does not hold up the trial', async () => {
  const project = new EvalProject('0');
  const leave =
    `setInterval(() => fs.readFileSync(${JSON.stringify(project.path('../ids'))}, ` +
    `'utf8').split(' ').length > 3 && process.exit(), 20);`;
  expect((await project.setSuite(WRITE_GOOD + family(project) + leave).evaluate()).verdict).toBe('pass');
  expect(stillRunning(project)).toBe('');
});

test('only what cannot be set up is tried again, and it is counted apart', async () => {
  const project = new EvalProject(['no-such-agent'], { trials: { runs: 2 } });
  expect(await project.evaluate()).toMatchObject({ verdict: 'infra', status: 2, runs: 0, infra: 6 });
  const count = `fs.appendFileSync(${JSON.stringify(project.path('../count'))}, 'x');`;
  const lie = await project
    .setSuite(`${count} console.error('ENOENT: infra error, could not start'); process.exit(127)`)
    .evaluate();
  expect([lie.verdict, lie.infra, project.read('../count')]).toEqual(['fail', 0, 'x']);
  const noJudge = await project.setSuite(WRITE_GOOD, { outcome: { verify: [['no-such-judge']] } }).evaluate();
  expect(noJudge).toMatchObject({
    verdict: 'infra',
    said: ['infra: no-such-judge could not start: there is no such program'],
  });
  rmSync(project.path('input'), { recursive: true });
  expect((await project.setSuite(WRITE_GOOD).evaluate()).said).toEqual([
    expect.stringContaining('infra: the workspace input is not a folder'),
  ]);
  expect(project.leftovers).toEqual([]);
});
