// Plays random turns against the hook, on a real folder, and keeps its own account of what the agent broke.
import { mkdirSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runHook } from '../../src/agent/hook/hook.js';
import { answerWithoutEngine } from '../../src/agent/hook/quick.js';
import { NOTIFICATION } from '../support/hooks.js';
import { Project } from '../support/project.js';
import { forMany } from '../support/property.js';

const REPAIRS = 2;
const CONTRACT = {
  contract: 1,
  files: { 'out/*.json': { enums: { id: [1] }, rules: [{ stage: 'finish', required: ['summary'] }] } },
  hooks: { repairs: REPAIRS },
};
const CONTENTS = { sound: { id: 1, summary: '' }, unfinished: { id: 1 }, wrong: { id: 0, summary: '' } };

const file = fc.constantFrom('a', 'b', 'c');
const content = fc.constantFrom(...Object.keys(CONTENTS));
const running = fc.constantFrom([], [], ['shell'], ['subagent']);
const steps = fc.array(
  fc.oneof(
    fc.record({ by: fc.constantFrom('tool', 'shell', 'subagent', 'task', 'person'), file, content }),
    fc.record({ stop: fc.constantFrom('Done.', 'Which one?'), running }),
    fc.record({ other: fc.constantFrom('prompt', 'notification', 'subagent stop', 'hold passed back') }),
  ),
  { maxLength: 14, size: 'max' },
);

class Conversation {
  /** The files whose errors are the agent's, and of which the person has not heard. */
  untold = new Set();
  touched = new Set();
  holds = 0;
  writes = 0;

  constructor(project, id) {
    Object.assign(this, { project, id });
  }

  send(event) {
    const [args, input] = [
      ['--agent', 'claude'],
      JSON.stringify({ session_id: this.id, cwd: this.project.root, ...event }),
    ];
    return answerWithoutEngine(args, input, '/') ? {} : JSON.parse(runHook(args, input, '/').stdout || '{}');
  }

  prompt(prompt = 'Go on.') {
    if (prompt === 'Go on.') this.holds = 0;
    this.send({ hook_event_name: 'UserPromptSubmit', prompt });
  }

  write({ by, file, content }) {
    const path = `out/${file}.json`;
    // Each write has a size of its own, since these come faster than the disk's clock ticks.
    const pad = '.'.repeat(++this.writes);
    // No two wrong values are alike, so none is an old error.
    this.project.write({ [path]: { ...CONTENTS[content], ...(content === 'wrong' && { id: pad }), pad } });
    if (by !== 'person') this.touched.add(path);
    if (by === 'person' || content === 'sound') this.untold.delete(path);
    else this.untold.add(path);
    const call = {
      hook_event_name: 'PostToolUse',
      tool_input: { file_path: path },
      tool_name: by === 'shell' ? 'Bash' : 'Write',
    };
    if (by === 'person') this.prompt();
    else if (by === 'task') this.prompt(NOTIFICATION);
    else this.send({ ...call, agent_id: by === 'subagent' ? 'helper' : undefined });
  }

  /** Whether it was held. */
  stop({ stop = 'Done.', running = [] }) {
    const { reason = '', systemMessage = '' } = this.send({
      hook_event_name: 'Stop',
      stop_hook_active: this.reason !== undefined,
      last_assistant_message: stop,
      background_tasks: running.map((type) => ({ type, status: 'running' })),
    });
    this.reason = reason || undefined;
    expect((reason.match(/out\/\w\.json/g) ?? []).filter((path) => !this.touched.has(path))).toEqual([]);
    if (reason) expect(++this.holds).toBeLessThanOrEqual(REPAIRS);
    if (reason || running.includes('subagent')) return reason !== '';
    expect([...this.untold].filter((path) => !systemMessage.includes(path))).toEqual([]);
    if (!systemMessage.includes('is waiting')) this.untold.clear();
    return false;
  }

  play(step) {
    if (step.by) this.write(step);
    else if (step.stop) this.stop(step);
    else if (step.other === 'subagent stop') this.send({ hook_event_name: 'SubagentStop', agent_id: 'helper' });
    else this.prompt({ notification: NOTIFICATION, 'hold passed back': this.reason ?? NOTIFICATION }[step.other]);
  }
}

test('whatever the order of events, no error of the agent goes untold, none of the person holds it, and no stop loops', () => {
  const project = new Project({ 'contract.json': CONTRACT });
  vi.stubEnv('CONTRACT_CACHE_DIR', project.path('../cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  let count = 0;
  forMany(steps, (all) => {
    rmSync(project.path('out'), { recursive: true, force: true });
    mkdirSync(project.path('out'));
    const conversation = new Conversation(project.write({ 'out/a.json': CONTENTS.wrong }), String(count++));
    conversation.prompt();
    for (const step of all) conversation.play(step);
    while (conversation.stop({}));
  });
});
