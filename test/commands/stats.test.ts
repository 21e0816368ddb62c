import { describe, expect, test } from 'vitest';
import { words } from '../support/memory.js';
import { Project } from '../support/project.js';

const CONTRACT = {
  contract: 1,
  files: { 'runs/*.md': { enums: { verdict: ['yes', 'no'] } } },
  measures: { 'runs/*.md': { hope: 'estimate - actual', mixed: 'estimate - 13' } },
};

/** Eight days: memos grow, estimates are too high, and reviews stop after the fifth. Names run backwards. */
function record(more = () => '') {
  const memos = [1, 2, 3, 4, 5, 6, 7, 8].map((day) => [
    `runs/${9 - day}.md`,
    `---\ndate: 2026-01-0${day}\nverdict: ${day === 1 ? 'no' : 'yes'}\nestimate: ${10 + day}\nactual: ` +
      `${8 + (day % 2)}\n` +
      `${day <= 5 ? 'reviewed: true\n' : ''}${more(day)}---\n${words(day * 100)}\n`,
  ]);
  return new Project({ 'contract.json': CONTRACT, ...Object.fromEntries(memos) });
}

function statsOf(project, ...args) {
  const { entries, ...rest } = JSON.parse(project.run(['stats', '--format', 'json', ...args]).stdout);
  const series = Object.fromEntries([...entries[0].numbers, ...entries[0].choices].map((each) => [each.name, each]));
  return { ...rest, ...entries[0], series };
}

test('gives the spread of each number, and the counts of each choice', () => {
  const { series } = statsOf(record());
  expect(series.estimate).toMatchObject({ n: 8, min: 11, median: 14.5, max: 18, stdev: expect.closeTo(2.449, 2) });
  expect(series.estimate.histogram.reduce((total, { count }) => total + count, 0)).toBe(8);
  expect(series.words).toMatchObject({ source: 'prose', min: 100, max: 800 });
  expect(series.verdict.counts).toEqual([
    { value: 'yes', count: 7 },
    { value: 'no', count: 1 },
  ]);
});

test('names a difference that always has one sign, and no other', () => {
  const { stdout } = record().run(['stats']);
  expect(stdout).toContain('hope (estimate - actual): above zero in 8 of 8');
  expect(stdout).not.toContain('mixed (');
});

test('--by shows trends in the order of the dates, and what stopped being written', () => {
  const { series, stopped } = statsOf(record(), '--by', 'date');
  expect([series.words.trend.direction, series.actual.trend.direction]).toEqual(['rising', null]);
  expect(stopped).toEqual([{ name: 'reviewed', lastWritten: '2026-01-05', written: 5, outOf: 5, missingSince: 3 }]);
});

test('a field that was always rare has not stopped', () => {
  const project = record((day) => ([1, 6].includes(day) ? 'aside: 1\n' : ''));
  expect(statsOf(project, '--by', 'date').stopped.map(({ name }) => name)).toEqual(['reviewed']);
});

test('says what it left out, and goes on', () => {
  const project = record().write({ 'runs/cut.md': '---\na: [\n---\n', 'runs/bare.md': 'Text.' });
  const { status, stdout } = project.run(['stats']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/did not parse, as in runs\/cut\.md/);
  expect(stdout).toMatch(/hope has no value in 1 record, as in runs\/bare\.md/);
});

test.each([
  { args: ['--by', 'verdict'], cause: 'no date' },
  { args: ['--by', 'date +'], cause: '--by' },
  { args: ['contract.json'], cause: 'no entry' },
])('$args cannot run', ({ args, cause }) => {
  expect(record().run(['stats', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});

describe('the screen', () => {
  const many = (day) => Array.from({ length: 60 }, (_, n) => `field${n}: ${(day * (n + 3)) % 7}\n`).join('');
  const project = () => record((day) => `same: 5\n${day === 1 ? 'once: 9\n' : ''}${many(day)}`);

  test('starts with what is worth a look, and leaves out what never varies', () => {
    const { stdout } = project().run(['stats']);
    expect(stdout).toMatch(/^Worth a look\n/);
    expect(stdout.split('\n').length).toBeLessThanOrEqual(41);
    expect(stdout).not.toMatch(/\b(same|once) +\d/);
    expect(stdout).toContain('--all also shows');
  });

  test('--all has the rest', () => {
    expect(project().run(['stats', '--all']).stdout).toMatch(/same +8.*field59.*once +1/s);
  });
});

test.each([
  { count: 8, mark: 'circle', not: 'rect' },
  { count: 60, mark: 'rect', not: 'circle' },
])('the page draws $count values with $mark', ({ count, mark, not }) => {
  const rows = Array.from({ length: count }, (_, n) => `{"n": ${(n * n) % 50}}\n`).join('');
  const project = new Project({ 'contract.yaml': 'a.jsonl: { required: [n] }', 'a.jsonl': rows });
  project.run(['stats', '--html', 'stats.html']);
  expect(project.read('stats.html')).toContain(`<${mark} `);
  expect(project.read('stats.html')).not.toContain(`<${not} `);
});

describe('text in the data stays text', () => {
  const hostile = () =>
    record((day) => `"<img src=x>\\e[2J": ${day}\n`).write({ 'runs/9.md': '---\nverdict: </svg><b>\n---\n' });

  test('in a terminal', () => {
    const { stdout } = hostile().run(['stats']);
    expect(stdout).toContain('<img src=x>');
    expect(stdout).not.toContain('\u001b');
  });

  test('on the page, which has plots and loads nothing', () => {
    const project = hostile();
    project.run(['stats', '--by', 'date', '--html', 'stats.html']);
    const page = project.read('stats.html');
    expect(page).toMatch(/<svg.*img src=x/s);
    expect(page).not.toMatch(/<img|<b>|<script|<link|url\(/);
  });
});
