import { describe, expect, test } from 'vitest';
import { Project } from '../../support/project.js';

describe('init, from many samples', () => {
  const task = (n, more = '') =>
    `---\nid: T-${n}\nstatus: ${n % 2 ? 'open' : 'done'}\nneeds: [${n > 1 ? `T-${n - 1}` : ''}]\nmarks: [${n}, 2, 3]\n${more}---\nSee [the first](t-1.md).\n\n### A\n\n**Why:** a\n\n### B\n\n**Why:** b\n`;
  function drafted() {
    const tasks = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`tasks/t-${n + 1}.md`, task(n + 1)]));
    const project = new Project({ ...tasks, 'tasks/_template.md': '# Title\n', 'config/app.json': { port: 1 } });
    return Object.assign(project, { printed: project.run(['init']).stdout });
  }

  test.each([
    ['id: T-31', 'id: 31st', 'error patterns'],
    ['needs: [T-30]', 'needs: [T-99]', 'error references'],
    ['2, 3]', '2]', 'error lengths'],
    ['t-1.md', 't-0.md', 'error links'],
    ['**Why:** b', 'b', 'error required'],
    ['status: open', 'status: parked', 'warning enums'],
  ])('%s becomes %s', (from, to, expected) => {
    const project = drafted().write({ 'tasks/t-31.md': task(31).replace(from, to) });
    expect(project.findings().map(({ severity, code }) => `${severity} ${code}`)).toEqual([expected]);
  });

  test('names what it sets aside, and saves a small fixture that passes', () => {
    const project = drafted();
    expect(project.printed).toMatch(
      /Saved 2 files.*Templates and indexes: tasks\/_template.md\n.*outputs.*config\/app.json/s,
    );
    expect(project.run(['test']).status).toBe(0);
  });
});
