// An agent loop that owns its model and tools, and leaves every decision to the contract.
import { readFileSync } from 'node:fs';
import { loadContract } from 'contract-check';

const contract = await loadContract(new URL('contract.yaml', import.meta.url));
const sources = JSON.parse(readFileSync(new URL('sources.json', import.meta.url), 'utf8'));

const tools = {
  search: ({ query, limit = 5 }) => sources.filter(({ text }) => text.includes(query)).slice(0, limit),
};

/** `model(messages)` gives `{tool, args}` or `{text}`. */
export async function research(task, model) {
  const guard = contract.guard();
  const admission = guard.input('task.json', task);
  if (admission.kind === 'deny') return { outcome: 'refused', reason: admission.reason };

  const messages = [{ role: 'user', content: `Write a brief on ${task.topic}. Cite sources as [S1].` }];
  for (;;) {
    const turn = guard.turn();
    if (turn.kind === 'deny') return { outcome: 'out of budget', reason: turn.reason };
    const step = await model(messages);
    messages.push({ role: 'assistant', content: step });
    if (step.tool) {
      messages.push({ role: 'tool', content: callTool(guard, step) });
      continue;
    }
    const verdict = guard.output(step.text);
    if (verdict.kind === 'allow') return { outcome: 'done', brief: verdict.value ?? step.text };
    messages.push({ role: 'user', content: verdict.reason });
  }
}

function callTool(guard, { tool, args }) {
  const permission = guard.beforeTool(tool, args);
  if (permission.kind === 'deny') return permission.reason;
  const result = tools[tool](args);
  return guard.afterTool(tool, args, result).value ?? result;
}
