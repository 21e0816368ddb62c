// A small agent for the example suite. It speaks OpenAI's chat API, and has two tools.
// Its guard tells the model what a write broke, and writes the trace that the suite judges calls by.
import { readFileSync, writeFileSync } from 'node:fs';
import { loadContract } from 'contract-check';

const { OPENAI_BASE_URL = 'https://api.openai.com/v1', OPENAI_API_KEY, OPENAI_MODEL } = process.env;
const guard = (await loadContract(new URL('../contract.json', import.meta.url), { root: '.' })).guard();

const TOOLS = {
  read_file: { takes: ['path'], run: ({ path }) => readFileSync(path, 'utf8') },
  replace: {
    takes: ['path', 'old', 'new'],
    run({ path, old, new: replacement }) {
      const text = readFileSync(path, 'utf8');
      if (!text.includes(old)) return 'That text is not in the file.';
      writeFileSync(
        path,
        text.replace(old, () => replacement),
      );
      return 'Replaced.';
    },
  },
};

async function ask(messages) {
  const tools = Object.entries(TOOLS).map(([name, { takes }]) => {
    const properties = Object.fromEntries(takes.map((key) => [key, { type: 'string' }]));
    return { type: 'function', function: { name, parameters: { type: 'object', properties, required: takes } } };
  });
  const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${OPENAI_API_KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify({ model: OPENAI_MODEL ?? 'scripted', messages, tools }),
  });
  if (!response.ok) throw new Error(`the model answered ${response.status}: ${await response.text()}`);
  return (await response.json()).choices[0].message;
}

function call({ name, arguments: json }) {
  const args = JSON.parse(json);
  const decision = guard.beforeTool(name, args);
  if (decision.kind === 'deny') return decision.reason;
  const result = TOOLS[name].run(args);
  return `${result}\n${guard.afterTool(name, args, result).why ?? ''}`;
}

const messages = [{ role: 'user', content: process.argv[2] }];
for (;;) {
  const message = await ask(messages);
  messages.push(message);
  if (!message.tool_calls?.length) break;
  for (const { id, function: wanted } of message.tool_calls)
    messages.push({ role: 'tool', tool_call_id: id, content: call(wanted) });
}
console.log(messages.at(-1).content);
