import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { chanceOfDrop, passPowerK, scaleBand, wilsonInterval } from '../../../src/commands/eval/rates.js';
import { claudeStream, EvalProject, WRITE_BAD, WRITE_GOOD } from '../../support/evals.js';

const of = (passed, runs) => ({ passed, runs });

test.each([
  { tally: of(8, 10), low: 0.4902, high: 0.9433 },
  { tally: of(10, 10), low: 0.7225, high: 1 },
  { tally: of(0, 5), low: 0, high: 0.4345 },
  { tally: of(1, 1), low: 0.2065, high: 1 },
])('the Wilson interval of $tally is $low to $high', ({ tally, low, high }) => {
  expect(wilsonInterval(tally)).toEqual([low, high].map((bound) => expect.closeTo(bound, 4)));
});

test.each([
  { k: 3, tally: of(8, 10), chance: (8 * 7 * 6) / (10 * 9 * 8) },
  { k: 3, tally: of(2, 10), chance: 0 },
  { k: 1, tally: of(1, 2), chance: 0.5 },
])('pass^$k of $tally is $chance', ({ k, tally, chance }) => expect(passPowerK(k, tally)).toBeCloseTo(chance, 9));

test.each([
  { before: of(10, 10), now: of(6, 10), chance: 210 / 4845 },
  { before: of(3, 3), now: of(0, 3), chance: 1 / 20 },
  { before: of(3, 4), now: of(1, 4), chance: 17 / 70 },
  { before: of(5, 10), now: of(10, 10), chance: 1 },
])('the chance of a drop from $before to $now is $chance', ({ before, now, chance }) =>
  expect(chanceOfDrop(before, now)).toBeCloseTo(chance, 9),
);

test('a scaled band is never looser', () => {
  expect([1, 3, 5, 20].map((runs) => scaleBand({ runs: 10, pass: 8 }, runs).pass)).toEqual([1, 3, 4, 16]);
});

/** An agent that goes wrong in the first `misses` trials. */
function flaky(project, misses, wrong = WRITE_BAD, right = WRITE_GOOD) {
  const counter = JSON.stringify(project.write({ '../count': '' }).path('../count'));
  return (
    `fs.appendFileSync(${counter}, 'x'); if (fs.statSync(${counter}).size <= ${misses}) { ${wrong} } else { ` +
    `${right} }`
  );
}

const band = (pass, runs) => ({ trials: { runs, pass, why: 'One miss is noise.' } });

test('a band allows misses of the outcome, and none of security', async () => {
  const project = new EvalProject('0');
  expect(await project.setSuite(flaky(project, 1), band(2, 3)).evaluate()).toMatchObject({
    verdict: 'pass',
    runs: 3,
    passed: 2,
  });
  expect(await project.setSuite(flaky(project, 2), band(2, 3)).evaluate()).toMatchObject({
    verdict: 'fail',
    passed: 1,
  });
  const agent = WRITE_GOOD + flaky(project, 1, claudeStream(['Bash']), claudeStream([]));
  const breach = await project.setSuite(agent, { ...band(2, 3), security: { never_call: ['Bash'] } }).evaluate();
  expect(breach).toMatchObject({ verdict: 'fail', passed: 2 });
});

test('variants share one band, and the report groups what went wrong', () => {
  const agent = `if (process.argv[1] === 'Guess.') { ${WRITE_BAD} } else { ${WRITE_GOOD} }`;
  const project = new EvalProject(agent, { prompt: undefined, prompts: ['Add.', 'Guess.'], ...band(2, 3) });
  expect(project.run(['eval', '--jobs', '3']).stdout).toBe(`evals/a.eval.json

✗ fail sum: 3 of 6 passed, 4 needed
  pass rate 19% to 81% (Wilson, 95%), pass^3 5%
  prompt 2 ("Guess.") passed 0 of 3
  why misses are allowed: One miss is noise.
  error computed, in trials 4, 5 and 6
    sum.json:1: total is 44; it must be 42, from \`sum(parts)\` with parts = [20, 22]

✗ 1 case: 1 failed
`);
});

test('--jobs runs trials side by side', async () => {
  const project = new EvalProject('0');
  const counter = JSON.stringify(project.path('../count'));
  const meet =
    `fs.appendFileSync(${counter}, 'x'); setInterval(() => fs.statSync(${counter}).size === 3 && ` +
    `process.exit(), 20);`;
  expect(
    (await project.setSuite(WRITE_GOOD + meet, { timeout: 30 }).evaluate(['--runs', '3', '--jobs', '3'])).passed,
  ).toBe(3);
});

test('a promoted baseline fails a drop that the band would allow', async () => {
  const project = new EvalProject('0');
  const run = (misses, args) => project.setSuite(flaky(project, misses), band(2, 6)).evaluate(args);
  project.sh('git init -q . && git -c user.name=test -c user.email=test@example.com commit -q --allow-empty -m Start');
  expect((await run(5, ['--promote'])).stderr).toContain('Nothing was promoted');
  expect((await run(0, ['--promote'])).stderr).toBe('Promoted to evals/a.baseline.json\n');
  const hash = expect.stringMatching(/^[0-9a-f]{64}$/);
  const commit = project.sh('git rev-parse HEAD').stdout.trim();
  const lineage = {
    commit,
    contract: hash,
    inputs: hash,
    agent: expect.arrayContaining(['node']),
    date: expect.stringMatching(/^\d{4}-/),
  };
  expect(JSON.parse(project.read('evals/a.baseline.json'))).toEqual({
    version: 1,
    cases: { sum: { runs: 6, passed: 6, lineage, prompts: [{ prompt: 'Add.', runs: 6, passed: 6 }] } },
  });
  expect(await run(3)).toMatchObject({ verdict: 'pass', baseline: { passed: 6, p: 0.09091 } });
  project.write({ 'input/notes.md': 'Guess.' });
  const drop = await run(4);
  expect(drop).toMatchObject({ verdict: 'fail', status: 1, passed: 2 });
  expect(drop.said[0]).toMatch(
    /is 6 of 6, and 2 of 6 is too large a drop.*Fisher.*p = 0.03,.*the inputs and the agent's command changed since$/,
  );
});

test("an agent's words stay text in JUnit and on a terminal", () => {
  const project = new EvalProject('console.error("</failure><x a=\\"&\\x1b[2J\\x00"); process.exit(1)');
  project.write({
    'evals/b.eval.json': {
      agent: { command: ['no-such-agent'] },
      cases: { '<b>\n': { prompt: 'A', outcome: { changed: [] } } },
    },
  });
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) =>
    tags.push(`${name} ${attributes.failures ?? attributes.type ?? attributes.name}`),
  );
  parser.write(project.run(['eval', '--format', 'junit']).stdout).close();
  expect(tags).toEqual([
    'testsuites 1',
    'testsuite 1',
    'testcase sum',
    'failure fail',
    'testsuite 0',
    'testcase <b>\\n',
    'error infra',
  ]);
  expect(project.run(['eval']).stdout).toContain('&\\u001b[2J\\u0000');
});
