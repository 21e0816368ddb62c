import { expect, test } from 'vitest';
import { item } from '../../support/changes.js';
import { git } from '../../support/hooks.js';
import { Project } from '../../support/project.js';

const upTo = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Commits the files of each step, and runs init. */
function learn(steps, filesAt) {
  const project = git(new Project(), 'git init -q .');
  for (let step = 0; step < steps; step++)
    git(project.write(filesAt(step)), `git add -A && git commit -qm "Step ${step}"`);
  const { stdout } = project.run(['init', 'state']);
  return { project, stdout, files: JSON.parse(project.read('contract.json')).files };
}

const features = (step) => upTo(step + 5, (id) => item(id, id < step ? 'done' : 'todo'));

test('it proposes what held, and can prove it', () => {
  const { project, files } = learn(7, (step) => ({
    'state/features.json': features(step),
    'state/log.txt': upTo(step + 1, (line) => `Did ${line}\n`).join(''),
    'state/plan.md': `Next: ${step}\n`,
  }));
  expect(files['state/features.json'].rules).toEqual([{ each: '[]', key: 'id', keep: true, frozen: ['title'] }]);
  expect(files['state/features.json'].unique).toBeUndefined();
  expect(Object.keys(files).filter((glob) => files[glob].append_only)).toEqual([expect.stringContaining('.txt')]);
  expect([project.run(['check']).status, project.run(['mutate']).status]).toEqual([0, 0]);
});

test('it names the commit that was an exception', () => {
  const { stdout, files } = learn(12, (step) => ({ 'state/features.json': features(step).slice(step < 4 ? 0 : 1) }));
  expect(files['state/features.json'].rules[0].keep).toBe(true);
  expect(stdout).toMatch(/keep: true under .* held in 10 of 11 commits, but not in:\n +[\da-f]{7} Step 4\n/);
});

test('it names a rule that it leaves out for one commit in a few', () => {
  const { stdout } = learn(7, (step) => ({ 'state/features.json': features(step).slice(step < 4 ? 0 : 1) }));
  expect(stdout).toMatch(/keep: true under .* is left out. It held in 5 of 6 commits/);
});

test('a short history shows nothing', () => {
  expect(
    learn(3, (step) => ({ 'state/features.json': features(step) })).files['state/features.json'].rules,
  ).toBeUndefined();
});
