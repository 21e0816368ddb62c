// Events in the shape that each client sends, and a project for them.
import { expect } from 'vitest';
import { Project } from './project.js';

export const SUMS = {
  contract: 1,
  files: {
    'out/*/sum.json': { computed: { total: 'sum(parts)' }, rules: [{ severity: 'warning', absent: ['draft'] }] },
    'out/*/memo.md': { computed: { total: "read('sum.json').total" }, forbid: ['TODO'] },
  },
  folders: { 'out/*': { contains: ['sum.json', 'memo.md'] } },
};
export const sum = (total, more) => ({ parts: [20, 22], total, ...more });
export const memo = (total, body = 'Text.') => `---\ntotal: ${total}\n---\n${body}\n`;

export function sumsProject(files, settings) {
  return new Project({ 'contract.json': { ...SUMS, ...settings }, ...files });
}

export const WRITE_EVENTS = {
  claude: (file) => ({ hook_event_name: 'PostToolUse', tool_name: 'Write', tool_input: { file_path: file } }),
  codex: (file) => ({
    hook_event_name: 'PostToolUse',
    tool_name: 'apply_patch',
    tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch` },
  }),
  gemini: (file) => ({ hook_event_name: 'AfterTool', tool_name: 'write_file', tool_input: { file_path: file } }),
  copilot: (file) => ({
    hook_event_name: 'PostToolUse',
    timestamp: '2030-01-01T00:00:00.000Z',
    tool_name: 'Write',
    tool_input: { path: file },
  }),
  opencode: (file) => ({ hook_event_name: 'PostToolUse', tool_name: 'write', tool_input: { filePath: file } }),
  cursor: (file) => ({
    hook_event_name: 'postToolUse',
    cursor_version: '3.0.0',
    tool_name: 'Write',
    tool_input: { file_path: file },
  }),
};

/** Plays Claude Code, or one of its subagents, against the built hook. Each method gives the hook's JSON. */
export class Agent {
  constructor(project, fields = {}, options = {}) {
    Object.assign(this, { project, fields, options, launch: 'run' });
  }

  /** From here on, each event starts a process. */
  spawning() {
    this.launch = 'spawn';
    return this;
  }

  send(event, client = 'claude') {
    const input = JSON.stringify({ session_id: 'one', cwd: this.project.root, ...this.fields, ...event });
    const { status, stdout, stderr } = this.project[this.launch](['hook', '--agent', client], {
      input,
      ...this.options,
    });
    expect([status, stderr]).toEqual([0, '']);
    return stdout === '' ? {} : JSON.parse(stdout);
  }

  begin() {
    expect(this.prompt('Work.')).toEqual({});
    return this;
  }

  prompt(prompt) {
    return this.send({ hook_event_name: 'UserPromptSubmit', prompt });
  }

  write(file, content) {
    return this.send(WRITE_EVENTS.claude(this.project.write({ [file]: content }).path(file)));
  }

  shell(command) {
    this.project.sh(command);
    return this.send({ hook_event_name: 'PostToolUse', tool_name: 'Bash', tool_input: { command } });
  }

  /** `running` are the types of its background tasks. */
  stop(isRepeat = false, { says, running = [] } = {}) {
    return this.send({
      hook_event_name: this.fields.agent_id ? 'SubagentStop' : 'Stop',
      stop_hook_active: isRepeat,
      last_assistant_message: says,
      background_tasks: running.map((type) => ({ type, status: 'running' })),
    });
  }
}

export const NOTIFICATION = '<task-notification>\n<status>completed</status>\n</task-notification>';

/** The findings in a reply, each as "file code". */
export function told(reply) {
  const text = reply.hookSpecificOutput?.additionalContext ?? reply.reason ?? '';
  return Array.from(text.matchAll(/^- (.*?):\d+: .* \[(\w+)\]$/gm), ([, file, code]) => `${file} ${code}`);
}

/** The last hook that the text of a settings file has for an event. */
export function hookIn(settings, event) {
  const last = JSON.parse(settings).hooks[event].at(-1);
  return last.hooks?.[0] ?? last;
}

/** Runs the command that a settings file has for a file tool, as the client would, and gives its output. */
export function runWriteHook(project, client, settings, file, { root = project.root, cwd = root, env } = {}) {
  const event = WRITE_EVENTS[client](file);
  const { bash, command = bash } = hookIn(settings, event.hook_event_name);
  const variables = { [`${client.toUpperCase()}_PROJECT_DIR`]: root, ...env };
  return project.sh(command, { cwd, env: variables, input: JSON.stringify({ ...event, cwd }) });
}

export function git(project, command, options) {
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.com'],
  ]);
  Object.assign(project.env, Object.fromEntries(identity));
  const result = project.sh(command, options);
  expect(result.status, result.stderr + result.stdout).toBe(0);
  return project;
}

export function committed(files, settings) {
  const project = sumsProject({ 'out/a/sum.json': sum(42), 'out/a/memo.md': memo(42), ...files }, settings);
  return git(project, 'git init -q . && git add -A && git commit -qm first');
}
