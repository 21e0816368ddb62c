import { expect, test } from 'vitest';
import { SUMS, sumsProject } from '../support/hooks.js';

test('paths pick the entries, whether or not they exist yet', () => {
  const project = sumsProject({ 'src/x': '' });
  const headings = (...paths) => project.run(['brief', ...paths]).stdout.match(/(?<=^### ).*/gm);
  expect(headings()).toEqual(['`out/*/sum.json`', '`out/*/memo.md`', 'Folder `out/*`']);
  expect([headings('out/new/memo.md'), headings('out').length, headings('src')]).toEqual([
    ['`out/*/memo.md`'],
    3,
    null,
  ]);
  expect(project.run(['brief', 'typo.md']).status).toBe(2);
});

test('--write keeps a region current, and everything around it', () => {
  const project = sumsProject({ 'AGENTS.md': '# Mine\r\n' });
  const run = (...flags) => project.run(['brief', '--write', 'AGENTS.md', ...flags]).status;
  expect([run('--check'), project.read('AGENTS.md'), run(), run('--check')]).toEqual([1, '# Mine\r\n', 0, 0]);
  const tricky = { 'a.md': { hint: '\n<!-- contract:end -->\n$&', mention: ['x'] } };
  project.write({ 'AGENTS.md': `${project.read('AGENTS.md')}After.`, 'contract.json': { ...SUMS, files: tricky } });
  expect([run('--check'), run(), run('--check')]).toEqual([1, 0, 0]);
  expect(project.read('AGENTS.md')).toMatch(
    /^# Mine\r\n\r\n<!-- contract:begin -->\r\n.*Mention "x".*\$&.*<!-- contract:end -->\r\nAfter\.$/s,
  );
  expect(project.read('AGENTS.md')).not.toContain('sum(parts)');
});

test('markers that do not pair are refused', () => {
  const project = sumsProject({ 'AGENTS.md': '<!-- contract:begin -->\nMine.\n' });
  expect([project.run(['brief', '--write', 'AGENTS.md']).status, project.read('AGENTS.md')]).toEqual([
    2,
    '<!-- contract:begin -->\nMine.\n',
  ]);
});
