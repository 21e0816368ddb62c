// The installed plugin, called as OpenCode calls it.
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sum, sumsProject } from '../../support/hooks.js';

async function load(project) {
  vi.stubEnv('CONTRACT_CACHE_DIR', project.path('../cache'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const [prompts, toasts] = [[], []];
  const client = {
    session: { prompt: async ({ body }) => prompts.push(body) },
    tui: { showToast: async ({ body }) => toasts.push(body.message) },
  };
  const { Contract } = await import(pathToFileURL(project.path('.opencode/plugins/contract.js')).href);
  const hooks = await Contract({ directory: project.root, client });
  await hooks['chat.message'](
    { sessionID: 's' },
    { message: { agent: 'plan' }, parts: [{ type: 'text', text: 'Work.' }] },
  );
  return {
    hooks,
    prompts,
    toasts,
    says: (messageID) => hooks['experimental.text.complete']({ sessionID: 's', messageID }, { text: 'Done.' }),
    emits: (type, properties) => hooks.event({ event: { type, properties } }),
  };
}

function installed(settings) {
  const project = sumsProject({}, { folders: {}, ...settings });
  project.run(['install', 'opencode']);
  return project;
}

test('a text before a tool call costs no reminder, and the model is not shown one', async () => {
  const project = installed({ hooks: { repairs: 1 } });
  const { hooks, prompts, toasts, says, emits } = await load(project);
  project.write({ 'out/a/sum.json': sum(7) });
  await says('first');
  await emits('message.part.updated', { part: { type: 'tool', messageID: 'first' } });
  const info = { sessionID: 's' };
  const messages = [
    { info, parts: [{ type: 'text' }, { type: 'tool' }] },
    { info, parts: prompts[0].parts },
  ];
  await hooks['experimental.chat.messages.transform']({}, { messages });
  expect(messages).toHaveLength(1);

  await says('second');
  expect(prompts[1]).toMatchObject({
    agent: 'plan',
    noReply: true,
    parts: [{ text: expect.stringContaining('reminder 1 of 1') }],
  });
  await says('third');
  expect([prompts.length, toasts]).toEqual([2, []]);
  await emits('session.idle', { sessionID: 's' });
  expect(toasts).toEqual([expect.stringContaining('the agent stopped with')]);
});

test('a summary is no stop', async () => {
  const project = installed();
  const { prompts, says, emits } = await load(project);
  project.write({ 'out/a/sum.json': sum(7) });
  await emits('message.updated', { info: { id: 'summary', summary: true } });
  await says('summary');
  expect(prompts).toEqual([]);
});

test('feedback joins the content of an MCP result', async () => {
  const project = installed();
  const { hooks } = await load(project);
  project.write({ 'out/a/sum.json': sum(7) });
  const result = { content: [{ type: 'text', text: 'Saved.' }] };
  await hooks['tool.execute.after']({ sessionID: 's', tool: 'files_save', args: {} }, result);
  expect(result.content.map(({ text }) => text)).toEqual(['Saved.', expect.stringContaining('total is 7')]);
});

test('without the checker, it only tells the person', async () => {
  const project = installed();
  rmSync(project.path('.contract'), { recursive: true });
  const { hooks, toasts } = await load(project);
  expect([Object.keys(hooks), toasts]).toEqual([['chat.message'], [expect.stringContaining('the checker is missing')]]);
});
