// 0.3.0/ holds what that release wrote, and is never edited.
import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { logNamesOf } from '../../src/agent/hook/gate-log.js';
import { Project } from '../support/project.js';

function releasedProject() {
  const project = new Project();
  cpSync(new URL('0.3.0', import.meta.url), project.root, { recursive: true });
  return project;
}

test('its baseline covers the faults that it recorded, and no other', () => {
  const project = releasedProject();
  expect(JSON.parse(project.run(['check', '--format', 'json']).stdout).summary).toMatchObject({ errors: 0, known: 2 });
  expect(project.write({ 'tasks.json': [{ id: 2 }, { id: 3 }] }).findings()).toMatchObject([{ path: '[1].title' }]);
});

test('its log is read', () => {
  const project = releasedProject();
  project.write({
    [`../home/.cache/contract-check/logs/${logNamesOf(project.root)[1]}`]: readFileSync(project.path('log.jsonl')),
  });
  const { rules, turns } = JSON.parse(project.run(['log', '--days', '36500', '--format', 'json']).stdout);
  expect(rules).toEqual([{ code: 'computed', rule: 'sum', entry: 'out/*.json', found: 2, repaired: 1, left: 1 }]);
  expect(turns.map(({ outcome }) => outcome)).toEqual(['blocked', 'gave up']);
});
