import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../src/agent/clients/index.js';
import { hookIn, memo, sum, sumsProject, WRITE_EVENTS } from '../support/hooks.js';
import { contract, inCmd, onWindows } from './wine.js';

/** Installed on Linux, as by a teammate. */
function installed(name, settings) {
  const project = sumsProject({ 'out/é/sum.json': sum(42), 'out/é/memo.md': memo(42) }, settings);
  project.run(['install', name]);
  return project;
}

test.each(CLIENTS)('the hooks of $name are installed as on Linux, and pass doctor', ({ name, title }) => {
  const project = installed(name, { budget: { tool_calls: 9 } });
  expect(contract(project, ['install', name]).stdout).toContain('Already installed');
  expect(contract(project, ['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`✓ ${title}: all`),
  });
  expect(contract(project, ['install', name, '--remove']).stdout).toContain('Removed .contract');
});

test("Codex's commands see a turn through in cmd, from a subfolder, and fail open", () => {
  const project = installed('codex');
  const settings = project.read('.codex/hooks.json');
  const send = (event) => {
    const input = JSON.stringify({ session_id: 'one', cwd: onWindows(project.path('out')), ...event });
    const { status, stdout, stderr } = inCmd(project, hookIn(settings, event.hook_event_name).commandWindows, {
      cwd: 'out',
      input,
    });
    expect([status, stderr]).toEqual([0, '']);
    return stdout;
  };
  expect(send({ hook_event_name: 'SessionStart' })).toContain('sum(parts)');
  expect(send({ hook_event_name: 'UserPromptSubmit', prompt: 'Work.' })).toBe('');
  project.write({ 'out/é/sum.json': sum(7) });
  expect(send(WRITE_EVENTS.codex('é\\sum.json'))).toContain('é/sum.json:6: error: total is 7');
  project.write({ 'out/é/sum.json': sum(71) });
  expect(send({ hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command: 'x' } })).toContain(
    'total is 71',
  );
  expect(JSON.parse(send({ hook_event_name: 'Stop' })).decision).toBe('block');
  rmSync(project.path('.contract'), { recursive: true });
  expect([send({ hook_event_name: 'SessionStart' }), send({ hook_event_name: 'Stop' })]).toEqual([
    expect.stringContaining('the checker is missing'),
    '',
  ]);
});

test.each([
  { name: 'with a small drive letter', spell: (path) => path.replace('Z:', 'z:') },
  { name: 'in capitals', spell: (path) => path.replace('out', 'OUT').replace('sum.json', 'SUM.JSON') },
])('a write is checked when its path comes $name', ({ spell }) => {
  const project = installed('claude').write({ 'out/é/sum.json': sum(7) });
  const event = {
    session_id: 'one',
    cwd: spell(onWindows(project.root)),
    ...WRITE_EVENTS.claude(spell(onWindows(project.path('out/é/sum.json')))),
  };
  const { stdout } = contract(project, ['hook', '--agent', 'claude'], { input: JSON.stringify(event) });
  expect(stdout.match(/- out\/é\/sum\.json:6: error: total is 7/g)).toHaveLength(1);
});

test.each([
  { file: 'NOTES\\new.md', isDenied: false },
  { file: 'notes\\Secret\\new.md', isDenied: true },
  { file: 'notes\\KEYS.ENV', isDenied: true },
  { file: 'other\\new.md', isDenied: true },
])('the write scope ignores case: $file', ({ file, isDenied }) => {
  const project = sumsProject({}, { tools: { write: ['notes/**', '!notes/secret/**', '!**/*.env'] } });
  const input = JSON.stringify({
    ...WRITE_EVENTS.claude(`${onWindows(project.root)}\\${file}`),
    hook_event_name: 'PreToolUse',
  });
  expect(contract(project, ['hook', '--agent', 'claude'], { input }).stdout).toMatch(isDenied ? /"deny"/ : /^$/);
});

describe.each(CLIENTS.filter(({ settings }) => settings))(
  '$name in PowerShell',
  ({ name, settingsFile, rootVariable, settings }) => {
    test('gives feedback, and fails open without the checker', () => {
      const project = installed(name).write({ 'out/é/sum.json': sum(7) });
      const event = WRITE_EVENTS[name](project.path('out/é/sum.json'));
      const command = hookIn(project.read(settingsFile), event.hook_event_name)[Object.keys(settings.commands).at(-1)];
      const env = { POWERSHELL_TELEMETRY_OPTOUT: '1', ...(rootVariable && { [rootVariable]: project.root }) };
      const run = (before) =>
        project.exec(process.env.POWERSHELL, ['-NoProfile', '-NonInteractive', '-Command', before + command], {
          cwd: 'out',
          env,
          input: JSON.stringify(event),
        });
      // The second passes arguments as Windows PowerShell 5.1 does.
      for (const before of ['', "$PSNativeCommandArgumentPassing = 'Legacy'; "])
        expect(run(before)).toEqual({
          status: 0,
          stdout: expect.stringContaining('é/sum.json:6: error: total is 7'),
          stderr: '',
        });
      rmSync(project.path('.contract'), { recursive: true });
      expect(run('')).toEqual({ status: 0, stdout: '', stderr: '' });
      if (Object.values(settings.commands).includes('portable')) expect(run("$env:PATH = ''; ").status).toBe(0);
    });
  },
);
