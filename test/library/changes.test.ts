import { describe, expect, test } from 'vitest';
import { load } from '../../src/library/load.js';
import { A, B, keyed } from '../support/changes.js';
import { Project } from '../support/project.js';

async function loaded(block, files = { 'a.json': [A, B] }) {
  const project = new Project({ 'contract.json': { contract: 1, files: { 'a.json': block } }, ...files });
  return { project, contract: await load(project.path('contract.json')) };
}
const KEEP = keyed({ keep: true });
const codes = ({ findings, skipped = [] }) => [...findings.map(({ code }) => code), ...skipped.map(() => 'skipped')];

test('the earlier version is the option, or else the disk for text', async () => {
  const { contract } = await loaded(KEEP);
  const text = JSON.stringify([A]);
  expect(codes(contract.checkText('a.json', text))).toEqual(['keep']);
  expect(codes(contract.checkText('a.json', text, { before: { 'a.json': null } }))).toEqual([]);
  expect(codes(await contract.check())).toEqual(['skipped']);
  expect(codes(await contract.check([], { before: { 'a.json': '[{"id": "z"}]' } }))).toEqual(['keep']);
  expect(await contract.repair('a.json', () => text, { attempts: 1 })).toMatchObject({ ok: false });
});

describe('the guard', () => {
  const write = (guard, project, content) => {
    const args = { file_path: project.path('a.json') };
    guard.beforeTool('Write', args);
    project.write({ 'a.json': content });
    return guard.afterTool('Write', args, '');
  };

  test("sees a shell's write, and denies the finish once", async () => {
    const { contract, project } = await loaded(KEEP);
    const guard = contract.guard();
    project.write({ 'a.json': [A] });
    expect(guard.afterTool('Bash', { command: 'tidy' }, '').why).toContain('id "b"');
    expect([guard.finish().kind, guard.finish()]).toEqual([
      'deny',
      { kind: 'allow', why: expect.stringContaining('id "b"') },
    ]);
  });

  test("does not blame one guard for another's write", async () => {
    const { contract, project } = await loaded(KEEP);
    const [one, other] = [contract.guard(), contract.guard()];
    write(other, project, [A]);
    expect([one.finish().kind, other.finish().kind]).toEqual(['allow', 'deny']);
  });

  test('lets an old error pass', async () => {
    const { contract, project } = await loaded({ each: '[]', required: ['id'] }, { 'a.json': [{}] });
    const guard = contract.guard();
    write(guard, project, [{}, A]);
    expect(guard.finish().kind).toBe('allow');
    write(guard, project, [{}, {}]);
    expect(guard.finish().kind).toBe('deny');
  });
});
